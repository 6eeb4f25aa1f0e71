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
 * @property {Placement[]} denied
 * @property {number[][]} units
 * @property {Placement | null} places
 * @property {Placement[]} removes
 */

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {{ colour: string } & (
 *   | { shape: "rects", rects: { left: number, top: number, width: number, height: number }[] }
 *   | { shape: "disc", at: Point, radius: number }
 *   | { shape: "path", points: Point[], width: number, dashes: number[] | null }
 *   | { shape: "text", text: string, at: Point, size: number, anchor: string }
 * )} Shape
 */

/**
 * @typedef {object} RuleMarks
 * @property {Shape[]} under
 * @property {Shape[]} over
 * @property {[before: number, after: number]} margins
 * @property {boolean} has_corner_text
 * @property {string[]} sentences
 * @property {number[][]} units
 */

/** @typedef {{ line: string, grid: string | null, has_rules: boolean, iss: string | null, fpuzzles: string | null }} Texts */
/** @typedef {{ possible: number[][], undecided: number[][], clue: Placement | null }} Prospects */
/** @typedef {{ rating: number, lower_bound: boolean, grade: string, technique: string | null }} Rating */
/** @typedef {{ candidates: number[][], steps: Step[], complete: boolean }} Explanation */

/**
 * Each route's fields and its reply.
 * @typedef {object} Routes
 * @property {[{ text: string }, { puzzle: Puzzle, has_rules: boolean, warnings: string[] }]} read
 * @property {[{ puzzle: Puzzle }, Texts]} write
 * @property {[{ puzzle: Puzzle }, RuleMarks]} marks
 * @property {[{ puzzle: Puzzle, limit?: number }, Solved]} solve
 * @property {[{ puzzle: Puzzle }, Prospects]} prospects
 * @property {[{ puzzle: Puzzle }, Rating]} rate
 * @property {[{ puzzle: Puzzle }, { cells: number[] }]} redundant
 * @property {[{ puzzle: Puzzle, hint?: boolean }, Explanation]} explain
 * @property {[Rules & { difficulty?: string, symmetry: string, rules: object, variants: string[], jigsaw: boolean, seed: number }, { puzzle: Puzzle }]} generate
 * @property {[{ puzzle: Puzzle, solution: boolean, paper: string }, Blob]} pdf
 */

/**
 * Never gives a reply once the signal is aborted, even one that has already arrived. An error's
 * cause is the server's code for it.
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
  if (!response.ok) throw new Error(reply.message, { cause: reply.error });
  return reply;
}

/** Whether the server's techniques do not know one of the puzzle's rules. @param {unknown} error */
export const isUnsupported = (error) => error instanceof Error && error.cause === "unsupported";
