// Requests to the server. Each is about the board that was showing when it began, so a change of
// board aborts them all, and no late reply can touch the new one.

import { update } from "./store.js";

/** @typedef {(signal: AbortSignal) => Promise<void>} Work */

/** @type {Map<string, { controller: AbortController, again: () => void }>} */
const running = new Map();

/**
 * Starts a request, in place of any with the same label.
 * @param {string} label What the page says while it waits.
 * @param {Work} work
 * @param {(message: string) => void} [onFailure] By default the message is shown in the card.
 */
export async function request(label, work, onFailure) {
  const controller = new AbortController();
  const again = () => request(label, work, onFailure);
  running.get(label)?.controller.abort();
  running.set(label, { controller, again });
  update({ waitingFor: [...running.keys()] });
  try {
    await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return;
    const text = error instanceof Error ? error.message : String(error);
    if (onFailure) onFailure(text);
    else update({ remark: { tone: "bad", text }, retry: again });
  } finally {
    if (!controller.signal.aborted) running.delete(label);
    update({ waitingFor: [...running.keys()] });
  }
}

/** The label of an order for a new puzzle, which is about no board and so outlasts a change of mode. */
export const GENERATING = "Generating";

/** Closing the connection is what stops the search on the server. @param {string} [spared] */
export function abortRequests(spared) {
  for (const [label, { controller }] of running) {
    if (label !== spared && running.delete(label)) controller.abort();
  }
}

export function cancelRequests() {
  const cancelled = [...running.values()];
  if (!cancelled.length) return;
  abortRequests();
  const retry = () => cancelled.forEach(({ again }) => again());
  update({ waitingFor: [], remark: { tone: "plain", text: "Cancelled." }, retry });
}
