// @ts-check
// Sorts the tables of web/common/sortable.py by their headings, and enlarges their cards.

/** @typedef {{ column: number, order: string }} Sorting */

const RANKED = 0;
const TOO_FEW = 1;
const BLANK = 2;
const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @type {Map<string, Sorting>} By the table's id. */
const chosen = new Map(history.state?.sorting);

/** @param {HTMLTableRowElement} row @param {number} column */
function keyOf(row, column) {
  const cell = row.cells[column];
  const text = cell.textContent ?? "";
  const group = text === "" ? BLANK : cell.classList.contains("too-few") ? TOO_FEW : RANKED;
  return { row, text, group, number: Number(cell.dataset.number), place: Number(row.dataset.place) };
}

/** @param {HTMLTableElement} table @param {Sorting} sorting */
function sort(table, { column, order }) {
  const headings = [...table.rows[0].cells];
  if (!headings[column]) return;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", order);
  const direction = order === "ascending" ? 1 : -1;
  const keys = [...table.tBodies[0].rows].map((row) => keyOf(row, column));
  keys.sort((one, other) => {
    if (one.group !== RANKED || other.group !== RANKED) return one.group - other.group || one.place - other.place;
    const difference = one.number - other.number;
    const compared = Number.isNaN(difference) ? alphabet.compare(one.text, other.text) : difference;
    return direction * compared || one.place - other.place;
  });
  table.tBodies[0].append(...keys.map((key) => key.row));
  fetchTheRest(table.id);
}

// A live update brings the rows in the server's order.
function sortAsChosen() {
  for (const [id, sorting] of chosen) {
    const table = document.getElementById(id);
    if (table instanceof HTMLTableElement) sort(table, sorting);
  }
}

/** A table that shows only its first rows needs the rest, to be sorted or searched. @param {string} id */
function fetchTheRest(id) {
  const link = document.getElementById(`all-of-${id}`);
  const address = new URL(location.href);
  if (!(link instanceof HTMLAnchorElement) || address.searchParams.getAll("all").includes(id)) return;
  address.searchParams.append("all", id);
  history.replaceState(history.state, "", address);
  if (document.querySelector("main[data-live]")) document.dispatchEvent(new Event("readdressed"));
  else replaceRows(id, link).catch(() => location.reload());
}

/** For a page that no stream keeps up to date. @param {string} id @param {HTMLAnchorElement} link */
async function replaceRows(id, link) {
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  const rows = page.querySelector(`#${id} tbody`);
  if (!rows) throw new Error("The table is gone.");
  document.querySelector(`#${id} tbody`)?.replaceWith(rows);
  link.parentElement?.remove();
  document.dispatchEvent(new Event("updated"));
}

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} heading */
function sortBy(table, heading) {
  const present = heading.getAttribute("aria-sort");
  const reversed = present === "ascending" ? "descending" : "ascending";
  const sorting = { column: heading.cellIndex, order: present ? reversed : (heading.dataset.first ?? reversed) };
  chosen.set(table.id, sorting);
  history.replaceState({ sorting: [...chosen] }, ""); // for a reload, and the Back button
  sort(table, sorting);
  table.parentElement?.scrollTo({ top: 0 });
}

/** @param {HTMLImageElement} image */
function enlarge(image) {
  const dialog = document.getElementById("dialog");
  if (!(dialog instanceof HTMLDialogElement)) return;
  const title = image.parentElement?.textContent ?? "";
  dialog.firstElementChild?.replaceChildren(Object.assign(new Image(), { src: image.src, alt: title, className: "enlarged" }));
  dialog.setAttribute("aria-label", title);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  if (target.matches("[data-rest]")) {
    event.preventDefault();
    fetchTheRest(target.id.slice("all-of-".length));
  }
  const table = target.closest("table.sortable");
  if (!(table instanceof HTMLTableElement)) return;
  const heading = target.closest("th");
  if (heading) sortBy(table, heading);
  else if (target instanceof HTMLImageElement) enlarge(target);
});
document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.id.startsWith("find-in-")) fetchTheRest(target.id.slice("find-in-".length));
});
document.addEventListener("updated", sortAsChosen);
sortAsChosen();
