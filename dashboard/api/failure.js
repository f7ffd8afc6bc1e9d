/** @import { Status } from "./types.js" */

/** Something to tell the user: a refusal, a mistake in the form, or a lost connection. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} [field] The request's field that is at fault, such as "puzzle.start".
   */
  constructor(message, field = "") {
    super(message);
    this.field = field;
  }

  /** @param {Status} status */
  static fromStatus(status) {
    const [violation] = status.details?.flatMap((detail) => detail.fieldViolations ?? []) ?? [];
    if (violation) return new Failure(violation.description, violation.field);
    return new Failure(status.message ?? "The server refused the request.");
  }

  /**
   * Anything else that was thrown is a fault in the page, and is thrown again.
   * @param {unknown} error
   */
  static from(error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
