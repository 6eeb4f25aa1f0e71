// Light or dark: as the system has it, until the user chooses otherwise.

import { byId, onPress } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

const isDark = () => (dataset.theme ? dataset.theme === "dark" : systemIsDark.matches);

export function connectTheme() {
  const button = byId("theme");
  const draw = () => (button.ariaPressed = String(isDark()));
  withStorage((storage) => (dataset.theme = storage.getItem("theme") ?? ""));
  draw();
  systemIsDark.addEventListener("change", draw);
  onPress(button, () => {
    const theme = isDark() ? "light" : "dark";
    dataset.theme = theme;
    withStorage((storage) => storage.setItem("theme", theme));
    draw();
  });
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Where the browser blocks storage, the choice lasts until the page is closed.
  }
}
