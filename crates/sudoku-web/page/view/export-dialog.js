// Exporting the puzzle: as text, as a link, or as a PDF.

/** @import { Texts } from "../api.js" */
/** @import { Tone } from "../store.js" */
import { ask } from "../api.js";
import { encode } from "../model/address.js";
import { newGame } from "../model/game.js";
import { sideOf } from "../model/puzzle.js";
import { GENERATING, request } from "../requests.js";
import { state } from "../store.js";
import { byId, enable, find, isOutdated, onPress, onSubmit } from "./dom.js";

const dialog = find("#export-dialog", HTMLDialogElement);
const preview = find("#export-text", HTMLTextAreaElement);

/** Fetched ahead, since a browser lets a page copy only in direct answer to a press. @type {Record<string, string | null | undefined>} */
let texts = {};

const isGenerating = () => state.waitingFor.includes(GENERATING);

export function connectExportDialog() {
  onPress(byId("show-export"), () => {
    isOutdated(dialog, null);
    dialog.showModal();
    drawExportDialog();
  });
  for (const form of ["grid", "line", "fpuzzles", "link"])
    onPress(byId(`copy-${form}`), () => copy(texts[form] ?? ""));
  onSubmit(byId("pdf-form"), () => isGenerating() || request("Making the PDF", download, fail));
}

/** While a new puzzle is on its way, the old one is not what is wanted. */
export function drawExportDialog() {
  const { puzzle } = state.game;
  if (!dialog.open || !isOutdated(dialog, [puzzle, isGenerating()])) return;
  showMessage("plain", isGenerating() ? "Waiting for the new puzzle…" : "");
  showTexts(undefined);
  if (!isGenerating())
    request("Writing", async (signal) => showTexts(await ask("write", { puzzle }, signal)), fail);
}

/** A grid or a plain line would leave special rules out. @param {Texts | undefined} written */
function showTexts(written) {
  // Create does not show the entries, and they may be the answer.
  const game = state.mode === "create" ? newGame(state.game.puzzle) : state.game;
  const link = isGenerating() ? null : new URL(encode({ ...state, game }), location.href).href;
  texts = { grid: written?.grid, line: written?.line, fpuzzles: written?.fpuzzles, link };
  if (written?.has_rules) {
    Object.assign(texts, { grid: null, line: written.iss });
    showMessage("plain", "A grid cannot hold these rules. The line is ISS text, which keeps them.");
  }
  preview.value = (texts.grid ?? texts.line ?? "").trimEnd();
  preview.wrap = texts.grid ? "off" : "soft";
  for (const [form, text] of Object.entries(texts)) enable(byId(`copy-${form}`), text);
  enable(byId("download"), link);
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
