// Finds a card by a few letters of its title. The server ranks them, since it knows who may see what.

import { complain, menu } from "./menu.js";

let asked = 0;
/** @type {Promise<void>} */
let answered = Promise.resolve();

export function finder() {
  return /** @type {HTMLFormElement | null} */ (menu.querySelector(".finder"));
}

function options() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (menu.querySelectorAll("[data-title]"))];
}

/** @param {number} place */
function select(place) {
  options().forEach((option, other) => option.setAttribute("aria-selected", String(other === place)));
}

function selected() {
  return options().findIndex((option) => option.getAttribute("aria-selected") === "true");
}

/** @param {HTMLFormElement} form */
async function ask(form) {
  const mine = ++asked;
  const fields = new FormData(form);
  const url = new URL(form.closest("[data-titles]")?.getAttribute("data-titles") ?? "", location.href);
  for (const name of ["title", "verb", "slot"]) url.searchParams.set(name, String(fields.get(name) ?? ""));
  url.searchParams.set("whose", form.dataset.whose ?? "");
  const list = /** @type {HTMLElement} */ (form.querySelector("#titles"));
  list.setAttribute("aria-busy", "true");
  const reply = await fetch(url).catch(() => null);
  const html = reply?.ok ? await reply.text() : "";
  if (mine !== asked) return;
  list.innerHTML = html;
  list.removeAttribute("aria-busy");
  if (!reply?.ok) complain("Tableside didn't answer, so no title can be found.");
  // With nothing typed, a stray Enter must not play a card.
  select(String(fields.get("title")).trim() && !("tapsOnly" in form.dataset) ? 0 : -1);
}

export function suggest() {
  const form = finder();
  if (form) answered = ask(form);
}

/** The option that Enter means, once the last letter's titles have come. */
export async function chosen() {
  await answered;
  return options()[selected()];
}

/** @param {number} by */
export async function stepTitle(by) {
  await answered;
  select(Math.max(0, Math.min(selected() + by, options().length - 1)));
}

/** @param {number} by */
export function stepVerb(by) {
  const verbs = [.../** @type {NodeListOf<HTMLInputElement>} */ (menu.querySelectorAll("[name=verb]"))];
  const next = verbs.at((verbs.findIndex((verb) => verb.checked) + by) % verbs.length);
  if (next) next.checked = true;
  suggest();
}

menu.addEventListener("input", (event) => {
  if (!(event.target instanceof HTMLInputElement) || event.target.name === "paid") return;
  if (event.target.type === "radio") /** @type {HTMLElement} */ (menu.querySelector("[name=title]")).focus();
  suggest();
});
