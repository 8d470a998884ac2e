// A list that is too long for its box shows a page at a time, since nobody can scroll a wall.
// data-paged on the box selects its rows, and data-page-of="BOX-ID" gets "2 of 3".
"use strict";

(() => {
  const PAGE_MS = 8000;
  let turns = 0;

  function showPage(box) {
    const rows = [...box.querySelectorAll(box.dataset.paged)];
    const show = (first, count) => rows.forEach((row, n) => (row.hidden = n < first || n >= first + count));
    // Rows differ in height, so each page takes as many as fit.
    const starts = [];
    for (let first = 0; first < rows.length; ) {
      let [fits, tooMany] = [1, rows.length - first + 1];
      while (tooMany - fits > 1) {
        const count = Math.floor((fits + tooMany) / 2);
        show(first, count);
        if (box.scrollHeight > box.clientHeight) tooMany = count;
        else fits = count;
      }
      starts.push(first);
      first += fits;
    }
    const page = turns % (starts.length || 1);
    show(starts[page], (starts[page + 1] ?? rows.length) - starts[page]);
    const caption = document.querySelector(`[data-page-of="${box.id}"]`);
    caption.textContent = starts.length > 1 ? `· page ${page + 1} of ${starts.length}` : "";
  }

  const showPages = () => document.querySelectorAll("[data-paged]").forEach(showPage);
  setInterval(() => {
    turns += 1;
    showPages();
  }, PAGE_MS);
  document.addEventListener("updated", showPages);
  addEventListener("resize", showPages);
  addEventListener("load", showPages);
})();
