"use strict";

// The page redraws between the halves of a double tap, so the second would land on whatever came
// next: often the button that turns another card of the hand faceup.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("[data-post]:not([data-repeat])")) event.stopPropagation();
  },
  { capture: true },
);

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.addEventListener("click", () => {
    for (const box of button.closest("details").querySelectorAll("input")) box.checked = true;
  });
}
