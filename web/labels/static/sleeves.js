// Naming sleeves one after another: type-ahead for the card, and the next sleeve's number.
"use strict";

{
  const sleeveForm = (event) => event.target.closest("form[data-choices]");

  document.addEventListener("input", async (event) => {
    const form = sleeveForm(event);
    const field = event.target;
    // Choosing from the list is no keystroke, and must leave the list as it is.
    if (!form || field.name !== "card" || !event.inputType || event.inputType === "insertReplacementText") return;
    const typed = field.value;
    const url = new URL(form.dataset.choices, location.href);
    url.searchParams.set("typed", typed);
    const reply = await fetch(url).catch(() => null);
    const choices = reply?.ok ? await reply.json() : [];
    if (field.value !== typed) return;
    // Browsers hide an option that lacks the typed text, as "Déjà" does for "deja", unless its label has it.
    const option = (text) => new Option(text.toLowerCase().includes(typed.toLowerCase()) ? "" : typed, text);
    field.list.replaceChildren(...choices.map(option));
  });

  // The form is reset once a sleeve has been named.
  document.addEventListener("reset", (event) => {
    const form = sleeveForm(event);
    if (!form) return;
    event.preventDefault();
    const { sleeve, card } = form.elements;
    sleeve.value = /^\d{1,4}$/.test(sleeve.value.trim()) ? Number(sleeve.value) + 1 : "";
    card.value = "";
    card.list.replaceChildren();
    (sleeve.value ? card : sleeve).focus();
  });
}
