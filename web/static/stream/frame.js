// Keeps an overlay in step with the server. Whatever happens, it shows no error and keeps trying.
"use strict";

(() => {
  const RETRY_MS = 1000;
  const SMALLEST_FIT = 0.62;
  const live = document.querySelector("main");

  function scale() {
    document.body.style.setProperty("--air-scale", Math.min(innerWidth / 1920, innerHeight / 1080));
  }

  function fit() {
    for (const line of document.querySelectorAll("[data-fit]")) {
      line.style.fontSize = "";
      if (line.scrollWidth <= line.clientWidth) continue;
      const share = Math.max(SMALLEST_FIT, (line.clientWidth - 2) / line.scrollWidth);
      line.style.fontSize = `${Math.floor(parseFloat(getComputedStyle(line).fontSize) * share)}px`;
    }
  }

  function connect() {
    const stream = new EventSource(`/live?page=${encodeURIComponent(location.pathname + location.search)}`);
    stream.onmessage = (message) => {
      Idiomorph.morph(live, message.data, { morphStyle: "innerHTML" });
      live.dataset.live = "connected";
      document.dispatchEvent(new Event("updated"));
    };
    stream.onerror = () => {
      stream.close();
      setTimeout(connect, RETRY_MS);
    };
  }

  addEventListener("resize", scale);
  document.addEventListener("updated", fit);
  document.fonts.addEventListener("loadingdone", fit);
  scale();
  fit();
  connect();
})();
