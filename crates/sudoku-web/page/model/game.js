// A puzzle with what the player has written on it. A game never changes: each edit makes another.

/** @import { Puzzle, Rules } from "./puzzle.js" */
import { emptyPuzzle, shareUnit, sideOf } from "./puzzle.js";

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

/** The clues stay if the size does. @param {Game} game @param {Rules} rules @returns {Game} */
export function withRules(game, rules) {
  if (sideOf(rules) !== sideOf(game.puzzle)) return newGame(emptyPuzzle(rules));
  return { ...game, puzzle: { ...game.puzzle, ...rules } };
}

/** @param {Game} game @param {number} cell @param {number} symbol @returns {Game} */
export function withClue(game, cell, symbol) {
  const { puzzle, entries, marks } = game;
  if (puzzle.cells[cell] === symbol) return game;
  return {
    puzzle: { ...puzzle, cells: puzzle.cells.with(cell, symbol) },
    entries: entries.with(cell, 0),
    marks: marks.with(cell, []),
  };
}

/**
 * An entry erases the cell's pencil marks, and its own symbol from those of the cell's units.
 * @param {Game} game @param {number} cell @param {number} symbol @returns {Game}
 */
export const withEntry = ({ puzzle, entries, marks }, cell, symbol) => ({
  puzzle,
  entries: entries.with(cell, symbol),
  marks: marks
    .with(cell, [])
    .map((own, other) => own.filter((mark) => mark !== symbol || !shareUnit(puzzle, cell, other))),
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
