// Buttons that make a new problem, which Back undoes.

/** @import { Settings } from "./form.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { button } from "../common/dom.js";
import { showFieldError } from "./field-error.js";
import { form, requestRevision } from "./form.js";

/** @typedef {(signal: AbortSignal) => Promise<Settings> | Settings} Maker */

let making = new AbortController();

// A problem that comes late must not replace a newer one.
for (const type of ["edit", "search"]) form.addEventListener(type, () => making.abort());

/**
 * @param {string} id Of a button. Its data-field is the same, for failures that are no field's fault.
 * @param {Maker} make
 * @returns {(maker?: Maker) => Promise<boolean>} Does as the button does, and says whether it made a problem.
 */
export function generatorButton(id, make) {
  const generate = async (maker = make) => {
    making.abort();
    const { signal } = (making = new AbortController());
    element.ariaBusy = "true";
    try {
      requestRevision(await maker(signal));
      return true;
    } catch (error) {
      const failure = Failure.from(error);
      if (!signal.aborted && !showFieldError(failure)) showFieldError(failure, id);
      return false;
    } finally {
      element.ariaBusy = null;
    }
  };
  const element = button(id, generate);
  return generate;
}

/**
 * @param {object} kind The request's `puzzle` or `grid`.
 * @param {AbortSignal} signal
 */
export function randomExercise(kind, signal) {
  return call("generate-exercise", { seed: Math.floor(Math.random() * 2 ** 31), ...kind }, signal);
}
