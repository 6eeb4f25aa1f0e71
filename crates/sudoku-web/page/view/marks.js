// Drawing over the board, in cells: the marks of the rules, the units of a step, and a drawing so far.

/** @import { Point, Shape } from "../api.js" */
/** @import { Puzzle } from "../model/puzzle.js" */
import { placeOf, sideOf } from "../model/puzzle.js";
import { state } from "../store.js";
import { byId, find, isOutdated, svgElement } from "./dom.js";

/** A long chain passes through so many units that their outlines would show nothing. */
const MOST_OUTLINES = 4;

const [under, over, units, draft] = ["under-grid", "over-grid", "step-units", "draft"].map((id) =>
  find(`#${id}`, SVGElement),
);

export function drawMarks() {
  const { game, ruleMarks, replay, step, picked } = state;
  const side = sideOf(game.puzzle);
  if (isOutdated(under, [ruleMarks, side])) {
    under.replaceChildren(...(ruleMarks?.under ?? []).map(elementOf));
    over.replaceChildren(...(ruleMarks?.over ?? []).map(elementOf));
    const [before, after] = ruleMarks?.margins ?? [0, 0];
    const frame = byId("frame");
    frame.classList.toggle("has-outside-clues", before + after > 0);
    frame.classList.toggle("has-corner-text", Boolean(ruleMarks?.has_corner_text));
    frame.style.setProperty("--before", `${(100 * before) / (before + side + after)}%`);
    frame.style.setProperty("--after", `${(100 * after) / (before + side + after)}%`);
  }
  const named = replay?.steps.at(step)?.units ?? [];
  const outlined = named.length <= MOST_OUTLINES ? named : [];
  units.setAttribute("d", outlined.map((cells) => outline(game.puzzle, cells)).join(""));
  const centres = picked
    .map((cell) => placeOf(game.puzzle, cell))
    .map(([y, x]) => ({ x: x + 0.5, y: y + 0.5 }));
  draft.setAttribute("points", state.tool?.hasSum ? "" : pointsOf(centres));
}

/** The edges between these cells and all others. @param {Puzzle} puzzle @param {number[]} cells */
export function outline(puzzle, cells) {
  const side = sideOf(puzzle);
  /** @param {number} y @param {number} x */
  const lacks = (y, x) => x < 0 || x >= side || !cells.includes(y * side + x);
  const edges = cells
    .map((cell) => placeOf(puzzle, cell))
    .flatMap(([y, x]) => [
      lacks(y - 1, x) && `M${x} ${y}h1`,
      lacks(y + 1, x) && `M${x} ${y + 1}h1`,
      lacks(y, x - 1) && `M${x} ${y}v1`,
      lacks(y, x + 1) && `M${x + 1} ${y}v1`,
    ]);
  return edges.filter(Boolean).join("");
}

/** @param {Point[]} points */
const pointsOf = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

/** Text is scaled down from a usual size, since browsers have a least size for fonts. @param {Shape} shape */
function elementOf(shape) {
  const colour = `var(--mark-${shape.colour})`;
  switch (shape.shape) {
    case "rects": {
      const rects = shape.rects.map(
        ({ left, top, width, height }) => `M${left} ${top}h${width}v${height}h${-width}Z`,
      );
      return svgElement("path", { d: rects.join(""), fill: colour });
    }
    case "disc":
      return svgElement("circle", {
        cx: shape.at.x,
        cy: shape.at.y,
        r: shape.radius,
        fill: colour,
      });
    case "path":
      return svgElement("polyline", {
        points: pointsOf(shape.points),
        stroke: colour,
        "stroke-width": shape.width,
        "stroke-dasharray": shape.dashes?.join(" ") ?? "none",
      });
    case "text": {
      const transform = `translate(${shape.at.x} ${shape.at.y}) scale(${shape.size / 20})`;
      const look = { transform, "font-size": 21, "text-anchor": shape.anchor, fill: colour };
      return svgElement("text", look, shape.text);
    }
  }
}
