// Light or dark: as the device says, until the student chooses the other.

import { store } from "../progress/store.js";
import { fill, icon } from "./dom.js";

/** @param {HTMLElement} control */
export function startTheme(control) {
  const device = matchMedia("(prefers-color-scheme: dark)");
  function isDark() {
    const { dark } = store.read("theme");
    return typeof dark === "boolean" ? dark : device.matches;
  }
  function apply() {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    control.setAttribute("aria-pressed", String(isDark()));
    fill(control, icon(isDark() ? "sun" : "moon"));
  }
  control.addEventListener("click", () => {
    store.write("theme", isDark() === device.matches ? { dark: !device.matches } : {});
    apply();
  });
  device.addEventListener("change", apply);
  apply();
}
