// @ts-check
// Keeps a form's record of what it was drawn with true while its page stays open: see web/pages/edits.py.
"use strict";

const DRAWN = "drawn.";
const UNKNOWN = "null"; // the server then takes the field as it is sent

/** @param {ParentNode} part @returns {HTMLInputElement[]} */
function drawnRecords(part) {
  return [...part.querySelectorAll("input")].filter((input) => input.name.startsWith(DRAWN));
}

/** What the field would send now, in the form of its record. @param {HTMLInputElement} record */
function heldNow(record) {
  return JSON.stringify(new FormData(record.form ?? undefined).getAll(record.name.slice(DRAWN.length)));
}

/** @param {HTMLInputElement} record */
function isEdited(record) {
  return heldNow(record) !== JSON.stringify(JSON.parse(record.value));
}

/**
 * Call it once a form's fields have been read for sending, so that changing one back counts as a change.
 * @param {HTMLFormElement} form
 * @returns {() => void} To call when they have been saved.
 */
function sendingEdits(form) {
  const sent = new Map(drawnRecords(form).filter(isEdited).map((record) => [record, heldNow(record)]));
  for (const record of sent.keys()) record.value = UNKNOWN;
  return () => sent.forEach((value, record) => (record.value = value));
}

/**
 * In a part that live updates leave alone, fields that nobody has touched still show what is stored.
 * @param {Element} kept @param {Element} fresh
 */
function refreshUnedited(kept, fresh) {
  const stored = new Map(drawnRecords(fresh).map((record) => [record.name, record.value]));
  for (const record of drawnRecords(kept)) {
    const value = stored.get(record.name);
    if (!value || value === record.value || isEdited(record)) continue;
    const values = JSON.parse(value);
    /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
    const fields = kept.querySelectorAll(`[name="${record.name.slice(DRAWN.length)}"]`);
    for (const field of fields) {
      if (field instanceof HTMLSelectElement) field.innerHTML = fresh.querySelector(`[name="${field.name}"]`)?.innerHTML ?? field.innerHTML;
      else if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
      else field.value = values[0];
    }
    record.value = heldNow(record);
  }
}

// For forms.js and live.js.
Object.assign(window, { sendingEdits, refreshUnedited });
