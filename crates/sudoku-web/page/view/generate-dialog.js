// The dialog that generates a new puzzle.

import { ask } from "../api.js";
import { play } from "../editing.js";
import { request } from "../requests.js";
import { state } from "../store.js";
import { byId, find, isOutdated, onPress, onSubmit } from "./dom.js";
import { RuleFields } from "./rule-fields.js";

export function connectGenerateDialog() {
  const dialog = find("#generate-dialog", HTMLDialogElement);
  const form = byId("generate-form");
  const fields = new RuleFields(form);
  /** @param {string} name */
  const chosen = (name) => find(`[name=${name}]`, HTMLSelectElement, form).value;

  onPress(byId("show-generate"), () => {
    const { box, diagonals } = state.game.puzzle;
    // The fields keep their values until the board's rules change, so a refusal can be corrected.
    if (isOutdated(form, [box, diagonals])) fields.show({ box, diagonals });
    dialog.showModal();
  });
  onSubmit(form, () => {
    const difficulty = chosen("grade") || undefined;
    const options = { ...fields.rules(), difficulty, symmetry: chosen("symmetry") };
    dialog.close();
    request("Generating", async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      play((await ask("generate", { ...options, seed }, signal)).puzzle);
    });
  });
}
