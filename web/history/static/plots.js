// @ts-check
// Names the dot of a scatter plot that is nearest to the pointer, since a finger can't hit one.

/** @param {PointerEvent} event */
function nameNearest({ target, clientX, clientY }) {
  const plot = target instanceof Element ? target.closest("svg.plot") : null;
  const caption = plot?.parentElement?.querySelector("[data-nearest]");
  if (!plot || !caption) return;
  const dots = [...plot.querySelectorAll("circle")].map((dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return { dot, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
  });
  const { dot } = dots.reduce((best, other) => (other.distance < best.distance ? other : best));
  plot.querySelector(".nearest")?.classList.remove("nearest");
  dot.classList.add("nearest");
  caption.textContent = dot.textContent;
}

document.addEventListener("pointermove", nameNearest);
document.addEventListener("pointerdown", nameNearest);
