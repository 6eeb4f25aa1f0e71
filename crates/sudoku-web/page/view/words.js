// Numbers and lists in words.

/** @import { Rules } from "../model/puzzle.js" */
import { cellName } from "../model/puzzle.js";

const MAX_LISTED = 6;

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export function listed(items) {
  const rest = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** @param {Rules} rules @param {number[]} cells */
export const cellNames = (rules, cells) => listed(cells.map((cell) => cellName(rules, cell)));

/** @param {{ rating: number, lower_bound: boolean }} rated */
export const ratingName = (rated) => rated.rating.toFixed(1) + (rated.lower_bound ? "+" : "");

/** @param {number} side */
export const sizeName = (side) => `${side} × ${side}`;
