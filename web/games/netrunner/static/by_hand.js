// Keeps the set-up page's "Cards that need a hand" in step with the chosen decks and identities.

const box = /** @type {HTMLElement} */ (document.getElementById("by-hand"));
const form = /** @type {HTMLFormElement} */ (box.closest("form"));
let wanted = "";

async function refresh() {
  const fields = new FormData(form);
  box.hidden = fields.get("effects") !== "full";
  const names = ["corp_deck", "corp_identity", "runner_deck", "runner_identity"];
  const query = new URLSearchParams(names.map((name) => [name, String(fields.get(name) ?? "")])).toString();
  if (query === wanted) return;
  wanted = query;
  const reply = await fetch(`${box.dataset.address}?${query}`).catch(() => null);
  const html = reply?.ok ? await reply.text() : "<p>Reload this page to see them.</p>";
  if (query === wanted && box.lastElementChild) box.lastElementChild.innerHTML = html;
}

form.addEventListener("change", refresh);
refresh();
