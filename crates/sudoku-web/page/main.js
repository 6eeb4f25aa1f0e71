// Starts the page. Commands change the state in `store.js`, and the views draw it.

import { followAddress } from "./bookmark.js";
import { startFeedback } from "./feedback.js";
import { listenToKeys } from "./keys.js";
import { events } from "./store.js";
import { drawBoard, rescueFocus } from "./view/board.js";
import { drawCard } from "./view/card.js";
import { connectControls, drawControls } from "./view/controls.js";
import { connectExportDialog } from "./view/export-dialog.js";
import { connectGenerateDialog } from "./view/generate-dialog.js";
import { drawKeypad } from "./view/keypad.js";
import { connectOpenDialog } from "./view/open-dialog.js";
import { connectStepper, drawStepper } from "./view/stepper.js";
import { connectTheme } from "./view/theme.js";

connectTheme();
connectControls();
connectStepper();
connectGenerateDialog();
connectOpenDialog();
connectExportDialog();
listenToKeys();
for (const draw of [drawBoard, drawKeypad, drawControls, drawCard, drawStepper, rescueFocus]) {
  events.addEventListener("change", draw);
}
startFeedback();
followAddress();
