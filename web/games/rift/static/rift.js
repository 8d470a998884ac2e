// Counts the ticks of a pre-built deck.
"use strict";

function countTicks() {
  for (const part of document.querySelectorAll(".rift-builder [data-needs]")) {
    const ticked = part.querySelectorAll(":checked").length;
    const needs = Number(part.dataset.needs);
    part.querySelector("output").textContent = `${ticked} of ${needs}${ticked === needs ? " ✓" : ""}`;
  }
}

document.addEventListener("change", countTicks);
countTicks();
