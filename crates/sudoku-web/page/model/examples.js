// The bundled puzzles, all made by `xdoku generate`.

/** @import { Puzzle } from "./puzzle.js" */
import { STANDARD_SYMBOLS, boxesFor } from "./puzzle.js";

const LINES = {
  Tiny: "4....14....1..3.",
  Small: "5....1.2.......6.43.6.......4.1....2",
  Easy: "871..65....2......5..8...72.176.54.....4.8.....81.395.42...7..6......7....63..845",
  Medium: "871..6.....2.....45..8....2..76.54.....4.8.....81.39..4....7..61.....7.....3..845",
  Hard: ".6...3....1827......59.87...23.....54.1...6.85.....14...46.23......8956....1...9.",
  Diabolical: "....81.6.2..........7..2..4.3..2..59.19...34.42..5..7.6..5..7..........8.9.26....",
  Diagonal: ".8....5......5.1.9...74.......1....77.......62....4.......25...9.5.6......6....9.",
  Large:
    "..94..5.........423.5.B.536..A..4..796....2A.4...C4.7....3..1.A.3.B....." +
    ".....8.5.B.3..5....7.1C...C.63....A57..3..9..25C.A.1.58B.........4..1A..",
  Giant:
    ".A.G..F8.2.......9.....B41G....D4D.B6C.....A.2.8832FA.G...E.4..." +
    "..F....6E..3A.....8.G...76.23D......9...AD5.6...2.....DC.B9.EG.." +
    "..61.34.58.....7...7.B9E...G......38F.A5...6.E.....48..2F....A.." +
    "...E.9...3.485BA3.1.7.....B9G.D2F....AE4C.....6.......6.8A..9.C.",
};

/** @param {string} line @param {boolean} diagonals @returns {Puzzle} */
function puzzleOf(line, diagonals) {
  const cells = [...line].map((character) => STANDARD_SYMBOLS.indexOf(character) + 1);
  return { box: boxesFor(Math.sqrt(line.length))[0], diagonals, cells };
}

export const EXAMPLES = Object.entries(LINES).map(([name, line]) => ({
  name,
  puzzle: puzzleOf(line, name === "Diagonal"),
}));

export const WELCOME = puzzleOf(LINES.Medium, false);
