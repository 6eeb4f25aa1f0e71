// The fields for a board's size, box shape and diagonals.

/** @import { Rules } from "../model/puzzle.js" */
import { SIDES, boxesFor, sideOf } from "../model/puzzle.js";
import { find } from "./dom.js";
import { sizeName } from "./words.js";

/** @typedef {Rules & { regions?: number[] }} Division */

const JIGSAW = "Jigsaw";

export class RuleFields {
  /** The rules that were last shown. @type {Division} */
  shown = { box: [3, 3], diagonals: false };

  /** @param {Element} form @param {(rules: Division) => void} [onChange] */
  constructor(form, onChange) {
    this.side = find("[name=side]", HTMLSelectElement, form);
    this.box = find("[name=box]", HTMLSelectElement, form);
    this.diagonals = find("[name=diagonals]", HTMLInputElement, form);
    this.side.append(...SIDES.map((side) => new Option(sizeName(side), String(side))));
    this.side.addEventListener("change", () => {
      this.show({ box: boxesFor(Number(this.side.value))[0], diagonals: this.diagonals.checked });
    });
    form.addEventListener("change", () => onChange?.(this.rules()));
  }

  /** @param {Division} rules */
  show(rules) {
    const usual = boxesFor(sideOf(rules));
    const boxes = usual.some(([rows]) => rows === rules.box[0]) ? usual : [...usual, rules.box];
    const options = boxes.map(
      (box) => new Option(box.includes(1) ? "None" : box.join(" × "), box.join("x")),
    );
    this.shown = rules;
    this.side.value = String(sideOf(rules));
    this.box.replaceChildren(...options, ...(rules.regions ? [new Option(JIGSAW)] : []));
    this.box.value = rules.regions ? JIGSAW : rules.box.join("x");
    this.diagonals.checked = rules.diagonals;
  }

  /** @returns {Division} */
  rules() {
    const diagonals = this.diagonals.checked;
    if (this.box.value === JIGSAW)
      return { box: this.shown.box, diagonals, regions: this.shown.regions };
    const [rows, columns] = this.box.value.split("x").map(Number);
    return { box: [rows, columns], diagonals };
  }
}
