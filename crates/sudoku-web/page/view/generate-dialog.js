// The dialog that generates a new puzzle.

import { ask } from "../api.js";
import { play } from "../editing.js";
import { GENERATING, request } from "../requests.js";
import { remark, state } from "../store.js";
import { byId, find, isOutdated, onPress, onSubmit } from "./dom.js";
import { RuleFields } from "./rule-fields.js";

export function connectGenerateDialog() {
  const dialog = find("#generate-dialog", HTMLDialogElement);
  const form = find("#generate-form", HTMLFormElement);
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
    const ticked = new FormData(form);
    const rules = Object.fromEntries(ticked.getAll("rule").map((name) => [name, true]));
    const drawn = { variants: ticked.getAll("variant").map(String), jigsaw: ticked.has("jigsaw") };
    const options = {
      ...fields.rules(),
      ...drawn,
      rules,
      difficulty,
      symmetry: chosen("symmetry"),
    };
    dialog.close();
    request(GENERATING, async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const { game } = state;
      const tell = () =>
        state.game !== game && remark("open", "The board changed, so no new puzzle was made.");
      signal.addEventListener("abort", tell);
      const { puzzle } = await ask("generate", { ...options, seed }, signal);
      signal.removeEventListener("abort", tell);
      play(puzzle);
    });
  });
}
