// The fields for a board's size, box shape and diagonals.

/** @import { Rules } from "../model/puzzle.js" */
import { SIDES, boxesFor, sideOf } from "../model/puzzle.js";
import { find } from "./dom.js";
import { sizeName } from "./words.js";

export class RuleFields {
  /** @param {Element} form @param {(rules: Rules) => void} [onChange] */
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

  /** @param {Rules & { regions?: number[] }} rules */
  show(rules) {
    /** @param {Rules["box"]} box */
    const name = (box) => (rules.regions ? "Jigsaw" : box.includes(1) ? "None" : box.join(" × "));
    const usual = rules.regions ? [] : boxesFor(sideOf(rules));
    const boxes = usual.some(([rows]) => rows === rules.box[0]) ? usual : [...usual, rules.box];
    this.side.value = String(sideOf(rules));
    this.box.replaceChildren(...boxes.map((box) => new Option(name(box), box.join("x"))));
    this.box.value = rules.box.join("x");
    this.diagonals.checked = rules.diagonals;
  }

  /** @returns {Rules} */
  rules() {
    const [rows, columns] = this.box.value.split("x").map(Number);
    return { box: [rows, columns], diagonals: this.diagonals.checked };
  }
}
