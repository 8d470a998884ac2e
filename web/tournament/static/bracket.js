// A bracket is wider than a phone, so it is scrolled to its latest game whenever that changes.
"use strict";

(() => {
  let shown = "";

  function showLatestGame() {
    const pane = document.querySelector(".bracket-window");
    const game = pane?.querySelector("li.latest");
    if (!pane || !(game instanceof HTMLElement) || game.id === shown) return;
    shown = game.id;
    pane.scrollLeft = game.offsetLeft - (pane.clientWidth - game.offsetWidth) / 2;
  }

  document.addEventListener("updated", showLatestGame);
  addEventListener("load", showLatestGame);
})();
