// Keeps the page's <main> in step with the server.
"use strict";

const live = document.querySelector("main[data-live]");
const RETRY_MS = 1000;
// The server sends a beat every second. A Wi-Fi drop or a closed lid ends no connection: it only goes quiet.
const SILENCE_MS = 3000;
const PROBE_MS = 2500;
const TOO_MANY_REQUESTS = 429; // says nothing of who may see the page
// An error page may be live too, and must not reload for ever.
let mayShowTheRefusal = performance.getEntriesByType("navigation")[0]?.type === "reload";
let stream;
let watchdog;
let attempt = 0; // rises with each connection, so that a late probe doesn't start a second one

// Idiomorph would use this, and Chromium's tab crashes when it moves a focused <input list>.
delete Element.prototype.moveBefore;

const keepWhatPeopleTouched = {
  beforeNodeMorphed: (old, fresh) => {
    const isKept = old.id && old.id === fresh.id && "keep" in old.dataset;
    if (isKept) window.refreshUnedited?.(old, fresh); // an overlay has no forms, nor their script
    return !isKept;
  },
  beforeNodeRemoved: (node) => !node.classList?.contains("problems"),
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
};

function showOffline(isOffline) {
  document.getElementById("offline")?.toggleAttribute("hidden", !isOffline);
}

function watch(milliseconds, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, milliseconds);
}

function connect() {
  attempt += 1;
  stream?.close();
  clearTimeout(watchdog);
  // Browsers allow six connections to a server, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(`/live?beat=1&page=${encodeURIComponent(location.pathname + location.search)}`);
  watch(SILENCE_MS, recover);
  stream.addEventListener("beat", () => watch(SILENCE_MS, recover));
  stream.onerror = recover;
  stream.onmessage = (message) => {
    mayShowTheRefusal = false;
    showOffline(false);
    Idiomorph.morph(live, message.data, { morphStyle: "innerHTML", callbacks: keepWhatPeopleTouched });
    live.dataset.live = "connected";
    watch(SILENCE_MS, recover);
    document.dispatchEvent(new Event("updated"));
  };
}

async function recover() {
  const mine = attempt;
  const impatience = new AbortController();
  stream.close();
  live.dataset.live = "lost";
  watch(PROBE_MS, () => impatience.abort());
  const page = await fetch(location.href, { method: "HEAD", signal: impatience.signal }).catch(() => null);
  if (mine !== attempt) return;
  const isRefused = page?.status >= 400 && page.status < 500 && page.status !== TOO_MANY_REQUESTS;
  // Refused, as when a seat's link was replaced: what is on show must go. But no error page goes on air.
  if (isRefused && !mayShowTheRefusal && !("onAir" in live.dataset)) return location.reload();
  showOffline(!page?.ok && !isRefused);
  watch(page?.ok ? RETRY_MS / 4 : impatience.signal.aborted ? 0 : RETRY_MS, connect);
}

// An update runs no scripts, and the scanner may arrive with one.
function loadScanner() {
  if (document.getElementById("scanner")) import("/static/phones/scanner.js").catch(() => showOffline(true));
}

loadScanner();
if (live) {
  connect();
  document.addEventListener("visibilitychange", connect);
  document.addEventListener("updated", loadScanner);
  document.addEventListener("readdressed", connect); // the page now has other arguments
  addEventListener("online", connect);
}
