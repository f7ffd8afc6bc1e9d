// Shortens names to fit a label, so that different names still look different.

/** Where names share a long prefix, each label keeps this many characters from the start of the prefix. */
const HEAD_LENGTH = 4;
/** Each label also keeps this many characters before the first one in which the names differ. */
const CONTEXT_LENGTH = 4;
/** The most characters that any label could have room for. */
const MAX_LENGTH = 60;

/**
 * @param {string[]} names The names that are known in advance. Others get a label when they are first asked for.
 * @param {(label: string) => boolean} fits
 * @returns {(name: string) => string} Gives a name's label. Different names get different labels.
 */
export function abbreviator(names, fits) {
  /** @type {Map<string, string>} */
  const labels = new Map();
  /** @type {Set<string>} */
  const used = new Set();

  /** @type {(text: string, suffix?: string) => string} */
  const cut = (text, suffix = "") => {
    if (fits(text + suffix)) return text + suffix;
    const characters = Array.from(text).slice(0, MAX_LENGTH);
    while (characters.length > 1 && !fits(`${characters.join("")}…${suffix}`)) characters.pop();
    return `${characters.join("")}…${suffix}`;
  };
  /** @type {(name: string, text: string) => string} */
  const add = (name, text) => {
    let label = cut(text);
    for (let number = 2; used.has(label); number += 1) label = cut(text, ` (${number})`);
    used.add(label);
    labels.set(name, label);
    return label;
  };

  // Names that would be cut to the same label lose the middle of their shared prefix instead.
  for (const group of Map.groupBy(names, (name) => cut(name)).values()) {
    const characterLists = group.map((name) => Array.from(name));
    const firstDifference = characterLists[0].findIndex((_, position) =>
      characterLists.some((other) => other[position] !== characterLists[0][position]),
    );
    const tailStart = (firstDifference < 0 ? characterLists[0].length : firstDifference) - CONTEXT_LENGTH;
    const hasGap = group.length > 1 && tailStart > HEAD_LENGTH;
    characterLists.forEach((characters, index) =>
      add(
        group[index],
        hasGap ? characters.toSpliced(HEAD_LENGTH, tailStart - HEAD_LENGTH, "…").join("") : group[index],
      ),
    );
  }
  return (name) => labels.get(name) ?? add(name, name);
}
