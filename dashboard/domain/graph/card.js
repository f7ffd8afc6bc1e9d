// A graph's nodes on the canvas, as wide as their names and values need.

/** @import { Graph } from "../../api/types.js" */
/** @import { Point } from "../../stage/pen.js" */
import { abbreviator } from "../../common/abbreviation.js";
import { decimal } from "../../common/format.js";
import { NAME_CARD, NAME_PADDING, nameCard, nameWidth, valuesWidth } from "../../stage/cards.js";

const MAX_WIDTH = 240;
/** Longer values have shorter forms. */
const MAX_WIDTH_FOR_VALUES = 150;
const MIN_GAP = 8;

/**
 * @param {string[]} names Those that are known. Of a large graph, only a text as long as its longest.
 * @param {Graph | undefined} graph
 * @param {Point[]} places The user's, which wider cards must not make overlap.
 */
export function graphCard(names, graph, places) {
  const numbers = [...(graph?.edges.map(({ cost }) => cost) ?? []), ...Object.values(graph?.heuristic ?? {})];
  const longest = numbers.map((number) => decimal(Number(number))).reduce((a, b) => (b.length > a.length ? b : a), "");
  const forValues = Math.min(MAX_WIDTH_FOR_VALUES, valuesWidth(`${longest} + ${longest} = ${longest}`) + NAME_PADDING);
  const needed = names.reduce((max, name) => Math.max(max, nameWidth(name) + NAME_PADDING), forValues);
  const room = places
    .flatMap((from) =>
      places
        .filter((to) => to !== from && Math.abs(to.y - from.y) < NAME_CARD.height)
        .map((to) => Math.abs(to.x - from.x)),
    )
    .filter((gap) => gap >= NAME_CARD.width)
    .reduce((min, gap) => Math.min(min, gap - MIN_GAP), MAX_WIDTH);
  const width = Math.ceil(Math.max(NAME_CARD.width, Math.min(needed, room)));
  const labelOf = abbreviator(graph ? names : [], (label) => nameWidth(label) + NAME_PADDING <= width);
  return { ...nameCard((node) => labelOf(node.state), width), labelOf };
}
