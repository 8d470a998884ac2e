// Dresses what live.js brings: scales the stage, fits long names and times the card that pops up.
"use strict";

(() => {
  const RETRY_MS = 1000;
  const SMALLEST_FIT = 0.62;
  let cardTimer;
  let lastCard = {};

  function scale() {
    document.body.style.setProperty("--air-scale", Math.min(innerWidth / 1920, innerHeight / 1080));
  }

  function fit() {
    for (const line of document.querySelectorAll("[data-fit]")) {
      line.style.fontSize = "";
      line.classList.remove("overlong");
      if (line.scrollWidth <= line.clientWidth) continue;
      const share = (line.clientWidth - 2) / line.scrollWidth;
      const size = parseFloat(getComputedStyle(line).fontSize);
      line.style.fontSize = `${Math.floor(size * Math.max(share, SMALLEST_FIT))}px`;
      line.classList.toggle("overlong", share < SMALLEST_FIT);
    }
  }

  // When another kind of table is featured, its layout must not go on air before its styles.
  function waitForStyles() {
    live.hidden = [...live.querySelectorAll("link[rel=stylesheet]")].some((link) => link.sheet?.href !== link.href);
    fit();
  }

  // A card pops up when the count of cards shown rises. An undo lowers it, and takes the card down.
  // One that was shown before this page came to its table is old news.
  function popUp() {
    const before = lastCard;
    const card = document.getElementById("just-played")?.dataset;
    const table = document.getElementById("stage").dataset.table;
    const now = (lastCard = { table, count: Number(card?.count ?? 0), seconds: Number(card?.seconds) });
    if (JSON.stringify(now) === JSON.stringify(before)) return;
    const isNew = now.table === before.table && now.count > before.count;
    document.body.classList.toggle("card-is-up", now.seconds === 0 || isNew);
    clearTimeout(cardTimer);
    if (now.seconds) cardTimer = setTimeout(() => document.body.classList.remove("card-is-up"), now.seconds * 1000);
  }

  function loadAgain({ target }) {
    if (target.tagName === "LINK") setTimeout(() => target.replaceWith(target.cloneNode()), RETRY_MS);
  }

  addEventListener("resize", scale);
  document.addEventListener("updated", waitForStyles);
  document.addEventListener("updated", popUp);
  document.fonts.addEventListener("loadingdone", fit);
  live.addEventListener("load", waitForStyles, true);
  live.addEventListener("error", loadAgain, true);
  scale();
  fit();
  popUp();
})();
