// The judge's pages by keyboard, and a count that was typed but not confirmed.
"use strict";

document.addEventListener("keydown", (event) => {
  if (event.target.id === "find" && event.key === "Enter" && event.target.value) {
    document.querySelector(".entrant-name:not([hidden]) + .entrant form")?.requestSubmit();
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const row = event.target.closest(".checklist li");
  if (!step || !(row || event.target === document.body)) return;
  const stops = [...document.querySelectorAll(".checklist button.title"), document.getElementById("save-and-next")];
  const next = stops[stops.indexOf(row?.querySelector(".title")) + step];
  next?.focus();
  if (next) event.preventDefault();
});

document.addEventListener("formdata", (event) => {
  if (event.target.id === "finish") event.formData.set("counted", document.getElementById("counted").value);
});
