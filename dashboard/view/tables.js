// OPEN and CLOSED.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Session } from "../session.js" */
import { create, fillFromTemplate, find, setText, setTone } from "../common/dom.js";
import { count, decimal } from "../common/format.js";
import { MARKS, markOf } from "../search/marks.js";
import { keyOf, pathTo } from "../search/replay.js";
import { listClosed, listOpen } from "./lists.js";

const MAX_ROWS = 40;
/** While a long search plays, every row is new in every frame, and laying them out is most of the work. */
const MAX_RUSHING_ROWS = 8;

class Table {
  /** @type {Map<string, HTMLElement>} Rows are kept while they look the same, and so keep the keyboard's focus. */
  #rows = new Map();
  /** @type {Session | undefined} */
  #session;

  /** @param {string} id */
  constructor(id) {
    this.section = find(id, HTMLElement);
    this.part = fillFromTemplate(id, "list-template");
    this.body = this.part("body");
    this.body.id = `${id}-rows`;
  }

  /**
   * @param {Session} session
   * @param {TreeNode[]} nodes
   * @param {{name: string, order: string, size?: number}} heading With a size, the nodes are only the first.
   */
  show(session, nodes, { name, order, size = nodes.length }) {
    if (session !== this.#session) this.#rows.clear();
    this.#session = session;
    // A student must be able to reach every node.
    const shown = session.practice ? nodes : nodes.slice(0, MAX_ROWS);
    const byState = session.recording.traits.hasIds ? session.replay.nodesByState() : undefined;
    const rows = new Map();
    for (const node of shown) {
      const mark = markOf(node, session) ?? (node.wasReopened ? "wasReopened" : undefined);
      const isRepeated = node.id && node.parent && byState?.get(node.state)?.length !== 1;
      const route = isRepeated ? session.domain.routeOf(pathTo(node)) : "";
      const key = [keyOf(node), node.g, mark, node.index, route].join("\n");
      const row = this.#rows.get(key) ?? createRow(node, mark, route, session);
      row.classList.toggle("subject", !session.practice && node === session.replay.subject);
      row.classList.toggle("current", node === session.replay.current);
      rows.set(key, row);
    }
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.remove();
    if (this.#rows.size === 0) this.body.replaceChildren();
    [...rows.values()].forEach((row, index) => {
      if (this.body.children[index] !== row) this.body.insertBefore(row, this.body.children[index] ?? null);
    });
    this.#rows = rows;
    this.section.ariaLabel = this.part("rows").ariaLabel = name;
    setText(this.part("title"), name);
    setText(this.part("size"), count(size));
    setText(this.part("order"), order);
    setText(this.part("more"), size > shown.length ? `and ${count(size - shown.length)} more` : "");
  }
}

const tables = find("tables", HTMLElement);
const open = new Table("open");
const closed = new Table("closed");

/** @param {Session} session */
export function showTables(session) {
  const { domain, replay, recording, practice } = session;
  const { hasTrace, hasOpen, hasClosed, hasF, hasH } = recording.traits;
  tables.hidden = !hasTrace;
  tables.classList.toggle("pictures", domain.hasPictures && hasOpen);
  tables.classList.toggle("without-f", !hasF);
  tables.classList.toggle("without-h", !hasH);
  open.section.hidden = !hasOpen;
  if (!hasOpen)
    return closed.show(session, replay.path.toReversed(), { name: "Current path", order: "IDA* keeps no OPEN" });

  const hadFocus = open.body.contains(document.activeElement);
  const rowCount = session.player.isPlaying && !replay.isOrdered ? MAX_RUSHING_ROWS : MAX_ROWS;
  const { nodes, order } = listOpen(session, rowCount);
  open.show(session, nodes, { name: "OPEN", order, size: replay.waiting.size });
  if (hadFocus && !open.body.contains(document.activeElement)) open.body.querySelector("button")?.focus();

  const heading = hasClosed ? { name: "CLOSED", order: "last first" } : { name: "Taken", order: "no CLOSED is kept" };
  closed.show(session, listClosed(session, practice ? Infinity : rowCount), { ...heading, size: replay.counts.closed });
}

/**
 * @param {TreeNode} node
 * @param {keyof MARKS | undefined} mark
 * @param {string} route For a node whose state has others.
 * @param {Session} session
 */
function createRow(node, mark, route, { domain, practice }) {
  const canPick = practice && node.status === "open";
  const label = domain.createLabel(node);
  const heading = create("th", "", canPick ? create("button", "pick", label) : label);
  heading.scope = "row";
  const [g, h, f] = /** @type {const} */ (["g", "h", "f"]).map((name) => create("td", name, decimal(node[name])));
  const formerG = decimal(node.change?.formerG);
  if (formerG) g.prepend(create("s", formerG.length > 4 ? "long" : "", formerG), " ");
  const row = create("tr", mark ?? "", heading, g, h, f);
  row.dataset.state = node.state;
  if (route) heading.append(" ", create("span", "via note", route));
  if (mark) {
    heading.append(create("span", "mark", MARKS[mark].text));
    setTone(row, MARKS[mark].colour);
  }
  if (canPick) row.addEventListener("click", () => practice.choose(node));
  return row;
}
