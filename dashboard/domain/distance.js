import { t } from "../common/language.js";

/** @type {Record<string, () => string>} */
const DISTANCES = {
  DISTANCE_EUCLIDEAN: () => t`h by Euclidean distance`,
  DISTANCE_MANHATTAN: () => t`h by Manhattan distance`,
  DISTANCE_OCTILE: () => t`h by octile distance`,
  DISTANCE_CHEBYSHEV: () => t`h by Chebyshev distance`,
};

/** @param {string} distance Of a graph or a grid. */
export function byDistance(distance) {
  return DISTANCES[distance]();
}
