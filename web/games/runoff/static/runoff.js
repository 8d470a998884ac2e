"use strict";

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.addEventListener("click", () => {
    for (const box of button.closest("details").querySelectorAll("input")) box.checked = true;
  });
}
