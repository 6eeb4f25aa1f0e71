// Adding to a puzzle's rules and taking from them. What the rules mean is the server's business.

/** @import { Constraint, MoreRules, Puzzle } from "./puzzle.js" */
import { cellName } from "./puzzle.js";

/** @param {Puzzle} puzzle */
export const constraintsOf = (puzzle) => puzzle.rules?.constraints ?? [];

/** @param {Puzzle} puzzle @param {number} cell */
export const constraintsAt = (puzzle, cell) =>
  constraintsOf(puzzle).filter(({ cells, groups }) =>
    [cells, groups].flat().join(" ").split(" ").includes(cellName(puzzle, cell)),
  );

/** A rule that is off is left out, so that equal puzzles have equal addresses. @param {Puzzle} puzzle @param {MoreRules} changes @returns {Puzzle} */
export function withMoreRules(puzzle, changes) {
  const all = Object.entries({ ...puzzle.rules, ...changes });
  const on = all.filter(([, value]) => (Array.isArray(value) ? value.length : value));
  return { ...puzzle, rules: on.length ? Object.fromEntries(on) : undefined };
}

/** @param {Puzzle} puzzle @param {Constraint[]} added @param {(constraint: Constraint) => boolean} isReplaced */
export function withConstraints(puzzle, added, isReplaced) {
  const kept = constraintsOf(puzzle).filter((constraint) => !isReplaced(constraint));
  return withMoreRules(puzzle, { constraints: [...kept, ...added] });
}
