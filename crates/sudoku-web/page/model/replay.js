// An explanation, replayed to one of its steps.

/** @import { Explanation } from "../api.js" */

/** @typedef {Explanation & { start: number[] }} Replay */

/**
 * The cells and candidates just before a step; after the last if `index` is the number of steps.
 * @param {Replay} replay
 * @param {number} index
 */
export function positionAt(replay, index) {
  const [cells, candidates] = [[...replay.start], [...replay.candidates]];
  for (const { places, removes } of replay.steps.slice(0, index)) {
    if (places) cells[places[0]] = places[1];
    for (const [cell, symbol] of removes) {
      candidates[cell] = candidates[cell].filter((candidate) => candidate !== symbol);
    }
  }
  return { cells, candidates };
}
