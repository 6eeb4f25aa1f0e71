// A game as the fragment of the page's address, which never leaves the browser.

/** @import { Mode } from "../store.js" */
/** @import { MoreRules, Puzzle } from "./puzzle.js" */
/** @import { Game } from "./game.js" */
import { newGame } from "./game.js";
import { SIDES, STANDARD_SYMBOLS, sideOf } from "./puzzle.js";

/** @typedef {{ game: Game, mode: Mode, step: number }} Bookmark */

/** @type {Mode[]} */
export const MODES = ["create", "play", "explain"];

/** The version that added `rules`. An address without those has none, and every release opens it. */
const VERSION = "2";

const DIGITS = `.${STANDARD_SYMBOLS}`;

/** @param {number[]} values */
const digits = (values) => values.map((value) => DIGITS[value]).join("");

/** @param {string} text */
const valuesOf = (text) => [...text].map((digit) => DIGITS.indexOf(digit));

/** @param {number[][]} sets */
const lists = (sets) => sets.map(digits).join("-");

/**
 * The mode comes last, so that an address which was cut short is noticed.
 * @param {Bookmark} bookmark
 */
export function encode({ game: { puzzle, entries, marks }, mode, step }) {
  const fields = {
    box: puzzle.box.join("x"),
    version: puzzle.rules && VERSION,
    diagonals: puzzle.diagonals && "1",
    symbols: !STANDARD_SYMBOLS.startsWith(puzzle.symbols ?? "") && puzzle.symbols,
    regions: puzzle.regions && digits(puzzle.regions),
    rules: puzzle.rules && encodeURIComponent(JSON.stringify(puzzle.rules)).replaceAll("%20", "+"),
    candidates: puzzle.candidates && lists(puzzle.candidates),
    givens: digits(puzzle.cells),
    entries: entries.some(Boolean) && digits(entries),
    marks: marks.some((own) => own.length) && lists(marks),
    step: mode === "explain" && step,
    mode,
  };
  const present = Object.entries(fields).filter(([, value]) => value);
  return `#${present.map((field) => field.join("=")).join("&")}`;
}

/**
 * @param {string} fragment
 * @returns {Bookmark}
 * @throws {Error} which names the part that is damaged.
 */
export function decode(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const puzzle = decodePuzzle(fields);
  const [side, game] = [sideOf(puzzle), newGame(puzzle)];
  const entries = cellsIn(fields, "entries", side) ?? game.entries;
  if (entries.some((entry, cell) => entry && puzzle.cells[cell])) damaged("entries");
  const marks = setsIn(fields, "marks", side) ?? game.marks;
  const step = Number(fields.get("step"));
  if (!Number.isInteger(step) || step < 0) damaged("step");
  const mode = MODES.find((name) => name === fields.get("mode")) ?? damaged("mode");
  return { game: { puzzle, entries, marks }, mode, step };
}

/** @param {URLSearchParams} fields @returns {Puzzle} */
function decodePuzzle(fields) {
  if ((fields.get("version") ?? VERSION) !== VERSION)
    throw new Error("The address is from a later xdoku, so its puzzle was not opened.");
  const [, rows, columns] = (fields.get("box")?.match(/^(\d+)x(\d+)$/) ?? []).map(Number);
  const side = rows * columns;
  if (!SIDES.includes(side)) damaged("box");
  if ((fields.get("diagonals") ?? "1") !== "1") damaged("diagonals");
  const symbols = fields.get("symbols") ?? undefined;
  const isAlphabet = new RegExp(`^(?!.*(.).*\\1)[0-9A-Z]{${side}}$`);
  if (symbols !== undefined && !isAlphabet.test(symbols)) damaged("symbols");
  return {
    box: [rows, columns],
    diagonals: fields.has("diagonals"),
    cells: cellsIn(fields, "givens", side) ?? damaged("givens"),
    symbols,
    candidates: setsIn(fields, "candidates", side),
    regions: cellsIn(fields, "regions", side),
    rules: rulesIn(fields),
  };
}

/** The server checks the rest. @param {URLSearchParams} fields @returns {MoreRules | undefined} */
function rulesIn(fields) {
  if (!fields.has("version") && !fields.has("rules")) return undefined;
  try {
    const rules = JSON.parse(fields.get("rules") ?? "");
    const parts = [rules, ...(rules.constraints ?? [])];
    return parts.every((part) => part.constructor === Object) ? rules : damaged("rules");
  } catch {
    return damaged("rules");
  }
}

/** @param {URLSearchParams} fields @param {string} name @param {number} side */
function cellsIn(fields, name, side) {
  const text = fields.get(name);
  if (text === null) return undefined;
  const cells = valuesOf(text);
  const isInRange = cells.every((value) => value >= 0 && value <= side);
  return cells.length === side ** 2 && isInRange ? cells : damaged(name);
}

/** @param {URLSearchParams} fields @param {string} name @param {number} side */
function setsIn(fields, name, side) {
  const sets = fields.get(name)?.split("-").map(valuesOf);
  /** @param {number[]} set */
  const rises = (set) =>
    set.every((symbol, index) => symbol > (set[index - 1] ?? 0) && symbol <= side);
  return sets && (sets.length === side ** 2 && sets.every(rises) ? sets : damaged(name));
}

/** @param {string} name @returns {never} */
function damaged(name) {
  throw new Error(`The address is damaged at “${name}”, so its puzzle was not opened.`);
}
