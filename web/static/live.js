// Keeps the page's <main> in step with the server.
"use strict";

const live = document.querySelector("main[data-live]");
const offline = document.getElementById("offline");
const RETRY_MS = 2000;
let stream;

const keepWhatPeopleTouched = {
  beforeNodeMorphed: (old, fresh) => !(old.id && old.id === fresh.id && "keep" in old.dataset),
  beforeNodeRemoved: (node) => !node.classList?.contains("problems"),
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
};

function connect() {
  stream?.close();
  // Browsers allow six connections to a server, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(`/live?page=${encodeURIComponent(location.pathname + location.search)}`);
  stream.onmessage = (message) => {
    offline.hidden = true;
    Idiomorph.morph(live, message.data, { morphStyle: "innerHTML", callbacks: keepWhatPeopleTouched });
    live.dataset.live = "connected";
    document.dispatchEvent(new Event("updated"));
  };
  stream.onerror = async () => {
    stream.close();
    const page = await fetch(location.href).catch(() => null);
    // Refused, as when a seat's link was replaced: what is on show must go.
    if (page && page.status >= 400 && page.status < 500) return location.reload();
    offline.hidden = Boolean(page);
    setTimeout(connect, page ? RETRY_MS / 4 : RETRY_MS);
  };
}

if (live) {
  connect();
  document.addEventListener("visibilitychange", connect);
}
