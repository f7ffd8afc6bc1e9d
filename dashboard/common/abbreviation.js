// Names that are cut to fit, and can still be told apart.

/** Of a name that begins as others do: the characters kept of its beginning, and before it first differs. */
const [HEAD_LENGTH, CONTEXT_LENGTH] = [4, 4];
/** No label has room for more. */
const MAX_LENGTH = 60;

/**
 * @param {string[]} names Those that are known already.
 * @param {(label: string) => boolean} fits
 * @returns {(name: string) => string} Different names get different labels.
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

  for (const group of Map.groupBy(names, (name) => cut(name)).values()) {
    const spellings = group.map((name) => Array.from(name));
    const differs = spellings[0].findIndex((_, at) => spellings.some((other) => other[at] !== spellings[0][at]));
    const resume = (differs < 0 ? spellings[0].length : differs) - CONTEXT_LENGTH;
    const hasGap = group.length > 1 && resume > HEAD_LENGTH;
    spellings.forEach((spelling, index) =>
      add(group[index], hasGap ? spelling.toSpliced(HEAD_LENGTH, resume - HEAD_LENGTH, "…").join("") : group[index]),
    );
  }
  return (name) => labels.get(name) ?? add(name, name);
}
