// One key settles a doubt: it presses the control that names it in aria-keyshortcuts.

/** @param {KeyboardEvent} event */
function press(event) {
  const focused = document.activeElement;
  if (event.key === "Escape" && focused instanceof HTMLElement) focused.blur();
  const isOwnKey = focused?.matches(event.key === "Enter" ? "input, button, a" : "input");
  // A key that is held down would settle doubts that nobody has seen.
  if (isOwnKey || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.select();
  else control.click();
}

addEventListener("keydown", press);
