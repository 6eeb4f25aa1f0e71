// A puzzle with what the player has written on it. A sheet never changes: each edit makes another.

/** @import { Puzzle, Rules } from "./puzzle.js" */
import { emptyPuzzle, shareUnit, sideOf } from "./puzzle.js";

/** @typedef {{ puzzle: Puzzle, entries: number[], marks: number[][] }} Sheet */

/** @param {Puzzle} puzzle @returns {Sheet} */
export const freshSheet = (puzzle) => ({
  puzzle,
  entries: puzzle.cells.map(() => 0),
  marks: puzzle.cells.map(() => []),
});

/** The puzzle, with the entries as clues too. @param {Sheet} sheet @returns {Puzzle} */
export const asPlayed = ({ puzzle, entries }) => ({
  ...puzzle,
  cells: puzzle.cells.map((clue, cell) => clue || entries[cell]),
});

/** The clues stay if the size does. @param {Sheet} sheet @param {Rules} rules @returns {Sheet} */
export function withRules(sheet, rules) {
  if (sideOf(rules) !== sideOf(sheet.puzzle)) return freshSheet(emptyPuzzle(rules));
  return { ...sheet, puzzle: { ...sheet.puzzle, ...rules } };
}

/** @param {Sheet} sheet @param {number} cell @param {number} symbol @returns {Sheet} */
export function withClue(sheet, cell, symbol) {
  const { puzzle, entries, marks } = sheet;
  if (puzzle.cells[cell] === symbol) return sheet;
  return {
    puzzle: { ...puzzle, cells: puzzle.cells.with(cell, symbol) },
    entries: entries.with(cell, 0),
    marks: marks.with(cell, []),
  };
}

/**
 * An entry rubs out the cell's pencil marks, and its own symbol from those of the cell's units.
 * @param {Sheet} sheet @param {number} cell @param {number} symbol @returns {Sheet}
 */
export const withEntry = ({ puzzle, entries, marks }, cell, symbol) => ({
  puzzle,
  entries: entries.with(cell, symbol),
  marks: marks
    .with(cell, [])
    .map((own, other) => own.filter((mark) => mark !== symbol || !shareUnit(puzzle, cell, other))),
});

/** @param {Sheet} sheet @param {number} cell @param {number} symbol @returns {Sheet} */
export function withMarkToggled({ puzzle, entries, marks }, cell, symbol) {
  const others = marks[cell].filter((mark) => mark !== symbol);
  const own = marks[cell].includes(symbol) ? others : [...others, symbol].sort((a, b) => a - b);
  return { puzzle, entries: entries.with(cell, 0), marks: marks.with(cell, own) };
}

/** @param {Sheet} sheet @param {number[]} solution @returns {Sheet} */
export const withSolution = ({ puzzle }, solution) => ({
  ...freshSheet(puzzle),
  entries: solution.map((symbol, cell) => (puzzle.cells[cell] ? 0 : symbol)),
});
