// The place in an explanation or a hint: a list where there is room, and a slider where there is not.

import { goToStep } from "../assist.js";
import { state } from "../store.js";
import { byId, enable, find, isOutdated } from "./dom.js";
import { ratingName } from "./words.js";

const list = find("#steps", HTMLSelectElement);
const scrubber = find("#scrubber", HTMLInputElement);

export function connectStepper() {
  list.addEventListener("input", () => goToStep(list.selectedIndex));
  scrubber.addEventListener("input", () => goToStep(scrubber.valueAsNumber));
}

export function drawStepper() {
  const { replay, step } = state;
  const steps = replay?.steps ?? [];
  const names = steps.map((each, index) => `${index + 1}. ${each.technique} (${ratingName(each)})`);
  if (replay) names.push("The end");
  if (isOutdated(list, names)) list.replaceChildren(...names.map((name) => new Option(name)));
  list.selectedIndex = step;
  Object.assign(scrubber, { max: steps.length, value: step, disabled: !replay });
  scrubber.ariaValueText = names[step];
  for (const id of ["first", "back", "hint-back"]) enable(byId(id), replay && step > 0);
  for (const id of ["next", "last"]) enable(byId(id), step < steps.length);
  drawHintButtons();
}

function drawHintButtons() {
  const { mode, replay, step } = state;
  const [buttons, steps] = [byId("hint-steps"), replay?.steps ?? []];
  buttons.hidden = !(replay && mode === "play");
  byId("hint-back").hidden = steps.length < 2;
  byId("hint-next").textContent = steps.at(step)?.places ? "Fill it in" : "Next";
}
