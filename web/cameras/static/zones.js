// Drawing a camera's zones by dragging on its preview.
"use strict";

document.addEventListener("pointerdown", (down) => {
  const drawing = down.target.closest("[data-draw] .zones");
  if (!drawing) return;
  down.preventDefault();
  const form = document.getElementById(drawing.closest("[data-draw]").dataset.draw);
  const inDrawing = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());
  const start = inDrawing(down);
  const box = drawing.appendChild(document.createElementNS(drawing.namespaceURI, "rect"));

  function stretch(event) {
    const end = inDrawing(event);
    const [left, right] = [start.x, end.x].sort((a, b) => a - b);
    const [top, bottom] = [start.y, end.y].sort((a, b) => a - b);
    for (const [name, value] of Object.entries({ x: left, y: top, width: right - left, height: bottom - top })) {
      box.setAttribute(name, value);
    }
    // The drawing is 1000 wide, and the form takes percentages.
    for (const [edge, value] of Object.entries({ left, top, right, bottom })) form.elements[edge].value = (value / 10).toFixed(1);
  }

  async function finish(event) {
    document.removeEventListener("pointermove", stretch);
    stretch(event);
    box.remove();
    const zones = form.elements.zone;
    if (await post(location.pathname, new FormData(form), form, form)) {
      zones.selectedIndex = (zones.selectedIndex + 1) % zones.length;
    }
  }

  document.addEventListener("pointermove", stretch);
  document.addEventListener("pointerup", finish, { once: true });
});
