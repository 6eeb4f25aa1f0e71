// A puzzle with what the player has written on it. A game never changes: each edit makes another.

/** @import { Puzzle, Rules } from "./puzzle.js" */
import { emptyPuzzle, sideOf } from "./puzzle.js";

/** @typedef {{ puzzle: Puzzle, entries: number[], marks: number[][] }} Game */

/** @param {Puzzle} puzzle @returns {Game} */
export const newGame = (puzzle) => ({
  puzzle,
  entries: puzzle.cells.map(() => 0),
  marks: puzzle.cells.map(() => []),
});

/** The puzzle, with the entries as clues too. @param {Game} game @returns {Puzzle} */
export const asPlayed = ({ puzzle, entries }) => ({
  ...puzzle,
  cells: puzzle.cells.map((clue, cell) => clue || entries[cell]),
});

/**
 * Entries that were made for one puzzle would clash with another, or give its answer away.
 * @param {Game} game @param {Puzzle} puzzle @returns {Game}
 */
export const withPuzzle = (game, puzzle) =>
  JSON.stringify(puzzle) === JSON.stringify(game.puzzle) ? game : newGame(puzzle);

/** The clues stay if the size does. @param {Game} game @param {Rules & { regions?: number[] }} rules @returns {Game} */
export function withRules(game, { regions, ...rules }) {
  if (sideOf(rules) !== sideOf(game.puzzle)) return newGame(emptyPuzzle(rules));
  return withPuzzle(game, { ...game.puzzle, ...rules, regions });
}

/** @param {Game} game @param {number} cell @param {number} symbol @returns {Game} */
export const withClue = (game, cell, symbol) =>
  withPuzzle(game, { ...game.puzzle, cells: game.puzzle.cells.with(cell, symbol) });

/**
 * An entry erases the cell's pencil marks, and its own symbol from those of its `peers`.
 * @param {Game} game @param {number} cell @param {number} symbol @param {number[]} peers @returns {Game}
 */
export const withEntry = ({ puzzle, entries, marks }, cell, symbol, peers) => ({
  puzzle,
  entries: entries.with(cell, symbol),
  marks: marks
    .with(cell, [])
    .map((own, other) => own.filter((mark) => mark !== symbol || !peers.includes(other))),
});

/** @param {Game} game @param {number} cell @param {number} symbol @returns {Game} */
export function withMarkToggled({ puzzle, entries, marks }, cell, symbol) {
  const others = marks[cell].filter((mark) => mark !== symbol);
  const own = marks[cell].includes(symbol) ? others : [...others, symbol].sort((a, b) => a - b);
  return { puzzle, entries: entries.with(cell, 0), marks: marks.with(cell, own) };
}

/** @param {Game} game @param {number[]} solution @returns {Game} */
export const withSolution = ({ puzzle }, solution) => ({
  ...newGame(puzzle),
  entries: solution.map((symbol, cell) => (puzzle.cells[cell] ? 0 : symbol)),
});
