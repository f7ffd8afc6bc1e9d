// Sliding-tile puzzles.

/** @import { Problem } from "../api/types.js" */
/** @import { Domain } from "./types.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { allowedOptions } from "../api/options.js";
import { create } from "../common/dom.js";
import { t } from "../common/language.js";
import { isLong } from "../problem/form.js";
import { NILSSON } from "../problem/presets.js";
import { nameCard } from "../stage/cards.js";
import { SlidingBoard, smallBoard } from "./puzzle/board-elements.js";
import { isSmall, moveBlank, opposite, readBoard } from "./puzzle/board.js";
import { boardCard } from "./puzzle/card.js";
import { BoardEditor } from "./puzzle/editor.js";
import { Shuffler, goalOf } from "./puzzle/shuffle.js";

/** @type {Record<string, () => string>} */
const MOVES = { U: () => t`Blank up`, D: () => t`Blank down`, L: () => t`Blank left`, R: () => t`Blank right` };

/** A board in the API's notation for states, such as "2 8 3/1 6 4/7 0 5". */
const BOARD_IN_TEXT = /(\d+(?: \d+)+(?:\/\d+(?: \d+)+)+)/;

const editor = new BoardEditor();
const shuffler = new Shuffler();

/** @type {Domain} */
export const puzzle = {
  kind: "puzzle",
  fields: ["board", "goal", "goalBoard", "heuristic", "ownHeuristic", "moveOrder", "countBlank"],
  example: { board: NILSSON.board, goal: NILSSON.goal, heuristic: NILSSON.heuristic },
  synonyms: { start: "board" },
  otherChoices: {
    goal: { value: "board", field: "goalBoard", pattern: /\p{N}/u },
    heuristic: { value: "OWN", field: "ownHeuristic", pattern: /^\s*\{/ },
  },
  hasPictures: true,
  resetBy: { ownHeuristic: { heuristic: "OWN" } },

  async fieldsForFile(text, _settings, signal) {
    if (/^\s*\{\s*"puzzle".{0,200}"estimates"/s.test(text)) return ["ownHeuristic"];
    if (isLong(text)) return [];
    try {
      await call("describe", { puzzle: { start: text } }, signal);
      return ["board"];
    } catch (error) {
      if (Failure.from(error).field) return [];
      throw error;
    }
  },

  async read(settings, signal) {
    const allowed = allowedOptions(settings);
    const heuristic = allowed.has("heuristic") ? settings.heuristic : "MANHATTAN";
    const options = /** @type {Problem["puzzle"]} */ ({
      heuristic: heuristic === "OWN" ? undefined : `HEURISTIC_${heuristic}`,
      moveOrder: settings.moveOrder.trim(),
      countBlank: allowed.has("count_blank") && settings.countBlank !== "",
    });
    const { start, goal } = await editor.read(settings, options, signal);
    const board = readBoard(start);
    shuffler.showSize(board);
    const hasFractions = heuristic === "OWN" || /[.。]/.test(settings.weight);
    const estimates = heuristic === "OWN" ? readEstimates(settings.ownHeuristic, goal) : undefined;
    return {
      problem: { puzzle: { start: settings.board, goal: goalOf(settings), ...options, estimates } },
      hasCosts: false,
      maxStateLength: start.length,
      goals: [goal],
      startName: t`start`,
      card: isSmall(board)
        ? boardCard(board, hasFractions)
        : nameCard((node) => `#${node.index + 1} ${node.move ?? t`start`}`),
      animatePath: (element, moves) => animatePath(start, element, moves),
    };
  },

  createLabel(node) {
    const board = readBoard(node.state);
    return isSmall(board) ? smallBoard(board) : create("span", "name", `#${node.index + 1}`);
  },

  routeOf(nodes) {
    const moves = nodes.map((node) => node.move ?? "").join("");
    return moves.length > 8 ? `…${moves.slice(-7)}` : moves;
  },

  wordsFor: (node) => ({ name: t`This board`, move: MOVES[node.move ?? ""]?.() }),

  // An explanation has boards as text, which is hard to match with the drawing, so they become pictures.
  formatExplanation: (text, { nodes }) =>
    text.split(BOARD_IN_TEXT).map((piece) => {
      const node = nodes.find(({ state }) => state === piece);
      return node ? puzzle.createLabel(node) : piece.replaceAll(" = ", "\u00a0=\u00a0");
    }),
};

/**
 * @param {string} text What `describe --json` prints, or only its estimates. The server checks each of them.
 * @param {string} goal
 * @returns {Record<string, number>}
 */
function readEstimates(text, goal) {
  const field = "puzzle.estimates";
  let json;
  try {
    json = JSON.parse(text);
  } catch {
    // Invalid JSON gets the same message as JSON with no estimates, below.
  }
  const estimates = json?.puzzle ? json.puzzle.estimates : json;
  if (!(estimates instanceof Object) || Object.keys(estimates).length === 0) {
    throw new Failure(t`give what “startrace describe --heuristic-command … --json” prints`, field);
  }
  if ((json.puzzle?.goal ?? goal) !== goal) throw new Failure(t`these are for the goal ${json.puzzle.goal}`, field);
  return estimates;
}

/**
 * Returns a function that shows the board after a number of moves. It applies the moves itself, since the server leaves
 * out the states of a long path.
 * @param {string} start
 * @param {HTMLElement} element
 * @param {string[]} moves
 * @returns {(position: number) => void}
 */
function animatePath(start, element, moves) {
  const board = readBoard(start);
  const view = new SlidingBoard(element);
  let made = 0;
  return (position) => {
    while (made < position) moveBlank(board, moves[made++]);
    while (made > position) moveBlank(board, opposite(moves[--made]));
    view.show(board);
  };
}
