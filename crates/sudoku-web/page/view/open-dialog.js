// Opening a puzzle from text, or one of the examples.

import { openText, play } from "../editing.js";
import { EXAMPLES } from "../model/examples.js";
import { sideOf } from "../model/puzzle.js";
import { request } from "../requests.js";
import { byId, element, find, onPress, onSubmit } from "./dom.js";
import { sizeName } from "./words.js";

export function connectOpenDialog() {
  const dialog = find("#open-dialog", HTMLDialogElement);
  const text = find("#open-text", HTMLTextAreaElement);
  const message = byId("open-message");

  onPress(byId("show-open"), () => {
    message.textContent = "";
    dialog.showModal();
    text.select();
  });
  /** @param {AbortSignal} signal */
  const read = (signal) => openText(text.value, signal).then(() => dialog.close());
  onSubmit(byId("open-form"), () => request("Reading", read, (why) => (message.textContent = why)));
  for (const { name, puzzle } of EXAMPLES) {
    const button = element("button", "", name, " ", element("small", "", sizeName(sideOf(puzzle))));
    onPress(button, () => {
      dialog.close();
      play(puzzle);
    });
    byId("examples").append(button);
  }
}
