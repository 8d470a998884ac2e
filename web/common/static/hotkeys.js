// A key works the button, link or field that has it as `data-key`.
"use strict";

function keyName(event) {
  // Shift changes a digit's character, so digits go by their place on the keyboard.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (event.key === "/") return "/";
  const key = digit ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  return event.shiftKey ? `Shift+${key}` : key;
}

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, textarea")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(keyName(event))}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
