// A button for each symbol. While a puzzle has several solutions, it offers only those that keep one.

import { write } from "../editing.js";
import { range, sideOf, spell, symbolsOf } from "../model/puzzle.js";
import { state } from "../store.js";
import { byId, element, enable, isOutdated, onPress } from "./dom.js";

const LABEL_ENDINGS = { offered: "", unchecked: ", not checked", withheld: ", not on offer here" };

const keypad = byId("keypad");

export function drawKeypad() {
  const { puzzle } = state.game;
  if (isOutdated(keypad, symbolsOf(puzzle))) buildKeys();
  keypad.classList.toggle("pencilling", state.mode === "play" && state.pencil);
  [...keypad.children].forEach((key, index) => {
    const offer = offerOf(index + 1);
    key.className = offer;
    key.ariaLabel = spell(puzzle, index + 1) + LABEL_ENDINGS[offer];
    enable(key, offer !== "withheld");
  });
}

function buildKeys() {
  const { puzzle } = state.game;
  const side = sideOf(puzzle);
  const keys = range(side, 1).map((symbol) => {
    const key = element("button", "", spell(puzzle, symbol));
    onPress(key, () => write(symbol));
    return key;
  });
  keypad.replaceChildren(...keys);
  const inStrip = side <= 9 ? side : Math.ceil(side / 2);
  const inBlock = side <= 12 ? Math.ceil(Math.sqrt(side)) : inStrip;
  keypad.style.setProperty("--keys-in-strip", String(inStrip));
  keypad.style.setProperty("--keys-in-block", String(inBlock));
}

/** @param {number} symbol */
function offerOf(symbol) {
  const { mode, selected } = state;
  const { solving, prospects } = state.findings;
  if (mode !== "create" || (solving && solving.verdict !== "multiple")) return "offered";
  if (!prospects || prospects.undecided[selected].includes(symbol)) return "unchecked";
  return prospects.possible[selected].includes(symbol) ? "offered" : "withheld";
}
