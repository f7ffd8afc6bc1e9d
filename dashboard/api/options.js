// What each algorithm, repeat check and heuristic takes, as ListOptions says. Until it has answered, they take nothing.

/** @import { OptionList } from "./types.js" */
import { call } from "./client.js";

/** @type {OptionList | undefined} */
let list;

/**
 * The answer is kept, since it never changes. After a failure the next search asks again.
 * @param {AbortSignal} signal
 */
export async function loadOptions(signal) {
  list ??= await call("list-options", {}, signal);
}

export function hasOptions() {
  return list !== undefined;
}

/**
 * @param {string} algorithm Such as "A_STAR".
 * @param {string} [repeatCheck] Such as "REPEAT_CHECK_PATH". Without it, or if it does not apply, the algorithm's default.
 */
export function traitsOf(algorithm, repeatCheck) {
  const listed = list?.algorithms?.find((entry) => entry.algorithm === `ALGORITHM_${algorithm}`) ?? {};
  const { options = [], hasTrace = false, hasOpen = false, hasF = false, hasPasses = false } = listed;
  const inForce = (options.includes("repeat_check") && repeatCheck) || listed.defaultRepeatCheck;
  const { excludedOptions = [], hasIds = false } =
    list?.repeatChecks?.find((entry) => entry.repeatCheck === inForce) ?? {};
  return {
    options: options.filter((option) => !excludedOptions.includes(option)),
    hasTrace,
    hasOpen,
    hasClosed: inForce?.endsWith("CLOSED") ?? false,
    hasIds,
    hasPasses,
    hasF,
    hasH: listed.usesHeuristic ?? false,
    hasWeight: options.includes("weight"),
  };
}

/**
 * @param {Record<string, string>} settings
 * @returns {Set<string>} The options that may be set, by their names in the API.
 */
export function allowedOptions({ algorithm, repeatCheck, heuristic }) {
  const { options, hasH } = traitsOf(algorithm, repeatCheck && `REPEAT_CHECK_${repeatCheck}`);
  const listed = list?.heuristics?.find((entry) => entry.heuristic === `HEURISTIC_${heuristic}`);
  return new Set(hasH ? [...options, "heuristic", ...(listed?.options ?? [])] : options);
}
