// The options that each algorithm, repeat check and heuristic accepts, from ListOptions. None is allowed until it
// answers.

/** @import { OptionList } from "./types.js" */
import { call } from "./client.js";

/** @type {OptionList | undefined} */
let optionList;

/**
 * Fetches the list once, since it never changes. After a failure the next search asks again.
 * @param {AbortSignal} signal
 */
export async function loadOptions(signal) {
  optionList ??= await call("list-options", {}, signal);
}

export function hasOptions() {
  return optionList !== undefined;
}

/**
 * Describes a strategy: its options, and whether it has a trace, OPEN, CLOSED, passes, f, h and a weight. `hasIds` is
 * true if a state can have several nodes, which the server then tells apart by their ids.
 * @param {string} algorithm Such as "A_STAR".
 * @param {string} [repeatCheck] Such as "REPEAT_CHECK_PATH". If it is absent or does not apply, the algorithm's default
 *   is used.
 */
export function traitsOf(algorithm, repeatCheck) {
  const listed = optionList?.algorithms?.find((entry) => entry.algorithm === `ALGORITHM_${algorithm}`) ?? {};
  const { options = [], hasTrace = false, hasOpen = false, hasF = false, hasPasses = false } = listed;
  const effectiveCheck = (options.includes("repeat_check") && repeatCheck) || listed.defaultRepeatCheck;
  const { excludedOptions = [], hasIds = false } =
    optionList?.repeatChecks?.find((entry) => entry.repeatCheck === effectiveCheck) ?? {};
  return {
    options: options.filter((option) => !excludedOptions.includes(option)),
    hasTrace,
    hasOpen,
    hasClosed: effectiveCheck?.endsWith("CLOSED") ?? false,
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
  const listed = optionList?.heuristics?.find((entry) => entry.heuristic === `HEURISTIC_${heuristic}`);
  return new Set(hasH ? [...options, "heuristic", ...(listed?.options ?? [])] : options);
}
