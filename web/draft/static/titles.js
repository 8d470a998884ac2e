// @ts-check
// A type-ahead field that adds each title chosen in it to its form's list of cards.

/** @param {EventTarget | null} field */
function addTitle(field) {
  if (!(field instanceof HTMLInputElement) || !field.dataset.addsTo || !field.value.trim()) return;
  const list = field.form?.elements.namedItem(field.dataset.addsTo);
  if (!(list instanceof HTMLTextAreaElement)) return;
  list.value = `${list.value.trim()}\n${field.value.trim()}`.trim();
  list.scrollTop = list.scrollHeight;
  field.value = "";
}

// Leaving the field counts too, so that a last title isn't lost on the way to the button.
document.addEventListener("change", (event) => addTitle(event.target));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  if (!event.target.dataset.addsTo) return;
  event.preventDefault();
  addTitle(event.target);
});
