// All that the page knows of a kind of problem.

/** @import { Problem, TraceNode } from "../api/types.js" */
/** @import { Settings } from "../problem/form.js" */
/** @import { Replay, TreeNode } from "../search/replay.js" */
/** @import { Card } from "../stage/cards.js" */
/** @import { Drawing } from "../stage/drawing.js" */

/**
 * @typedef {object} Domain
 * @property {string} kind Its value of the form's `kind`.
 * @property {string[]} fields Its own settings. A link is of this kind if it has the first.
 * @property {Settings} example What those hold until the user or a link fills them.
 * @property {Record<string, string>} synonyms Its settings, by other names that a link may have for them.
 * @property {Record<string, {value: string, field: string, pattern: RegExp}>} [otherChoices] By setting: its choice
 *   that stands for the text of another field. A link may give such a text in place of the choice.
 * @property {boolean} hasPictures Its states are pictures, which are narrow and tall in a table.
 * @property {(text: string, settings: Settings, signal: AbortSignal) => Promise<string[]>} fieldsFor Asks the server
 *   which of its fields a file may be meant for.
 * @property {Record<string, Settings>} [resetBy] By field: the settings that a whole new text in it resets.
 * @property {(settings: Settings, signal: AbortSignal) => Promise<Reading>} read Asks Describe, or throws a Failure.
 * @property {(settings: Settings) => Drawing | undefined} [preview] What to draw until then, if it is known already.
 * @property {(node: TreeNode) => HTMLElement} createLabel A state in a table.
 * @property {(nodes: TreeNode[]) => string} routeOf A path from the start, in few characters. It tells apart the nodes
 *   of one state.
 * @property {(node: TraceNode) => {name: string, move: string}} wordsFor A state and the move to it, in a sentence.
 * @property {(text: string, replay: Replay) => (Node | string)[]} [illustrate] The tutor's text, with its states and
 *   values as the page shows them.
 */

/**
 * One problem, as the server read it.
 * @typedef {object} Reading
 * @property {Problem} problem What to send in a request.
 * @property {boolean} hasCosts A move may cost other than 1.
 * @property {number} maxStateLength In characters.
 * @property {string[]} goals Their states.
 * @property {string} startName The first item of a path's list of moves.
 * @property {Card} card A state in the search tree.
 * @property {Drawing} [drawing] The domain's own view, beside the search tree.
 * @property {Record<string, Settings | undefined>} [impliedBy] By field: the settings that follow from its text.
 *   The form takes them once, when that text is new.
 * @property {(element: HTMLElement, moves: string[]) => (position: number) => void} [animatePath] Gives a function
 *   that shows, in the element, the state after that many moves.
 */

export {};
