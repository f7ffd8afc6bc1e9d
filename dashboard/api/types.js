// The messages of proto/startrace/v1 that the page uses, in canonical proto JSON: 64-bit integers are
// strings, and a zero value may be absent.

/**
 * @typedef {object} Puzzle
 * @property {string} start
 * @property {string} goal
 * @property {string} [heuristic]
 * @property {string} [moveOrder]
 * @property {boolean} [countBlank]
 */

/** @typedef {{source: string, target: string, cost: number}} Edge */

/**
 * @typedef {object} Graph
 * @property {Edge[]} edges
 * @property {string} start
 * @property {string[]} goals
 * @property {Record<string, number>} heuristic
 * @property {boolean} undirected
 */

/**
 * @typedef {object} Strategy
 * @property {string} algorithm
 * @property {number} [weight]
 * @property {string} [tieBreak]
 * @property {boolean} [skipReopening]
 * @property {boolean} [depthAsCost]
 * @property {boolean} [earlyGoalTest]
 */

/**
 * @typedef {object} SolveRequest
 * @property {Puzzle} [puzzle]
 * @property {Graph} [graph]
 * @property {Strategy} strategy
 * @property {{maxExpansions?: number, maxTime?: string}} limits
 * @property {string} detail
 * @property {number} maxEvents
 */

/** @typedef {{state: string, parent?: string, move?: string, g: number, h?: number, f?: number}} TraceNode */

/**
 * @typedef {`EVENT_KIND_${"EXPANDED" | "GENERATED" | "IMPROVED" | "REOPENED" | "DISCARDED" | "GOAL_REACHED"
 *   | "BOUND_RAISED" | "PRUNED"}`} EventKind
 */

/**
 * @typedef {object} SearchEvent
 * @property {EventKind} kind
 * @property {number} step
 * @property {TraceNode} node
 * @property {number} openSize
 * @property {number} closedSize
 * @property {TraceNode} [previous]
 */

/** @typedef {{expandedCount?: string, generatedCount?: string, reopenedCount?: string, elapsed?: string}} Statistics */

/**
 * @typedef {object} Progress
 * @property {Statistics} [statistics]
 * @property {string} [openSize]
 * @property {string} [closedSize]
 * @property {number} [lowerBound]
 * @property {string} [phase]
 * @property {number} [f]
 */

/** @typedef {{cost: number, moves?: string[], steps?: {state: string}[]}} Path */

/**
 * @typedef {object} SearchResult
 * @property {string} outcome
 * @property {Path} [path]
 * @property {boolean} [provenOptimal]
 * @property {number} [lowerBound]
 * @property {string} [reason]
 * @property {Statistics} [statistics]
 * @property {boolean} [traceTruncated]
 */

/** @typedef {{puzzle?: Puzzle, strategy: Strategy}} Started */

/**
 * @typedef {object} SolveResponse
 * @property {Started} [started]
 * @property {{events?: SearchEvent[]}} [trace]
 * @property {Progress} [progress]
 * @property {Path} [betterPath]
 * @property {SearchResult} [result]
 * @property {Status} [error]
 */

/** @typedef {{mistake?: {kind: string, explanation: string, expected?: TraceNode[]}, misconceptions?: string[]}} Grade */

/** @typedef {{message?: string, details?: {fieldViolations?: {field: string, description: string}[]}[]}} Status */

export {};
