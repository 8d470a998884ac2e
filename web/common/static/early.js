// A page shows before its scripts have loaded. A tap in that moment would do nothing, or skip its
// "are you sure?", so it waits here and is made again once they have.
"use strict";

{
  /** @type {Map<EventTarget, () => void>} */
  const taps = new Map(); // one for each button, however often an impatient finger presses it
  /** @type {Event[]} */
  const edits = [];
  const loading = new AbortController();
  const options = { capture: true, signal: loading.signal };

  /** @type {(event: Event, target: EventTarget, again: () => void) => void} */
  const hold = (event, target, again) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    taps.set(target, again);
  };

  addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      if (button) hold(event, button, () => button.click());
    },
    options,
  );
  addEventListener(
    "submit",
    (event) => {
      const form = event.target;
      if (form instanceof HTMLFormElement) hold(event, form, () => form.requestSubmit());
    },
    options,
  );
  for (const type of ["input", "change"]) {
    addEventListener(
      type,
      (event) => {
        event.stopImmediatePropagation();
        edits.push(event);
      },
      options,
    );
  }

  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const { target, type } of edits) target?.dispatchEvent(new Event(type, { bubbles: true }));
    for (const again of taps.values()) again();
  });
}
