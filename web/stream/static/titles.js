// Offers cards' titles while one is being typed, in a field with `data-titles` and a list.

document.addEventListener("input", async (event) => {
  const field = event.target;
  if (!(field instanceof HTMLInputElement) || !field.dataset.titles) return;
  // Choosing from the list is no keystroke, and must leave the list as it is.
  if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") return;
  const typed = field.value;
  const reply = await fetch(`${field.dataset.titles}?card=${encodeURIComponent(typed)}`).catch(() => null);
  /** @type {string[]} */
  const titles = reply?.ok ? await reply.json() : [];
  if (field.value !== typed) return;
  // Browsers hide an option that lacks the typed text, as "Déjà" does for "deja", unless its label has it.
  const options = titles.map((title) => new Option(title.toLowerCase().includes(typed.toLowerCase()) ? "" : typed, title));
  field.list?.replaceChildren(...options);
});
