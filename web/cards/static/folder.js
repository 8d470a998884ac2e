// Sends the pictures in a chosen folder, a few at a time, and says which could not be used.
"use strict";

{
  const BATCH_FILES = 40;
  const BATCH_BYTES = 8 * 2 ** 20;
  const LARGEST_BYTES = 20 * 2 ** 20;

  /** @param {File} file */
  const pathOf = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
  /** @param {File} file */
  const stemOf = (file) => file.name.replace(/\.\w+$/, "").toLowerCase();

  /**
   * Files of one name go together, so that the server can choose between them.
   * @param {File[]} files
   */
  const batchesOf = (files) => {
    /** @type {File[][]} */
    const batches = [];
    let bytes = 0;
    for (const file of [...files].sort((a, b) => stemOf(a).localeCompare(stemOf(b)))) {
      const batch = batches.at(-1) ?? [];
      const isFull = batch.length >= BATCH_FILES || bytes >= BATCH_BYTES;
      const isNamesake = batch.length > 0 && stemOf(batch[batch.length - 1]) === stemOf(file);
      if (!batch.length || (isFull && !isNamesake) || bytes + file.size > BATCH_BYTES + LARGEST_BYTES) {
        batches.push([file]);
        bytes = file.size;
      } else {
        batch.push(file);
        bytes += file.size;
      }
    }
    return batches;
  };

  /**
   * @param {string} address
   * @param {File[]} files
   * @param {boolean} isLast
   * @returns {Promise<{kept: number, problems: string[]}>}
   */
  const send = async (address, files, isLast) => {
    const body = new FormData();
    for (const file of files) body.append("files", file, pathOf(file));
    if (isLast) body.set("last", "yes");
    const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => {
      throw new Error("Tableside didn't answer, or a file could not be read.");
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.message);
    return reply;
  };

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} box
   */
  const takeFolder = async (input, box) => {
    const [bar, said, list] = /** @type {[HTMLProgressElement, HTMLElement, HTMLElement]} */ (
      ["progress", "[role=status]", "ul"].map((part) => box.querySelector(part))
    );
    const suffixes = (box.dataset.suffixes ?? "").split(" ");
    const pictures = [...(input.files ?? [])].filter(
      (file) => !file.name.startsWith(".") && suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix)),
    );
    const problems = pictures.filter((file) => file.size > LARGEST_BYTES).map((file) => `${pathOf(file)}: it is over 20 MB.`);
    const batches = batchesOf(pictures.filter((file) => file.size <= LARGEST_BYTES));
    let kept = 0;
    let ending = pictures.length ? "" : "There is no JPEG, PNG or WebP file in that folder.";
    [input.disabled, bar.hidden, bar.value, said.hidden] = [true, false, 0, true];
    list.replaceChildren();
    try {
      for (const [number, batch] of batches.entries()) {
        const reply = await send(box.dataset.folderTo ?? "", batch, number === batches.length - 1);
        kept += reply.kept;
        problems.push(...reply.problems);
        bar.value = (number + 1) / batches.length;
      }
      if (problems.length) ending = `${problems.length} could not be used:`;
    } catch (error) {
      ending = `${error instanceof Error ? error.message : error} Choose the folder again to go on.`;
    }
    [input.disabled, input.value, bar.hidden, said.hidden] = [false, "", true, false];
    said.textContent = `Took ${kept.toLocaleString("en")} ${kept === 1 ? "image" : "images"}. ${ending}`;
    said.className = `notice ${ending ? "warning" : "good"}`;
    list.replaceChildren(...problems.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
  };

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const box = target.closest("[data-folder-to]");
    if (box instanceof HTMLElement) takeFolder(target, box);
  });
}
