/** @import { Status } from "./types.js" */
import { t } from "../common/language.js";

const FAILED_PRECONDITION = 9;

/** An error to show to the user: a refused request, a mistake in the form, or a lost connection. */
export class Failure extends Error {
  /** The request is valid, but what it asks for does not exist or was not found. */
  isOutOfReach = false;

  /**
   * @param {string} message
   * @param {string} [field] The request's field that is at fault, such as "puzzle.start".
   */
  constructor(message, field = "") {
    super(message);
    this.field = field;
  }

  /**
   * The status's code and details decide what the page does. Its message is only shown, so it may have any wording.
   * @param {Status} status
   */
  static fromStatus({ code, message, details = [] }) {
    const [violation] = details.flatMap((detail) => detail.fieldViolations ?? []);
    const failure = violation ? new Failure(violation.description, violation.field) : new Failure(message);
    failure.isOutOfReach = code === FAILED_PRECONDITION;
    return failure;
  }

  /**
   * Turns anything that was thrown into a Failure. Any other error is a bug in the page, so it is also logged.
   * @param {unknown} error
   */
  static from(error) {
    if (error instanceof Failure) return error;
    reportError(error);
    return new Failure(t`The page could not use the server’s reply.`);
  }
}
