// Ticks the faces that clock.html draws, by the server's time: the viewer's own may be wrong.
"use strict";

(() => {
  const TICK_MS = 200;
  const SYNC_MS = 30000;
  const RETRY_MS = 2000;
  const LAST_MINUTES_SECONDS = 300;
  const NOTES = { paused: "Paused", over: "Time" };
  let serverMsAtLoad = null;
  let nextSync;

  async function sync() {
    clearTimeout(nextSync);
    let wait = SYNC_MS;
    try {
      const asked = performance.now();
      const { now } = await (await fetch("/clock")).json();
      const answered = performance.now();
      // A slow answer says little about when it was written, so ask again soon.
      if (answered - asked > RETRY_MS) wait = RETRY_MS;
      if (wait === SYNC_MS || serverMsAtLoad === null) serverMsAtLoad = now * 1000 - (asked + answered) / 2;
    } catch {
      wait = RETRY_MS;
    }
    clearTimeout(nextSync);
    nextSync = setTimeout(sync, wait);
    tick();
  }

  function stateOf(face, left) {
    if ("paused" in face.dataset) return "paused";
    if (!face.dataset.ends) return "ready";
    return left <= 0 ? "over" : left <= LAST_MINUTES_SECONDS ? "last-minutes" : "running";
  }

  function write(node, text) {
    if (node.textContent !== text) node.textContent = text;
  }

  function tick() {
    for (const face of document.querySelectorAll(".clock")) {
      const { ends } = face.dataset;
      if (ends && serverMsAtLoad === null) continue;
      const left = Math.ceil(ends ? ends - (serverMsAtLoad + performance.now()) / 1000 : face.dataset.left);
      const shown = Math.max(left, 0);
      const state = stateOf(face, left);
      if (face.dataset.state !== state) face.dataset.state = state;
      write(face.querySelector(".clock-digits"), `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`);
      write(face.querySelector(".clock-note"), NOTES[state] ?? "");
    }
  }

  setInterval(tick, TICK_MS);
  document.addEventListener("updated", tick);
  // performance.now() may stand still while a phone sleeps.
  document.addEventListener("visibilitychange", () => document.hidden || sync());
  tick();
  sync();
})();
