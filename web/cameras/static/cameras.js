// Polls camera previews, set-up advice, and the list of connected cameras.
"use strict";

function every(milliseconds, selector, refresh) {
  async function round() {
    const elements = document.hidden ? [] : [...document.querySelectorAll(selector)];
    // One at a time, to leave the browser's few connections free for the page.
    for (const element of elements) await refresh(element).catch(() => {});
    setTimeout(round, milliseconds);
  }
  round();
}

every(200, "img[data-poll]", async (image) => {
  const response = await fetch(image.dataset.poll);
  if (!response.ok) return image.removeAttribute("src");
  const previous = image.src;
  image.src = URL.createObjectURL(await response.blob());
  await image.decode().finally(() => URL.revokeObjectURL(previous));
});

every(1000, "[data-poll-html]", async (box) => {
  const response = await fetch(box.dataset.pollHtml);
  if (response.ok) Idiomorph.morph(box, await response.text(), { morphStyle: "innerHTML" });
});

every(3000, "select[data-options]", async (select) => {
  const listed = await (await fetch(select.dataset.options)).text();
  if (listed === select.dataset.listed) return;
  select.dataset.listed = listed;
  const options = JSON.parse(listed).map((camera) => new Option(camera.name, camera.source));
  select.replaceChildren(...(options.length ? options : [new Option("No camera to add: plug one in", "")]));
});
