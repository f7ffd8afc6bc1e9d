import { t } from "../common/language.js";

/** @type {Record<string, () => string>} */
const DISTANCES = {
  DISTANCE_EUCLIDEAN: () => t`h by Euclidean distance`,
  DISTANCE_MANHATTAN: () => t`h by Manhattan distance`,
  DISTANCE_OCTILE: () => t`h by octile distance`,
  DISTANCE_CHEBYSHEV: () => t`h by Chebyshev distance`,
};

/**
 * Says which distance gives h, for the summary of a graph or a map.
 * @param {string} distance Such as "DISTANCE_OCTILE".
 */
export function describeDistance(distance) {
  return DISTANCES[distance]();
}
