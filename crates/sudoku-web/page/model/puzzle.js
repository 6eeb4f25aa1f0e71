// A puzzle, in the form that the routes take, and the geometry that it takes to draw one.

/** @typedef {{ box: [rows: number, columns: number], diagonals: boolean }} Rules */

/**
 * `cells` has 0 for a blank. Only pasted puzzles have the optional parts.
 * @typedef {Rules & { cells: number[], symbols?: string, candidates?: number[][], regions?: number[] }} Puzzle
 */

export const STANDARD_SYMBOLS = "123456789ABCDEFG";

/** @param {number} length @param {number} [first] */
export const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

export const SIDES = range(13, 4);

/** @param {Rules} rules */
export const sideOf = ({ box }) => box[0] * box[1];

/** @param {Puzzle} puzzle */
export const symbolsOf = (puzzle) => puzzle.symbols ?? STANDARD_SYMBOLS.slice(0, sideOf(puzzle));

/** @param {Puzzle} puzzle @param {number} symbol */
export const spell = (puzzle, symbol) => symbolsOf(puzzle)[symbol - 1];

/** @param {Rules} rules @returns {Puzzle} */
export const emptyPuzzle = (rules) => ({ ...rules, cells: Array(sideOf(rules) ** 2).fill(0) });

/**
 * Every box shape for a side, the usual one first. A prime side has only rows and columns.
 * @param {number} side
 * @returns {Rules["box"][]}
 */
export function boxesFor(side) {
  const heights = range(side - 2, 2).filter((rows) => side % rows === 0);
  heights.sort((a, b) => a + side / a - (b + side / b));
  return heights.length ? heights.map((rows) => [rows, side / rows]) : [[1, side]];
}

/** @param {Puzzle} puzzle */
export const hasBoxes = ({ box, regions }) => Boolean(regions) || !box.includes(1);

/** The row and the column, from 0. @param {Rules} rules @param {number} cell */
export const placeOf = (rules, cell) => [Math.floor(cell / sideOf(rules)), cell % sideOf(rules)];

/** @param {Rules} rules @param {number} cell */
export function cellName(rules, cell) {
  const [row, column] = placeOf(rules, cell);
  return `r${row + 1}c${column + 1}`;
}

/** A number that the cells of one box or region share. @param {Puzzle} puzzle @param {number} cell */
export function boxOf(puzzle, cell) {
  const [row, column] = placeOf(puzzle, cell);
  const [height, width] = puzzle.box;
  return puzzle.regions?.[cell] ?? Math.floor(row / height) * height + Math.floor(column / width);
}

/** Whether the cell is on each of the two diagonals, if they count. @param {Rules} rules @param {number} cell */
export function diagonalsAt(rules, cell) {
  const [row, column] = placeOf(rules, cell);
  return rules.diagonals ? [row === column, row + column === sideOf(rules) - 1] : [false, false];
}

/** @param {Puzzle} puzzle @param {number} cell @param {number} other */
export function shareUnit(puzzle, cell, other) {
  return (
    placeOf(puzzle, cell).some((line, axis) => line === placeOf(puzzle, other)[axis]) ||
    boxOf(puzzle, cell) === boxOf(puzzle, other) ||
    diagonalsAt(puzzle, cell).some((isOn, which) => isOn && diagonalsAt(puzzle, other)[which])
  );
}
