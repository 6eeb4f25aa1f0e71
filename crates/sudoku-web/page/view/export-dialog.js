// Exporting the puzzle: as text, as a link, or as a PDF.

/** @import { Routes } from "../api.js" */
/** @import { Tone } from "../store.js" */
import { ask } from "../api.js";
import { encode } from "../model/address.js";
import { sideOf } from "../model/puzzle.js";
import { request } from "../requests.js";
import { state } from "../store.js";
import { byId, enable, find, onPress, onSubmit } from "./dom.js";

const preview = find("#export-text", HTMLTextAreaElement);

/** Fetched ahead, since a browser lets a page copy only in direct answer to a press. @type {Routes["write"][1] | undefined} */
let texts;

export function connectExportDialog() {
  onPress(byId("show-export"), open);
  onPress(byId("copy-grid"), () => copy(texts?.grid ?? ""));
  onPress(byId("copy-line"), () => copy(texts?.line ?? ""));
  onPress(byId("copy-link"), () => copy(new URL(encode(state), location.href).href));
  onSubmit(byId("pdf-form"), () => request("Making the PDF", download, fail));
}

function open() {
  showMessage("plain", "");
  showTexts(undefined);
  find("#export-dialog", HTMLDialogElement).showModal();
  const { puzzle } = state.game;
  request("Writing", async (signal) => showTexts(await ask("write", { puzzle }, signal)), fail);
}

/** @param {Routes["write"][1] | undefined} written */
function showTexts(written) {
  texts = written;
  preview.value = (texts?.grid ?? texts?.line ?? "").trimEnd();
  enable(byId("copy-grid"), texts?.grid);
  enable(byId("copy-line"), texts);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    showMessage("good", "Copied.");
  } catch {
    preview.value = text;
    preview.select();
    fail("The browser would not copy it. It is selected above, so copy it from there.");
  }
}

/** @param {AbortSignal} signal */
async function download(signal) {
  const { puzzle } = state.game;
  const solution = find("#pdf-solution", HTMLInputElement).checked;
  const paper = find("#pdf-paper", HTMLSelectElement).value;
  const href = URL.createObjectURL(await ask("pdf", { puzzle, solution, paper }, signal));
  const name = `sudoku-${sideOf(puzzle)}x${sideOf(puzzle)}.pdf`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  showMessage("good", "The PDF is ready.");
}

/** @param {Tone} tone @param {string} text */
function showMessage(tone, text) {
  Object.assign(byId("export-message"), { className: `message ${tone}`, textContent: text });
}

/** @param {string} text */
const fail = (text) => showMessage("bad", text);
