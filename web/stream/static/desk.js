// The operator's keys. They press the buttons that name them, unless something is being typed.
"use strict";

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:is([type=search], [type=text], :not([type])):not([readonly])");
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || dialog.open) return;
  if (typing && event.key !== "Escape") return;
  for (const button of document.querySelectorAll("[data-desk-key]")) {
    if (button.dataset.deskKey.toLowerCase() !== event.key.toLowerCase()) continue;
    event.preventDefault();
    button.click();
  }
});

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-select]")) event.target.select();
  // Or the next press of the blanking key would be typed into the search.
  if (event.target.matches("#public-cards button")) event.target.focus();
});
