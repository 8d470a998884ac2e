// Turns presses and keys into moves and menus, one after another. A key that is pressed ahead of
// the page waits for it, so that it means what the operator is about to see.

import { chosen, finder, stepTitle, stepVerb, suggest } from "./finder.js";
import { close, complain, field, menu, pointAt, show } from "./menu.js";

const LONGEST_WAIT_MS = 5000; // for a page that has lost its connection
const NO_ANSWER = "Tableside didn't answer. Check the log before you try again.";
const PRESSED = "[data-move], [data-menu], [data-title], [data-letter]";
const ARROWS = /** @type {Record<string, () => unknown>} */ ({
  ArrowUp: () => stepTitle(-1),
  ArrowDown: () => stepTitle(1),
  ArrowLeft: () => stepVerb(-1),
  ArrowRight: () => stepVerb(1),
});

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let menuAddress = "";

/** @param {() => unknown} job */
function inTurn(job) {
  waiting += 1;
  document.body.dataset.busy = "";
  queue = queue
    .then(job)
    .catch(() => complain(NO_ANSWER))
    .finally(() => {
      waiting -= 1;
      if (!waiting) delete document.body.dataset.busy;
    });
}

/** @param {number} event */
function drawn(event) {
  const isDrawn = () => Number(document.querySelector("[data-events]")?.getAttribute("data-events")) >= event;
  return new Promise((resolve) => {
    const done = new AbortController();
    done.signal.addEventListener("abort", resolve);
    document.addEventListener("updated", () => isDrawn() && done.abort(), { signal: done.signal });
    setTimeout(() => done.abort(), isDrawn() ? 0 : LONGEST_WAIT_MS);
  });
}

/** @param {string} address */
async function open(address) {
  const reply = await fetch(address, { headers: { Accept: "application/json" } });
  if (!reply.ok) return complain((await reply.json()).problems.join("\n"));
  menuAddress = address;
  show(await reply.text());
  suggest();
}

/**
 * @param {string} address
 * @param {BodyInit} body
 * @param {boolean} stays The menu is drawn again, for another press.
 */
async function send(address, body, stays = false) {
  const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
  const reply = await response.json();
  if (!response.ok) return complain(reply.problems.join("\n"));
  if (reply.dialog) return show(reply.dialog, true);
  if (stays && menu.open) await open(menuAddress);
  else close();
  await drawn(reply.event);
}

/**
 * @param {Element} element
 * @param {string} name
 */
function addressOf(element, name) {
  return element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";
}

/**
 * What a button does is read at once, since an update may give it another meaning.
 * @param {HTMLElement} button
 */
function meaningOf(button) {
  const { move, menu: asked, title } = button.dataset;
  const moves = addressOf(button, "moves");
  const [stays, isInMenu] = [Boolean(button.closest("[data-stay]")), menu.contains(button)];
  if (move) return () => send(moves, move, stays);
  if (title) {
    const body = new FormData(finder() ?? undefined);
    body.set("title", title);
    return () => send(moves, body);
  }
  const url = new URL(addressOf(button, "menus"), location.href);
  new URLSearchParams(asked).forEach((value, name) => url.searchParams.set(name, value));
  const box = (button.closest("[hidden]")?.parentElement ?? button).getBoundingClientRect();
  return () => {
    if (!isInMenu) pointAt(button.closest(".actions, .prompts") ? null : box);
    return open(url.href);
  };
}

async function submit() {
  const form = menu.querySelector("form");
  if (!form) return;
  if (form !== finder()) return form.reportValidity() && send(addressOf(form, "moves"), new FormData(form));
  const option = await chosen();
  if (option) await meaningOf(option)();
}

/** @param {string} letter */
function type(letter) {
  const input = field();
  if (!input) return;
  input.value = letter === "⌫" ? input.value.slice(0, -1) : input.value + letter;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {KeyboardEvent} event */
function keyName(event) {
  if ("/,.".includes(event.key)) return event.key;
  // Shift changes a digit's character, so digits go by their place on the keyboard.
  const key = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key.toUpperCase();
  return event.shiftKey ? `Shift+${key}` : key;
}

/** @param {KeyboardEvent} event */
function buttonFor(event) {
  // A digit is an item's only until a title has been begun.
  if (menu.open && field() && (field()?.value || field()?.name !== "title")) return null;
  const within = menu.open ? menu : document.querySelector("main");
  return /** @type {HTMLElement | null} */ (within?.querySelector(`[data-key="${CSS.escape(keyName(event))}"]`));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const button = buttonFor(event);
  if (button) return button.matches(PRESSED) ? meaningOf(button)() : button.click();
  if (!menu.open) return;
  if (event.key === "Escape") return close();
  if (event.key === "Enter") return submit();
  if (event.key in ARROWS) return finder() && ARROWS[event.key]();
  if (event.key === "Backspace" || event.key.length === 1) type(event.key === "Backspace" ? "⌫" : event.key);
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const isElsewhere = document.querySelector("#dialog[open]") || (!menu.open && target.closest("input, select, textarea"));
  if (isElsewhere || target.closest("select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (["Tab", "Shift"].includes(event.key) || /^F\d/.test(event.key)) return;
  const isInField = menu.open && target.matches("input");
  const isOurs = buttonFor(event) || (isInField && (event.key === "Enter" || (finder() && event.key in ARROWS)));
  if (!waiting && !isOurs) return;
  event.preventDefault();
  if (!event.repeat) inTurn(() => press(event));
});

document.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(PRESSED));
  if (button?.dataset.letter) return type(button.dataset.letter);
  // By a double tap's second half, the page may have put another button in this place.
  const repeats = button && "repeat" in button.dataset && (!menu.contains(button) || button.closest("[data-stay]"));
  if (button && (event.detail < 2 || repeats)) inTurn(meaningOf(button));
});

menu.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(submit);
});

// The keypad leaves the focus in the field that it types in.
menu.addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest(".keypad")) event.preventDefault();
});
