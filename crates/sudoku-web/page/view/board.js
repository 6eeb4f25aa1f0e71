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
  for (const [cell, look] of cellLooks(state).entries()) {
    if (isOutdated(cells[cell], look)) drawCell(puzzle, cell, look);
  }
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
    byId(id).replaceChildren(...range(side, 1).map((number) => element("span", "", `${number}`)));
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
  let borders = `M0 0H${side}V${side}H0Z`;
  for (const cell of range(side * side)) {
    const [y, x] = placeOf(puzzle, cell);
    if (x && areApart(cell, cell - 1)) borders += `M${x} ${y}v1`;
    if (y && areApart(cell, cell - side)) borders += `M${x} ${y}h1`;
  }
  const grid = range(side).map((line) => `M${line} 0V${side}M0 ${line}H${side}`);
  const diagonals = puzzle.diagonals ? `M0 0L${side} ${side}M${side} 0L0 ${side}` : "";
  find("#lines", SVGElement).setAttribute("viewBox", `0 0 ${side} ${side}`);
  find("#cell-lines", SVGElement).setAttribute("d", grid.join(""));
  find("#box-lines", SVGElement).setAttribute("d", borders);
  find("#diagonal-lines", SVGElement).setAttribute("d", diagonals);
}

/** @param {Puzzle} puzzle @param {number} cell @param {Look} look */
function drawCell(puzzle, cell, look) {
  const target = cells[cell];
  const isSelected = look.shades.includes("selected");
  const isMarked = !look.symbol && look.marks.length > 0;
  target.className = ["cell", ...look.shades, ...look.notes].join(" ");
  target.classList.toggle("marked", isMarked);
  target.tabIndex = isSelected ? 0 : -1;
  target.ariaSelected = String(isSelected);
  target.ariaLabel = label(puzzle, cell, look);
  if (isMarked) target.replaceChildren(marks(puzzle, look));
  else target.replaceChildren(look.symbol ? spell(puzzle, look.symbol) : "");
}

/** @param {Puzzle} puzzle @param {Look} look */
function marks(puzzle, look) {
  const across = marksAcross(puzzle);
  const spans = look.marks.map((symbol) => {
    const span = element("span", "", spell(puzzle, symbol));
    if (look.removed.includes(symbol)) span.className = "removed";
    else if (look.premises.includes(symbol)) span.className = "premise";
    span.style.gridArea = `${Math.ceil(symbol / across)} / ${((symbol - 1) % across) + 1}`;
    return span;
  });
  return element("div", "marks", ...spans.flatMap((span) => [span, " "]));
}

/** @param {Puzzle} puzzle @param {number} cell @param {Look} look */
function label(puzzle, cell, look) {
  const [row, column] = placeOf(puzzle, cell);
  const parts = [`Row ${row + 1}, column ${column + 1}`];
  /** @param {string} name @param {number[]} symbols */
  const addGroup = (name, symbols) => {
    const spelled = symbols.map((symbol) => spell(puzzle, symbol));
    if (spelled.length) parts.push(`${name} ${spelled.join(" ")}`);
  };
  if (puzzle.regions) parts.push(`region ${puzzle.regions[cell]}`);
  if (diagonalsAt(puzzle, cell).includes(true)) parts.push("on a diagonal");
  if (look.symbol) {
    addGroup(look.shades.includes("given") ? "clue" : "entry", [look.symbol]);
  } else {
    parts.push("blank");
    addGroup(look.marksAre, look.marks);
    addGroup("step uses", look.premises);
    addGroup("step removes", look.removed);
  }
  return [...parts, ...look.notes.map((note) => NOTES[note])].join(", ");
}
