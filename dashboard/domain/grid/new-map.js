// The buttons under Map: a blank map, a random exercise, and saving.

import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { button, create, find } from "../../common/dom.js";
import { count } from "../../common/format.js";
import { showFieldError } from "../../problem/field-error.js";
import { form, readForm, requestRevision } from "../../problem/form.js";
import { readWholeNumber } from "../../problem/request.js";
import { FLOOR } from "./map.js";
import { NEW_MAP } from "./settings.js";

/** The server's limit. */
const MAX_SIDE = 4000;

export function listenForNewMaps() {
  let making = new AbortController();
  // A map that comes late must not replace a newer problem.
  form.addEventListener("search", () => making.abort());

  for (const [id, make] of Object.entries({ "map-blank": blankMap, "map-random": randomMap })) {
    const element = button(id, async () => {
      making.abort();
      const { signal } = (making = new AbortController());
      element.ariaBusy = "true";
      try {
        requestRevision({ ...NEW_MAP, ...(await make(readSide("width"), readSide("height"), signal)) });
      } catch (error) {
        const failure = Failure.from(error);
        if (!signal.aborted && !showFieldError(failure)) showFieldError(failure, "new_map");
      } finally {
        element.ariaBusy = null;
      }
    });
  }

  button("map-save", () => {
    const href = URL.createObjectURL(new Blob([readForm().map]));
    Object.assign(create("a", ""), { href, download: "map.txt" }).click();
    URL.revokeObjectURL(href);
  });
}

/** @param {"width" | "height"} name */
function readSide(name) {
  const side = readWholeNumber(find(`map-${name}`, HTMLInputElement).value, `grid.${name}`) ?? 0;
  if (side < 2 || side > MAX_SIDE) throw new Failure(`give a ${name} from 2 to ${count(MAX_SIDE)}`, `grid.${name}`);
  return side;
}

/**
 * @param {number} width
 * @param {number} height
 */
function blankMap(width, height) {
  const rows = Array(height).fill(FLOOR.repeat(width));
  const margin = FLOOR.repeat(Math.floor(width / 8));
  rows[height >> 1] = `${margin}S${FLOOR.repeat(width - 2 - 2 * margin.length)}G${margin}`;
  return { map: rows.join("\n") };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {AbortSignal} signal
 */
async function randomMap(width, height, signal) {
  const { diagonals } = readForm();
  const kind = { width, height, diagonals: diagonals ? `DIAGONALS_${diagonals}` : undefined };
  const { grid } = await call("generate-exercise", { seed: Math.floor(Math.random() * 2 ** 31), grid: kind }, signal);
  const ends = { mapStart: grid.start ?? "", mapGoals: grid.goals?.join(" ") ?? "" };
  // An exercise names its cells by x and y.
  return { map: grid.map.trimEnd(), ...ends, ...(grid.start && { coordinates: "X_Y" }) };
}
