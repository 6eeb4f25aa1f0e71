// Starts the page. Commands change the state in `store.js`, and the views draw it.

import { followAddress } from "./bookmark.js";
import { startFeedback } from "./feedback.js";
import { listenToKeys } from "./keys.js";
import { events } from "./store.js";
import { drawBoard, rescueFocus } from "./view/board.js";
import { drawCard } from "./view/card.js";
import { connectControls, drawControls } from "./view/controls.js";
import { connectDrawBar, drawDrawBar } from "./view/draw-bar.js";
import { connectExportDialog, drawExportDialog } from "./view/export-dialog.js";
import { connectGenerateDialog } from "./view/generate-dialog.js";
import { drawKeypad } from "./view/keypad.js";
import { drawMarks } from "./view/marks.js";
import { connectOpenDialog } from "./view/open-dialog.js";
import { connectRulesDialog, drawRulesDialog } from "./view/rules-dialog.js";
import { connectStepper, drawStepper } from "./view/stepper.js";
import { connectTheme } from "./view/theme.js";

connectTheme();
connectControls();
connectDrawBar();
connectRulesDialog();
connectStepper();
connectGenerateDialog();
connectOpenDialog();
connectExportDialog();
listenToKeys();
const VIEWS = [
  drawBoard,
  drawMarks,
  drawKeypad,
  drawDrawBar,
  drawControls,
  drawCard,
  drawStepper,
  drawRulesDialog,
  drawExportDialog,
];
for (const draw of [...VIEWS, rescueFocus]) events.addEventListener("change", draw);
startFeedback();
followAddress();
