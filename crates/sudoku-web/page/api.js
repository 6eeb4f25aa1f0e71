// The server's routes. Cells are numbered from 0 in reading order, and symbols from 1.

/** @import { Puzzle, Rules } from "./model/puzzle.js" */

/** @typedef {[cell: number, symbol: number]} Placement */

/**
 * @typedef {object} Solved
 * @property {"unique" | "multiple" | "unsolvable" | "invalid"} verdict
 * @property {number} count
 * @property {boolean} capped
 * @property {number[] | null} solution
 * @property {{ cells: number[], description: string }[]} clashes
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {number} rating
 * @property {boolean} lower_bound
 * @property {string} reason
 * @property {number[]} cells
 * @property {Placement[]} candidates
 * @property {Placement | null} places
 * @property {Placement[]} removes
 */

/** @typedef {{ possible: number[][], undecided: number[][], clue: Placement | null }} Prospects */
/** @typedef {{ rating: number, lower_bound: boolean, grade: string, technique: string | null }} Rating */
/** @typedef {{ candidates: number[][], steps: Step[], complete: boolean }} Explanation */

/**
 * Each route's fields and its reply.
 * @typedef {object} Routes
 * @property {[{ text: string }, { puzzle: Puzzle & { rules?: object }, has_rules: boolean, warnings: string[] }]} read
 * @property {[{ puzzle: Puzzle }, { line: string, grid: string | null }]} write
 * @property {[{ puzzle: Puzzle, limit?: number }, Solved]} solve
 * @property {[{ puzzle: Puzzle }, Prospects]} prospects
 * @property {[{ puzzle: Puzzle }, Rating]} rate
 * @property {[{ puzzle: Puzzle }, { cells: number[] }]} redundant
 * @property {[{ puzzle: Puzzle, hint?: boolean }, Explanation]} explain
 * @property {[Rules & { difficulty?: string, symmetry: string, seed: number }, { puzzle: Puzzle }]} generate
 * @property {[{ puzzle: Puzzle, solution: boolean, paper: string }, Blob]} pdf
 */

/**
 * Never gives a reply once the signal is aborted, even one that has already arrived.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, fields, signal) {
  const response = await fetch(`/api/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    signal,
  }).catch(() => {
    throw new Error("The server did not answer. Is xdoku serve still running?");
  });
  const reply = await (route === "pdf" && response.ok ? response.blob() : response.json());
  signal.throwIfAborted();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}
