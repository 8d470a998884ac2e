// The panel in templates/phones/scanner.html. live.js loads this once a page has one.

import { Camera, canFilm, photoBytes } from "./camera.js";
import { drawDoubted, typedEntry } from "./doubted.js";
import { Outbox } from "./outbox.js";
import { signal } from "./signals.js";
import { Stays } from "./stays.js";

const SLOW_MS = 700; // a scan that is still unsent by now is confirmed as kept
const TYPING = "form[data-queue] input:not([type=hidden]), main input[list]";
const LOOKS = { recorded: ["good", "✓"], known: ["good", "✓"], nothing: ["warning", "!"], refused: ["violation", "✕"] };

const panel = () => document.getElementById("scanner");
const part = (name) => panel().querySelector(`[data-scanner="${name}"]`);
const { target, events } = panel().dataset;
const collects = "collects" in panel().dataset;
const mode = () => document.getElementById("scanner-mode")?.dataset ?? {}; // the panel itself is never updated

const memoryKey = `scanner ${target}`;
const onKey = `scanner on ${target}`;
const stays = new Stays(JSON.parse(sessionStorage.getItem(memoryKey)) ?? []);
const camera = new Camera(see, cameraFailed);
const outbox = new Outbox(target, { isOrdered: !collects, onReply: hear, onSpent: (ids) => stays.spend(ids), onChange: draw });
let filming = canFilm && sessionStorage.getItem(onKey) === "yes";
let facing = localStorage.getItem("scanner facing") ?? "environment";
let running = false;
let cameraTrouble = "";
let last; // the latest reply that was no question
let isTaking = false;
let retaken; // the item that the photo which is being taken will replace

const doubted = () => (outbox.asking?.photo ? outbox.asking : undefined);

function see(labels) {
  stays.update(labels, performance.now());
  const scan = collects ? stays.arrivals() : stays.settled();
  sessionStorage.setItem(memoryKey, JSON.stringify(stays.memory));
  if (panel()) part("picture").dataset.inView = labels.length ? `${labels.length} in view` : "";
  if (scan) submit({ labels: scan });
}

async function takePicture(replaced) {
  if (isTaking) return;
  [isTaking, last] = [true, null];
  draw();
  const picture = await camera.takePicture().catch(() => null);
  if (picture) await submit({ ...picture, isDeliberate: true }, replaced);
  else hear({}, { status: "nothing", message: "The camera has no picture yet. Try again." });
  isTaking = false;
  draw();
}

function choosePhoto(replaced) {
  retaken = replaced;
  part("photo").click();
}

async function submit(content, replaced) {
  last = null;
  const item = await (replaced ? outbox.replace(replaced, content) : outbox.add(content));
  setTimeout(() => {
    if (outbox.items.includes(item) && outbox.asking !== item) signal(outbox.asking ? "look" : "kept");
    draw();
  }, SLOW_MS);
}

function hear(item, reply) {
  if (reply.question) return signal("look");
  last = item.event && reply.event ? { status: "recorded", message: "Undone." } : { status: "recorded", ...reply };
  signal(LOOKS[last.status][0] === "good" ? "done" : "look");
  const form = item.form && document.getElementById(item.form);
  if (form && last.status === "refused") refill(form, item.fields);
}

// Gives a mistyped entry back to be mended, unless the next one has been begun.
function refill(form, fields) {
  for (const [name, value] of fields) {
    if (form.elements[name]?.value === "") form.elements[name].value = value;
  }
  showProblems(form, [last.message]);
}

function cameraFailed(message) {
  cameraTrouble = message;
  setFilming(false);
}

function setFilming(on) {
  filming = on;
  sessionStorage.setItem(onKey, on ? "yes" : "no");
  draw();
}

function runCamera() {
  const isOnShow = !document.hidden && Boolean(panel()) && !panel().closest("details:not([open])");
  const wanted = filming && isOnShow;
  if (wanted === running) return;
  running = wanted;
  if (wanted) camera.start(facing, collects ? 1920 : 1280);
  else camera.stop();
}

function say(name, text) {
  part(name).hidden = !text;
  const words = part(name).querySelector("span");
  if (words.textContent !== (text || "")) words.textContent = text || ""; // or it is read aloud again
}

function drawQuestion() {
  const asked = outbox.asking?.asked;
  say("question", asked?.question);
  drawDoubted(part("doubted"), part("title"), doubted());
  part("ignore").textContent = doubted() ? "Ignore this picture" : "Ignore these cards";
  const answers = asked?.answers ?? [];
  const box = part("answers");
  if (box.dataset.shown === JSON.stringify(answers)) return;
  box.dataset.shown = JSON.stringify(answers);
  box.replaceChildren(
    ...answers.map((answer) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: answer });
      button.dataset.scanner = "answer";
      return button;
    }),
  );
}

function waitingText() {
  const waiting = outbox.items.length - (outbox.asking ? 1 : 0);
  const scans = waiting === 1 ? "1 scan is" : `${waiting} scans are`;
  if (outbox.asking) return waiting && `${scans} waiting for your answer.`;
  if (outbox.trouble) return waiting && `${scans} kept on this phone, to be sent in order. ${outbox.trouble}`;
  return outbox.items[0]?.photo && !outbox.items[0].fields && "Reading the picture…";
}

// Under a question it is two buttons, since a new picture may be of that card or of the next.
function drawShutter() {
  camera.watchesLabels = !("labelsWait" in mode());
  const hasShutter = filming && "button" in mode();
  part("picture").classList.toggle("aimed", hasShutter);
  part("shutter").hidden = !hasShutter;
  part("shutter").textContent = isTaking ? "Hold still…" : doubted() ? "Next card" : "Read the cards";
  part("shutter").classList.toggle("primary", !doubted());
  part("retake").hidden = !doubted();
  const isBeingRead = outbox.items.some((item) => item.decoded) && !outbox.trouble && !outbox.asking;
  const isHasty = isBeingRead && Date.now() - outbox.items.at(-1).order < SLOW_MS; // as a double tap is
  part("shutter").disabled = part("retake").disabled = isTaking || isHasty;
}

function draw() {
  runCamera();
  if (!panel()) return;
  if (camera.video.parentNode !== part("picture")) part("picture").prepend(camera.video);
  part("picture").classList.toggle("mirrored", facing === "user");
  for (const name of ["picture", "stop", "flip"]) part(name).hidden = !filming;
  part("start").hidden = filming || !canFilm;
  part("photo-button").classList.toggle("primary", !canFilm || Boolean(cameraTrouble));
  part("type").hidden = !document.querySelector(TYPING);
  // The secure page has a queue of its own, and would leave this one's scans behind.
  part("insecure").hidden = canFilm || outbox.items.length > 0;
  say("trouble", cameraTrouble && `${cameraTrouble} A photo works too.`);
  say("waiting", waitingText());
  part("discard").hidden = !outbox.trouble;
  const [tone, mark] = LOOKS[last?.status] ?? [];
  const message = last?.message || "Recorded.";
  const said = `${message[0].toUpperCase()}${message.slice(1)}`;
  say("result", last && `${mark} ${last.titles || said}`);
  part("detail").textContent = last?.titles ? said : "";
  part("result").className = `notice ${tone}`;
  part("undo").hidden = !(last?.event && events);
  drawShutter();
  drawQuestion();
  panel().dataset.waiting = outbox.items.length;
}

const ACTIONS = {
  start() {
    cameraTrouble = "";
    setFilming(true);
    if ("button" in mode()) panel().scrollIntoView();
  },
  stop: () => setFilming(false),
  flip() {
    facing = facing === "user" ? "environment" : "user";
    localStorage.setItem("scanner facing", facing);
    running = false;
    draw();
  },
  shutter: () => takePicture(),
  retake: () => (filming && "button" in mode() ? takePicture(doubted()) : choosePhoto(doubted())),
  "photo-button": () => choosePhoto(),
  type: () => document.querySelector(TYPING).focus(),
  answer: (button) => outbox.asking && outbox.answer(button.textContent),
  ignore: () => outbox.asking && outbox.ignoreQuestion(),
  discard: () => confirm("Throw away the scans that have not been sent?") && outbox.discard(),
  undo: () => last?.event && submit({ url: events, event: { type: "void", event: last.event } }),
};

document.addEventListener("click", ({ target: clicked }) => {
  const button = clicked.closest("button[data-scanner]");
  if (button) ACTIONS[button.dataset.scanner](button);
});

document.addEventListener("change", async ({ target: input }) => {
  if (input.dataset.scanner !== "photo") return;
  const files = [...input.files];
  input.value = "";
  const isDeliberate = "button" in mode() || "lacksImages" in mode();
  for (const file of files) await submit({ photo: await photoBytes(file), isDeliberate }, file === files[0] && retaken);
});

// Before forms.js has it: a typed entry takes its turn among the scans.
addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    const isTitle = form.dataset.scanner === "title";
    if (!(isTitle || "queue" in form.dataset) || !panel()) return;
    event.preventDefault();
    event.stopPropagation();
    if (isTitle) return doubted() && submit(typedEntry(form), doubted());
    form.querySelector(".problems")?.remove();
    submit({ url: form.getAttribute("action"), fields: [...new FormData(form)], form: form.getAttribute("id") });
    form.reset();
  },
  true,
);

document.addEventListener("updated", draw);
document.addEventListener("toggle", draw, true);
document.addEventListener("visibilitychange", () => (document.hidden ? draw() : outbox.reload()));
