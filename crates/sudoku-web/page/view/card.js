// Drawing the card beside the board: the report, the latest remark, and what is being waited for.

/** @import { Fact, Report } from "./report.js" */
import { state } from "../store.js";
import { byId, element, icon, isOutdated } from "./dom.js";
import { report } from "./report.js";

/** A wait is shown only once it has lasted this many milliseconds. */
const PROGRESS_DELAY = 300;

const [card, status, remark, progress] = ["card", "status", "remark", "progress"].map(byId);

/** @type {number | undefined} */
let waiting;

export function drawCard() {
  const content = report(state);
  if (isOutdated(status, content)) {
    status.replaceChildren(...paragraphs(content));
    status.scrollTop = 0;
  }
  if (isOutdated(remark, state.remark)) {
    if (state.remark) remark.replaceChildren(element("p", state.remark.tone, state.remark.text));
    else remark.replaceChildren();
  }
  byId("retry").hidden = !state.retry;
  drawProgress();
}

function drawProgress() {
  const label = state.waitingFor.at(-1);
  card.dataset.waiting = String(Boolean(label));
  if (label) {
    byId("progress-label").textContent = `${label}…`;
    waiting ??= setTimeout(() => (progress.hidden = false), PROGRESS_DELAY);
  } else {
    clearTimeout(waiting);
    waiting = undefined;
    progress.hidden = true;
  }
}

/** @param {Report} content */
function paragraphs({ tone, icon: name, title, subtitle, reason, facts, advice, rules }) {
  const heading = element("div", "", element("h2", "", title), element("p", "", subtitle));
  return [
    element("div", `headline ${tone}`, element("span", "badge", icon(name)), heading),
    ...(reason ? [element("p", "reason", reason)] : []),
    ...(facts ? [element("dl", "", ...facts.map(row))] : []),
    ...(advice ? [element("p", "", advice)] : []),
    ...(rules?.length ? [element("ul", "", ...rules.map((rule) => element("li", "", rule)))] : []),
  ];
}

/** @param {Fact} fact */
function row({ name, value, swatch }) {
  const key = swatch ? [element("span", `swatch ${swatch}`)] : [];
  return element("div", "", element("dt", "", ...key, name), element("dd", "", value));
}
