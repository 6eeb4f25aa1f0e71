// What can be drawn on the board, and how.

/** @import { Puzzle } from "./puzzle.js" */
import { constraintsAt, withConstraints } from "./constraints.js";
import { boxOf, cellName } from "./puzzle.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} advice Which cells to pick.
 * @property {number} fewest
 * @property {number} most Picking this many finishes the drawing.
 * @property {boolean} [hasSum]
 * @property {(puzzle: Puzzle, cells: number[], value?: number) => Puzzle} draw
 */

/** Drawing a rule again on the same cells replaces it. @param {string} rule @returns {Tool["draw"]} */
const adding = (rule) => (puzzle, picked, value) => {
  const cells = picked.map((cell) => cellName(puzzle, cell)).join(" ");
  /** @param {unknown} names */
  const sorted = (names) => String(names).split(" ").sort().join();
  return withConstraints(
    puzzle,
    [{ rule, cells, value }],
    (old) => old.rule === rule && sorted(old.cells) === sorted(cells),
  );
};

/** @param {string} name @param {string} rule @returns {Tool} */
const line = (name, rule, advice = "Pick its cells in order.") => ({
  name,
  advice,
  fewest: 2,
  most: Infinity,
  draw: adding(rule),
});

/** @param {string} name @param {string} rule @returns {Tool} */
const pair = (name, rule, advice = "Pick the two cells.") => ({
  ...line(name, rule, advice),
  most: 2,
});

/** @param {string} name @param {string} rule @returns {Tool} */
const single = (name, rule) => ({ ...line(name, rule, "Pick a cell."), fewest: 1, most: 1 });

/** @type {Tool["draw"]} */
function growRegion(puzzle, picked) {
  const regions = puzzle.cells.map((_, cell) =>
    boxOf(puzzle, picked.includes(cell) ? picked[0] : cell),
  );
  return { ...puzzle, regions };
}

/** @type {Tool["draw"]} */
function removeLatest(puzzle, [cell]) {
  const latest = constraintsAt(puzzle, cell).at(-1);
  return withConstraints(puzzle, [], (constraint) => constraint === latest);
}

/** @type {Tool[]} */
export const TOOLS = [
  { ...line("Cage", "cage", "Pick its cells, and type its sum."), fewest: 1, hasSum: true },
  line("Thermometer", "thermo", "Pick its cells, from the bulb."),
  line("Arrow", "arrow", "Pick its cells, from the circle."),
  line("Whisper", "whisper"),
  line("Renban", "renban"),
  line("Palindrome", "palindrome"),
  line("Between line", "between"),
  line("Region sum line", "region_sum_line"),
  pair("White dot", "difference"),
  pair("Black dot", "ratio"),
  pair("X", "x"),
  pair("V", "v"),
  pair("Greater than", "greater", "Pick the greater cell, and then the smaller."),
  single("Odd", "odd"),
  single("Even", "even"),
  {
    name: "Region",
    advice: "Pick a cell of a region, and then those that join it.",
    fewest: 2,
    most: Infinity,
    draw: growRegion,
  },
  {
    name: "Remove a mark",
    advice: "Pick one of its cells.",
    fewest: 1,
    most: 1,
    draw: removeLatest,
  },
];
