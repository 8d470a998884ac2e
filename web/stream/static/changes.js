// Says for a moment why a number changed. The server lists the latest changes, and this finds the new ones.
"use strict";

(() => {
  const UP_MS = 4000;
  const MOST_AT_ONCE = 3; // in one row

  /** @typedef {{ id: string, count: number, place: string, note: HTMLElement, timer?: number }} Change */
  /** @type {Change[]} Those that are up, and those that wait for room. */
  let due = [];
  let last = read();

  function read() {
    const notes = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#changes > *"));
    /** @type {Change[]} */
    const changes = [...notes].map((note) => ({
      id: note.dataset.change ?? "",
      count: Number(note.dataset.count),
      place: note.dataset.place ?? "",
      note: /** @type {HTMLElement} */ (note.cloneNode(true)),
    }));
    const stage = document.getElementById("stage");
    return { table: stage?.dataset.table, changes, total: changes.at(-1)?.count ?? 0 };
  }

  /** @param {Change} change */
  function takeDown(change) {
    clearTimeout(change.timer);
    change.note.remove();
    due = due.filter((other) => other !== change);
  }

  function putUp() {
    for (const change of due.filter((one) => one.timer === undefined)) {
      const place = document.getElementById(change.place);
      if (!place?.offsetParent) {
        takeDown(change); // its number is switched off
      } else if ((place.parentElement?.querySelectorAll("[data-change]").length ?? 0) < MOST_AT_ONCE) {
        place.append(change.note);
        change.timer = setTimeout(() => {
          takeDown(change);
          putUp();
        }, UP_MS);
      }
    }
    for (const row of document.querySelectorAll(".air-changes")) {
      row.classList.toggle("in-use", row.querySelector("[data-change]") !== null);
    }
  }

  // A late answer adds a change among older ones. An undo takes one away, and lets an old one back into the list.
  function update() {
    const before = last;
    last = read();
    const isSameTable = last.table === before.table;
    const listed = new Set(isSameTable ? last.changes.map((change) => change.id) : []);
    const known = new Set(before.changes.map((change) => change.id));
    due.filter((change) => !listed.has(change.id)).forEach(takeDown);
    // A correction can rename later changes, so no more are new than the total has grown by.
    const added = isSameTable ? Math.max(0, last.total - before.total) : 0;
    due.push(...last.changes.filter((change) => !known.has(change.id)).slice(0, added));
    putUp();
  }

  document.addEventListener("updated", update);
})();
