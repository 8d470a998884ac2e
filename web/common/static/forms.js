// Forms and buttons post by script, so that an error leaves what was typed where it is.
"use strict";

const dialog = document.getElementById("dialog");
let toastTimer;

function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidden = false;
  clearTimeout(toastTimer);
  // A long message holds something to act on, so it stays until it is tapped.
  if (message.length < 90) toastTimer = setTimeout(() => (box.hidden = true), 4000);
}

function showProblems(form, problems) {
  if (!form || !form.isConnected) return toast(problems.join("\n"));
  const box = document.createElement("div");
  box.className = "notice violation problems";
  box.setAttribute("role", "alert");
  for (const problem of problems) {
    const startsWithFileName = /^[^:"]+\.\w+[:,]/.test(problem);
    box.appendChild(document.createElement("p")).textContent = startsWithFileName ? problem : problem[0].toUpperCase() + problem.slice(1);
  }
  form.appendChild(box).scrollIntoView({ block: "nearest" });
}

async function post(url, body, sender, form) {
  if (sender.getAttribute("aria-busy")) return false;
  // A second press is a slip, except on a checklist, where quick taps each count.
  if (!("repeat" in sender.dataset)) sender.setAttribute("aria-busy", "true");
  form?.querySelector(".problems")?.remove();
  try {
    const response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } });
    const reply = await response.json();
    if (!response.ok) {
      showProblems(form, reply.problems);
    } else if (reply.go_to) {
      sessionStorage.setItem("message", reply.message);
      location.assign(reply.go_to);
    } else if (reply.dialog) {
      dialog.firstElementChild.innerHTML = reply.dialog;
      dialog.setAttribute("aria-label", dialog.querySelector("h2").textContent);
      dialog.showModal();
    } else if (reply.in_place) {
      form.outerHTML = reply.in_place;
      dialog.querySelector("[data-close]").focus();
    } else if (reply.message) {
      toast(reply.message);
    }
    return response.ok && !reply.question;
  } catch {
    showProblems(form, ["Tableside didn't answer. Check the log before you try again."]);
    return false;
  } finally {
    sender.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const body = new FormData(form);
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  const url = event.submitter?.getAttribute("formaction") || form.getAttribute("action") || location.pathname;
  const saved = sendingEdits(form);
  if (!(await post(url, body, form, form))) return;
  saved();
  if ("clear" in form.dataset) form.reset();
});

document.addEventListener("click", async (event) => {
  if (event.target.id === "toast") event.target.hidden = true;
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  if (data.confirm && !confirm(data.confirm)) return event.preventDefault();
  // By a double tap's second half, the page may have put another button in this place.
  if (data.post && (event.detail < 2 || "repeat" in data)) post(data.post, data.json, button);
  if ("close" in data) dialog.close();
  if ("print" in data) print();
  if (data.fill) {
    const fields = button.form.elements;
    fields.list.value = await (await fetch(`${data.fill}?game=${fields.game.value}`)).text();
    fields.name.value ||= "Demo cube";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("toast").hidden = true;
});

document.addEventListener("change", (event) => {
  const form = event.target.form;
  if (form && "onChange" in form.dataset) form.requestSubmit();
});

// A seat's link must not linger in the page once it has been shown.
dialog.addEventListener("close", () => dialog.firstElementChild.replaceChildren());

function applyFilters() {
  for (const input of document.querySelectorAll("[data-filter]")) {
    const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^a-z0-9]/g, "");
    for (const row of document.querySelectorAll(input.dataset.filter)) {
      row.hidden = !plain(row.textContent).includes(plain(input.value));
    }
  }
}
document.addEventListener("input", (event) => event.target.dataset.filter && applyFilters());
document.addEventListener("updated", applyFilters);

for (const input of document.querySelectorAll("[data-remember]")) {
  input.value ||= localStorage.getItem(input.name) ?? "";
  input.addEventListener("change", () => localStorage.setItem(input.name, input.value));
}

if (sessionStorage.getItem("message")) toast(sessionStorage.getItem("message"));
sessionStorage.removeItem("message");
