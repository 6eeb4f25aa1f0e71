// Drawing the board, and naming its cells for screen readers.

/** @import { Puzzle } from "../model/puzzle.js" */
/** @import { Look, Note } from "./looks.js" */
import { constraintsAt } from "../model/constraints.js";
import { boxOf, hasBoxes, isOnDiagonal, placeOf, range, sideOf, spell } from "../model/puzzle.js";
import { state, update } from "../store.js";
import { byId, element, find, isOutdated } from "./dom.js";
import { cellLooks } from "./looks.js";
import { outline } from "./marks.js";

/** @type {Record<Note, string>} */
const NOTES = {
  clash: "clashes",
  wrong: "wrong",
  redundant: "redundant",
  varies: "still varies",
  undecided: "not known whether it varies",
  involved: "part of this step",
  placed: "placed by this step",
  picked: "picked",
};

const board = byId("board");

/** @type {HTMLElement[]} */
let cells = [];

export const focusSelectedCell = () => cells[state.selected].focus();

/** A control that has just been hidden would take the focus with it. */
export function rescueFocus() {
  if (document.activeElement?.closest("[hidden]")) focusSelectedCell();
}

export function drawBoard() {
  const { puzzle } = state.game;
  const hadFocus = board.contains(document.activeElement);
  if (isOutdated(board, sideOf(puzzle))) buildCells(puzzle);
  if (isOutdated(byId("paper"), [puzzle.box, puzzle.regions])) drawLines(puzzle);
  for (const [cell, look] of cellLooks(state).entries()) {
    const name = label(puzzle, cell, look);
    if (isOutdated(cells[cell], [look, name])) drawCell(puzzle, cell, look, name);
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
  const all = range(side * side);
  const boxes = range(hasBoxes(puzzle) ? side : 0, 1).map((box) =>
    all.filter((cell) => boxOf(puzzle, cell) === box),
  );
  const borders = [all, ...boxes].map((own) => outline(puzzle, own)).join("");
  const grid = range(side).map((line) => `M${line} 0V${side}M0 ${line}H${side}`);
  find("#lines", SVGElement).setAttribute("viewBox", `0 0 ${side} ${side}`);
  find("#cell-lines", SVGElement).setAttribute("d", grid.join(""));
  find("#box-lines", SVGElement).setAttribute("d", borders);
}

/** @param {Puzzle} puzzle @param {number} cell @param {Look} look @param {string} name */
function drawCell(puzzle, cell, look, name) {
  const target = cells[cell];
  const isSelected = look.shades.includes("selected");
  const isMarked = !look.symbol && look.marks.length > 0;
  target.className = ["cell", ...look.shades, ...look.notes].join(" ");
  target.classList.toggle("marked", isMarked);
  target.tabIndex = isSelected ? 0 : -1;
  target.ariaSelected = String(isSelected);
  target.ariaLabel = name;
  if (isMarked) target.replaceChildren(marks(puzzle, look));
  else
    target.replaceChildren(
      element("span", "symbol", look.symbol ? spell(puzzle, look.symbol) : ""),
    );
}

/** @param {Puzzle} puzzle @param {Look} look */
function marks(puzzle, look) {
  const across = marksAcross(puzzle);
  const spans = look.marks.map((symbol) => {
    const span = element("span", "", spell(puzzle, symbol));
    if (look.removed.includes(symbol)) span.className = "removed";
    else if (look.denied.includes(symbol)) span.className = "denied";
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
  if (isOnDiagonal(puzzle, cell)) parts.push("on a diagonal");
  for (const { rule, value, cells: own } of constraintsAt(puzzle, cell))
    parts.push(
      [String(rule).replaceAll("_", " "), value, own && `on ${own}`]
        .filter((part) => part !== undefined)
        .join(" "),
    );
  if (look.symbol) {
    addGroup(look.shades.includes("given") ? "clue" : state.peek ? "solution" : "entry", [
      look.symbol,
    ]);
  } else {
    parts.push("blank");
    addGroup(look.marksAre, look.marks);
    addGroup("step uses", look.premises);
    addGroup("step finds false", look.denied);
    addGroup("step removes", look.removed);
  }
  return [...parts, ...look.notes.map((note) => NOTES[note])].join(", ");
}
