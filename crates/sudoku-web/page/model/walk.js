// An explanation, replayed to one of its steps.

/** @import { Explanation } from "../api.js" */

/** @typedef {Explanation & { start: number[] }} Walk */

/**
 * The cells and candidates just before a step; after the last if `index` is the number of steps.
 * @param {Walk} walk
 * @param {number} index
 */
export function positionAt(walk, index) {
  const [cells, candidates] = [[...walk.start], [...walk.candidates]];
  for (const { places, removes } of walk.steps.slice(0, index)) {
    if (places) cells[places[0]] = places[1];
    for (const [cell, symbol] of removes) {
      candidates[cell] = candidates[cell].filter((candidate) => candidate !== symbol);
    }
  }
  return { cells, candidates };
}
