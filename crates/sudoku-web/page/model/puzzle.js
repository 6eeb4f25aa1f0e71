// A puzzle, in the form that the routes take, and the geometry that it takes to draw one.

/** @typedef {{ box: [rows: number, columns: number], diagonals: boolean }} Rules */

/** The cells are named as in `r1c1 r1c2`. @typedef {{ rule: string, cells?: string, groups?: string[], value?: number }} Constraint */

/** A record's rules, which only the server understands. @typedef {Record<string, unknown> & { constraints?: Constraint[] }} MoreRules */

/**
 * `cells` has 0 for a blank.
 * @typedef {Rules & { cells: number[], symbols?: string, candidates?: number[][], regions?: number[], rules?: MoreRules }} Puzzle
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

/** @param {Omit<Puzzle, "cells">} rules @returns {Puzzle} */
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

/** The number of a cell's box or region, from 1. @param {Puzzle} puzzle @param {number} cell */
export function boxOf(puzzle, cell) {
  const [row, column] = placeOf(puzzle, cell);
  const [height, width] = puzzle.box;
  return (
    puzzle.regions?.[cell] ?? Math.floor(row / height) * height + Math.floor(column / width) + 1
  );
}

/** @param {Rules} rules @param {number} cell */
export function isOnDiagonal(rules, cell) {
  const [row, column] = placeOf(rules, cell);
  return rules.diagonals && (row === column || row + column === sideOf(rules) - 1);
}

/** The regions that have too many cells or too few, as some do while they are drawn. @param {Puzzle} puzzle */
export function unevenRegions({ box, regions = [] }) {
  const sizes = [...new Set(regions)].map((region) => ({
    region,
    size: regions.filter((own) => own === region).length,
  }));
  return sizes.filter(({ size }) => size !== box[0] * box[1]).sort((a, b) => a.region - b.region);
}
