/** @import { Status } from "./types.js" */
import { t } from "../common/language.js";

const FAILED_PRECONDITION = 9;

/** Something to tell the user: a refusal, a mistake in the form, or a lost connection. */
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

  /** The server's word for a field that was left empty, in either language. */
  get isMissing() {
    return /^(missing|缺少)/.test(this.message);
  }

  /** @param {Status} status */
  static fromStatus({ code, message, details }) {
    const [violation] = details?.flatMap((detail) => detail.fieldViolations ?? []) ?? [];
    if (violation) return new Failure(violation.description, violation.field);
    return Object.assign(new Failure(message), { isOutOfReach: code === FAILED_PRECONDITION });
  }

  /**
   * Anything else that was thrown is a fault in the page. It goes to the console, and must not leave the user waiting.
   * @param {unknown} error
   */
  static from(error) {
    if (error instanceof Failure) return error;
    reportError(error);
    return new Failure(t`The page could not use the server’s reply.`);
  }
}
