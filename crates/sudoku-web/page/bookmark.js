// Keeping the page's address and its board the same.

import { decode, encode } from "./model/address.js";
import { WELCOME } from "./model/examples.js";
import { freshSheet } from "./model/sheet.js";
import { edit, events, remark, show, state, update } from "./store.js";

/** Browsers ignore or refuse a flood of new addresses, such as dragging through the steps would make. */
const STEP_DELAY = 300;

export function followAddress() {
  openFirstBoard();
  addEventListener("hashchange", () =>
    openAddress(({ sheet, mode, step }) => {
      edit(sheet, mode);
      update({ step });
    }),
  );
  events.addEventListener("board", save);

  let [savedStep, timer] = [state.step, 0];
  events.addEventListener("change", () => {
    if (state.step === savedStep) return;
    savedStep = state.step;
    clearTimeout(timer);
    timer = setTimeout(save, STEP_DELAY);
  });
}

const save = () => history.replaceState(null, "", encode(state));

function openFirstBoard() {
  if (!location.hash) return show(freshSheet(WELCOME.puzzle), "play");
  show(state.sheet, state.mode);
  openAddress(({ sheet, mode, step }) => show(sheet, mode, step));
}

/**
 * A damaged address stays until the next edit, so that it can be mended.
 * @param {(bookmark: ReturnType<typeof decode>) => void} open
 */
function openAddress(open) {
  try {
    open(decode(location.hash));
  } catch (error) {
    remark("bad", /** @type {Error} */ (error).message);
  }
}
