// Beside a question about a picture: the picture itself, and a title to type in its place.

const PAGES_OWN = "form[data-queue] input[list]";

/** @type {ArrayBuffer | undefined} */
let shown;

/** @returns {HTMLInputElement | null} */
const pagesOwnField = () => document.querySelector(PAGES_OWN);

/**
 * @param {HTMLImageElement} image
 * @param {HTMLFormElement} form
 * @param {{ photo?: ArrayBuffer, labels?: unknown[], asked?: { answers: string[] } }} item
 */
export function drawDoubted(image, form, { photo, labels = [], asked } = {}) {
  // Under a pack, the title of a card that wasn't read would be recorded as a pick.
  const isASpread = labels.length > 2 && Boolean(asked?.answers.length);
  const [field, own] = [form.querySelector("input"), pagesOwnField()];
  image.hidden = !photo;
  form.hidden = !photo || !own || isASpread;
  if (own?.list && !form.hidden) field?.setAttribute("list", own.list.id);
  else field?.removeAttribute("list");
  if (photo === shown) return;
  shown = photo;
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  image.classList.remove("enlarged");
  image.onclick = () => image.classList.toggle("enlarged"); // to see which card it was, long after
  form.reset();
  if (!photo) return;
  image.src = URL.createObjectURL(new Blob([photo]));
  image.parentElement?.scrollIntoView({ block: "nearest" });
}

/**
 * What the page's own form would send for the title in this one.
 * @param {HTMLFormElement} form
 */
export function typedEntry(form) {
  const own = pagesOwnField();
  if (!own?.form) return null;
  const fields = new FormData(own.form);
  // Such as "A missed pick": this one has its place in the order.
  for (const box of own.form.querySelectorAll("[type=checkbox]")) fields.delete(box.getAttribute("name") ?? "");
  fields.set(own.name, form.querySelector("input")?.value ?? "");
  return { url: own.form.getAttribute("action"), fields: [...fields] };
}
