// Drawing the board, and naming its cells for screen readers.

/** @import { Puzzle } from "../model/puzzle.js" */
/** @import { Look, Note } from "./looks.js" */
import { boxOf, diagonalsAt, hasBoxes, placeOf, range, sideOf, spell } from "../model/puzzle.js";
import { state, update } from "../store.js";
import { byId, element, find, isOutdated } from "./dom.js";
import { cellLooks } from "./looks.js";

/** @type {Record<Note, string>} */
const NOTES = {
  clash: "clashes",
  wrong: "wrong",
  redundant: "redundant",
  varies: "still varies",
  undecided: "not known whether it varies",
  involved: "part of this step",
  placed: "placed by this step",
};

const board = byId("board");

/** @type {HTMLElement[]} */
let cells = [];

export const focusSelectedCell = () => cells[state.selected].focus();

export const revealSelectedCell = () => cells[state.selected].scrollIntoView({ block: "nearest" });

/** A control that has just been hidden would take the focus with it. */
export function rescueFocus() {
  if (document.activeElement?.closest("[hidden]")) focusSelectedCell();
}

export function drawBoard() {
  const { puzzle } = state.game;
  const hadFocus = board.contains(document.activeElement);
  if (isOutdated(board, [puzzle.box, puzzle.diagonals, puzzle.regions, puzzle.symbols])) {
    buildCells(puzzle);
    drawLines(puzzle);
  }
  cellLooks(state).forEach(
    (look, cell) => isOutdated(cells[cell], look) && drawCell(puzzle, cell, look),
  );
  if (hadFocus && document.activeElement !== cells[state.selected]) focusSelectedCell();
}

/** @param {Puzzle} puzzle */
const marksAcross = (puzzle) => Math.ceil(Math.sqrt(sideOf(puzzle)));

/** @param {Puzzle} puzzle */
function buildCells(puzzle) {
  const side = sideOf(puzzle);
  cells = range(side * side).map((cell) => {
    const made = Object.assign(element("div", ""), { role: "gridcell" });
    for (const event of ["focus", "click"])
      made.addEventListener(event, () => update({ selected: cell }));
    return made;
  });
  const rows = range(side).map((row) =>
    element("div", "", ...cells.slice(row * side, (row + 1) * side)),
  );
  board.replaceChildren(...rows.map((row) => Object.assign(row, { role: "row" })));
  board.ariaLabel = `${side} by ${side} board`;
  for (const id of ["row-numbers", "column-numbers"]) {
    byId(id).replaceChildren(
      ...range(side, 1).map((number) => element("span", "", String(number))),
    );
  }
  byId("frame").style.setProperty("--side", String(side));
  byId("frame").style.setProperty("--marks-across", String(marksAcross(puzzle)));
}

/** @param {Puzzle} puzzle */
function drawLines(puzzle) {
  const side = sideOf(puzzle);
  /** @param {number} cell @param {number} other */
  const areApart = (cell, other) =>
    hasBoxes(puzzle) && boxOf(puzzle, cell) !== boxOf(puzzle, other);
  const borders = range(side * side).map((cell) => {
    const [y, x] = placeOf(puzzle, cell);
    return (
      (x && areApart(cell, cell - 1) ? `M${x} ${y}v1` : "") +
      (y && areApart(cell, cell - side) ? `M${x} ${y}h1` : "")
    );
  });
  const paths = {
    "cell-lines": range(side)
      .map((line) => `M${line} 0V${side}M0 ${line}H${side}`)
      .join(""),
    "box-lines": `M0 0H${side}V${side}H0Z${borders.join("")}`,
    "diagonal-lines": puzzle.diagonals ? `M0 0L${side} ${side}M${side} 0L0 ${side}` : "",
  };
  find("#lines", SVGElement).setAttribute("viewBox", `0 0 ${side} ${side}`);
  for (const [id, path] of Object.entries(paths))
    find(`#${id}`, SVGElement).setAttribute("d", path);
}

/** @param {Puzzle} puzzle @param {number} cell @param {Look} look */
function drawCell(puzzle, cell, look) {
  const target = cells[cell];
  const [isSelected, isMarked] = [
    look.shades.includes("selected"),
    !look.symbol && look.marks.length > 0,
  ];
  target.className = ["cell", ...look.shades, ...look.notes, ...(isMarked ? ["marked"] : [])].join(
    " ",
  );
  target.tabIndex = isSelected ? 0 : -1;
  target.ariaSelected = String(isSelected);
  target.ariaLabel = label(puzzle, cell, look);
  target.replaceChildren(
    isMarked ? marks(puzzle, look) : look.symbol ? spell(puzzle, look.symbol) : "",
  );
}

/** @param {Puzzle} puzzle @param {Look} look */
function marks(puzzle, look) {
  const across = marksAcross(puzzle);
  const spans = look.marks.map((symbol) => {
    const role = look.removed.includes(symbol)
      ? "removed"
      : look.premises.includes(symbol)
        ? "premise"
        : "";
    const span = element("span", role, spell(puzzle, symbol));
    span.style.gridArea = `${Math.ceil(symbol / across)} / ${((symbol - 1) % across) + 1}`;
    return span;
  });
  return element("div", "marks", ...spans.flatMap((span) => [span, " "]));
}

/** @param {Puzzle} puzzle @param {number} cell @param {Look} look */
function label(puzzle, cell, look) {
  const [row, column] = placeOf(puzzle, cell);
  /** @param {string} name @param {number[]} symbols */
  const group = (name, symbols) =>
    symbols.length && `${name} ${symbols.map((symbol) => spell(puzzle, symbol)).join(" ")}`;
  const contents = look.symbol
    ? [group(look.shades.includes("given") ? "clue" : "entry", [look.symbol])]
    : [
        "blank",
        group(look.marksAre, look.marks),
        group("step uses", look.premises),
        group("step removes", look.removed),
      ];
  const place = [
    `Row ${row + 1}, column ${column + 1}`,
    puzzle.regions && `region ${puzzle.regions[cell]}`,
    diagonalsAt(puzzle, cell).includes(true) && "on a diagonal",
  ];
  return [...place, ...contents, ...look.notes.map((note) => NOTES[note])]
    .filter(Boolean)
    .join(", ");
}
