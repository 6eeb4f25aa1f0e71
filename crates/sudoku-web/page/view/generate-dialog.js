// Ordering a new puzzle.

import { ask } from "../api.js";
import { play } from "../editing.js";
import { errand } from "../errands.js";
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
    const { box, diagonals } = state.sheet.puzzle;
    // The last order stays until the board's rules change, so that a refused one can be mended.
    if (isOutdated(form, [box, diagonals])) fields.show({ box, diagonals });
    dialog.showModal();
  });
  onSubmit(form, () => {
    const order = {
      ...fields.rules(),
      difficulty: chosen("grade") || undefined,
      symmetry: chosen("symmetry"),
    };
    dialog.close();
    errand("Generating", async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      play((await ask("generate", { ...order, seed }, signal)).puzzle);
    });
  });
}
