// Sliding-tile puzzles.

/** @import { Problem, Puzzle } from "../api/types.js" */
/** @import { Domain } from "./types.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { allowedOptions } from "../api/options.js";
import { create } from "../common/dom.js";
import { isLong } from "../problem/form.js";
import { NILSSON } from "../problem/presets.js";
import { nameCard } from "../stage/cards.js";
import { isSmall, moveBlank, opposite, readBoard } from "./puzzle/board.js";
import { boardCard } from "./puzzle/card.js";
import { BoardEditor, goalOf } from "./puzzle/editor.js";
import { SlidingBoard, smallBoard } from "./puzzle/elements.js";

/** @type {Record<string, string>} */
const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };

const BOARD_IN_TEXT = /(\d+(?: \d+)+(?:\/\d+(?: \d+)+)+)/;

const editor = new BoardEditor();

/** @type {Domain} */
export const puzzle = {
  kind: "puzzle",
  fields: ["board", "goal", "goalBoard", "heuristic", "ownHeuristic", "moveOrder", "countBlank"],
  example: { board: NILSSON.board, goal: NILSSON.goal },
  hasPictures: true,
  resetBy: { ownHeuristic: { heuristic: "OWN" } },

  async fieldsFor(text, _settings, signal) {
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
    const described = /** @type {Problem} */ ({
      puzzle: {
        start: settings.board,
        goal: goalOf(settings),
        heuristic: heuristic === "OWN" ? undefined : `HEURISTIC_${heuristic}`,
        moveOrder: settings.moveOrder.trim(),
        countBlank: allowed.has("count_blank") && settings.countBlank !== "",
      },
    });
    /** @type {Puzzle} */
    const { start, goal } = (await call("describe", described, signal)).puzzle;
    editor.show({ start, goal });
    const board = readBoard(start);
    const estimates = heuristic === "OWN" ? readEstimates(settings.ownHeuristic, goal) : undefined;
    return {
      problem: { puzzle: { ...described.puzzle, estimates } },
      hasCosts: false,
      maxStateLength: start.length,
      startName: "start",
      card: isSmall(board) ? boardCard(board) : nameCard((node) => `#${node.index + 1} ${node.move ?? "start"}`),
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

  wordsFor: (node) => ({ name: "This board", move: `Blank ${DIRECTIONS[node.move ?? ""]}` }),

  // The tutor writes boards as text, which nobody can match with a drawing at a glance.
  illustrate: (text, { nodes }) =>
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
    // It is refused below.
  }
  const estimates = json?.puzzle ? json.puzzle.estimates : json;
  if (!(estimates instanceof Object) || Object.keys(estimates).length === 0) {
    throw new Failure("give what `startrace describe --heuristic-command … --json` prints", field);
  }
  if ((json.puzzle?.goal ?? goal) !== goal) throw new Failure(`these are for the goal ${json.puzzle.goal}`, field);
  return estimates;
}

/**
 * It makes the moves itself, since the server leaves out the states of a long path.
 * @param {string} start
 * @param {HTMLElement} element
 * @param {string[]} moves
 * @returns {(position: number) => void}
 */
function animatePath(start, element, moves) {
  const [board, view] = [readBoard(start), new SlidingBoard(element)];
  let made = 0;
  return (position) => {
    while (made < position) moveBlank(board, moves[made++]);
    while (made > position) moveBlank(board, opposite(moves[--made]));
    view.show(board);
  };
}
