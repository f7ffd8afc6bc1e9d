// Converts settings to a request. Options that do not apply are left out, since the server refuses them.

/** @import { Problem, SolveRequest, Strategy } from "../api/types.js" */
/** @import { Settings } from "./form.js" */
import { Failure } from "../api/failure.js";
import { allowedOptions, traitsOf } from "../api/options.js";
import { t } from "../common/language.js";

/** The page keeps every event that it asks for, so these bound its memory. */
const MAX_EVENTS = 5000;
const MAX_STATE_CHARACTERS = 2_000_000;
/** The limit for a long search on a map. One of every cell of a 512x512 map, with diagonals, has 2.4 million events. */
const MAX_LONG_EVENTS = 4_000_000;

/**
 * @param {Settings} settings
 * @param {{problem: Problem, hasCosts: boolean, maxStateLength: number}} parsed
 * @returns {SolveRequest}
 */
export function toRequest(settings, { problem, hasCosts, maxStateLength }) {
  const allowed = allowedOptions(settings);
  /**
   * @param {string} option
   * @param {string} value
   */
  const choice = (option, value) => (allowed.has(option) && value ? `${option.toUpperCase()}_${value}` : undefined);
  const strategy = /** @type {Strategy} */ ({
    algorithm: `ALGORITHM_${settings.algorithm}`,
    weight: allowed.has("weight") ? readNumber(settings.weight, "strategy.weight") : undefined,
    tieBreak: choice("tie_break", settings.tieBreak),
    repeatCheck: choice("repeat_check", settings.repeatCheck),
    successorOrder: choice("successor_order", settings.successorOrder),
    depthLimit: allowed.has("depth_limit") ? readWholeNumber(settings.depthLimit, "strategy.depth_limit") : undefined,
    skipReopening: allowed.has("skip_reopening") && settings.skipReopening !== "",
    earlyGoalTest: allowed.has("early_goal_test") && settings.earlyGoalTest !== "",
    depthAsCost: allowed.has("depth_as_cost") && hasCosts && settings.depthAsCost !== "",
  });
  const seconds = readNumber(settings.maxTime, "limits.max_time");
  return {
    ...problem,
    strategy,
    limits: {
      maxExpansions: readWholeNumber(settings.maxExpansions, "limits.max_expansions")?.toString(),
      maxTime: seconds === undefined ? undefined : `${seconds.toFixed(3)}s`,
    },
    detail: "DETAIL_FULL",
    maxEvents: Math.min(MAX_EVENTS, Math.ceil(MAX_STATE_CHARACTERS / maxStateLength)),
    openPositions: traitsOf(settings.algorithm).hasOpen,
  };
}

/**
 * The request for the events after those of `request`. They take a second call, since the server gives positions in
 * OPEN only for a search's first events.
 * @param {Settings} settings
 * @param {SolveRequest} request
 * @returns {SolveRequest | undefined} Undefined if a state can have many nodes, since no drawing could hold them all.
 */
export function toContinuation({ algorithm }, request) {
  const { hasOpen, hasIds, hasPasses } = traitsOf(algorithm, request.strategy.repeatCheck);
  if (!hasOpen || hasIds || hasPasses) return undefined;
  return { ...request, resumeAfter: request.maxEvents, maxEvents: MAX_LONG_EVENTS, openPositions: false };
}

/**
 * @param {Strategy} strategy
 * @returns {Settings} Every option is set, so that none is left over from the previous strategy.
 */
export function fromStrategy(strategy) {
  return {
    algorithm: strategy.algorithm?.replace("ALGORITHM_", "") ?? "A_STAR",
    weight: String(strategy.weight ?? ""),
    tieBreak: strategy.tieBreak?.replace("TIE_BREAK_", "") ?? "",
    repeatCheck: strategy.repeatCheck?.replace("REPEAT_CHECK_", "") ?? "",
    successorOrder: strategy.successorOrder?.replace("SUCCESSOR_ORDER_", "") ?? "LISTED",
    depthLimit: String(strategy.depthLimit ?? ""),
    skipReopening: strategy.skipReopening ? "on" : "",
    earlyGoalTest: strategy.earlyGoalTest ? "on" : "",
    depthAsCost: strategy.depthAsCost ? "on" : "",
  };
}

/**
 * @param {string} text
 * @param {string} field
 */
export function readWholeNumber(text, field) {
  const number = readNumber(text, field);
  if (number === undefined || Number.isInteger(number)) return number;
  throw new Failure(t`${number} is not a whole number`, field);
}

/**
 * @param {string} text
 * @param {string} field
 */
export function readNumber(text, field) {
  if (text.trim() === "") return undefined;
  // A Chinese keyboard types full-width digits and stops.
  const number = Number(text.normalize("NFKC").replace("。", "."));
  if (Number.isNaN(number)) throw new Failure(t`“${text}” is not a number`, field);
  if (Math.abs(number) > 1e9) throw new Failure(t`${text} is out of range`, field);
  return number;
}
