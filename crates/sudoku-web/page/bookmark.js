// Keeping the page's address and its board the same.

import { decode, encode } from "./model/address.js";
import { WELCOME } from "./model/examples.js";
import { newGame } from "./model/game.js";
import { edit, events, remark, show, state, update } from "./store.js";

/** Browsers ignore or refuse a flood of new addresses, such as dragging through the steps would make. */
const DELAY = 300;

/** @type {ReturnType<typeof decode>} */
const START = { game: newGame(WELCOME), mode: "play", step: 0 };

let timer = 0;

export function followAddress() {
  if (location.hash) show(state.game, state.mode);
  openAddress(({ game, mode, step }) => show(game, mode, step));
  addEventListener("hashchange", () =>
    openAddress(({ game, mode, step }) => {
      edit(game, mode);
      update({ step });
    }),
  );
  events.addEventListener("board", save);

  let savedStep = state.step;
  events.addEventListener("change", () => {
    if (state.step === savedStep) return;
    savedStep = state.step;
    saveSoon();
  });
}

function save() {
  const address = new URL(encode(state), location.href).href;
  try {
    if (location.href !== address) history.replaceState(null, "", address);
  } finally {
    if (location.href !== address) saveSoon();
  }
}

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(save, DELAY);
}

/**
 * A damaged address stays until the next edit, so that it can be corrected.
 * @param {(bookmark: ReturnType<typeof decode>) => void} open
 */
function openAddress(open) {
  try {
    open(location.hash ? decode(location.hash) : START);
  } catch (error) {
    remark("bad", /** @type {Error} */ (error).message);
  }
}
