// Delivers scans one at a time, oldest first. Each has a key, so sending it again records nothing more.

import { randomId } from "./stays.js";
import { forget, keep, kept } from "./storage.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
const FRAME_PATIENCE_MS = 15000;
const PHOTO_PATIENCE_MS = 45000;
// By a new link or by waiting, as a 5xx is at the laptop. Any other refusal would be repeated for ever.
const MENDABLE = [401, 408, 429];
const FRUITLESS = ["nothing", "refused"];

// An item has `labels`, a `photo`, a form's `fields` or an `event`. A scan may gain `asked` and `answer`.
// A photo may have the labels that were `decoded` in it. It gains the `labels` that the laptop read, or typed `fields`.
export class Outbox {
  items = [];
  trouble = ""; // why the first item is still here
  #loading;
  #sending = false;
  #timer;

  constructor(target, { isOrdered, onReply, onSpent, onChange }) {
    Object.assign(this, { target, isOrdered, onReply, onSpent, onChange });
    this.reload();
    addEventListener("online", () => this.#deliver());
  }

  // Takes in what an earlier page, or another tab, left unsent.
  reload() {
    this.#loading = kept().then((stored) => {
      const isNew = (item) => item.target === this.target && !this.items.some(({ id }) => id === item.id);
      this.items = [...this.items, ...stored.filter(isNew)].sort((a, b) => a.order - b.order);
    });
    this.#deliver();
  }

  get asking() {
    const [first] = this.items;
    return first?.asked && first.answer === undefined ? first : null;
  }

  async add(content) {
    await this.#loading;
    const order = Math.max(Date.now(), (this.items[this.items.length - 1]?.order ?? 0) + 1);
    const item = { id: randomId(), target: this.target, url: this.target, order, ...content };
    this.items.push(item);
    await keep(item);
    this.#deliver();
    return item;
  }

  answer(choice) {
    keep(Object.assign(this.asking, { answer: choice }));
    this.#deliver();
  }

  // Another picture, or a typed title, takes the place in the order of the picture in question.
  replace(item, content) {
    if (!this.items.includes(item)) return this.add(content);
    const afresh = { url: this.target, asked: undefined, answer: undefined, labels: undefined, decoded: undefined, fields: undefined };
    keep(Object.assign(item, afresh, content));
    this.#deliver();
    return item;
  }

  ignoreQuestion() {
    this.#finish(this.asking, this.asking.asked.uses);
    this.#deliver();
  }

  discard() {
    for (const item of [...this.items]) this.#finish(item);
    this.#deliver();
  }

  async #deliver() {
    await this.#loading;
    clearTimeout(this.#timer);
    this.onChange();
    if (this.#sending) return;
    this.#sending = true;
    for (let item; (item = this.#next()); this.onChange()) {
      const { reply, trouble = "" } = await send(item);
      this.trouble = trouble;
      if (trouble) break;
      this.#take(item, reply);
    }
    this.#sending = false;
    if (!this.items.length) this.trouble = "";
    if (this.trouble) this.#timer = setTimeout(() => this.#deliver(), RETRY_MS);
    this.onChange();
  }

  #next() {
    while (this.items.length && this.#isOvertaken(this.items[0])) this.#finish(this.items[0]);
    return this.asking ? null : this.items[0];
  }

  // A question holds up the rest, to keep their order, unless showing a card again has answered it.
  #isOvertaken(item) {
    if (item.photo && (item.isDeliberate || !item.labels?.length)) return false;
    if (item.labels?.every((label) => label.spent)) return true;
    if (item !== this.asking || item.fields || this.items.length < 2) return false;
    const inQuestion = new Set(item.labels.filter((label) => !label.spent).map((label) => label.payload));
    const showsOne = (later) => later.labels?.some((label) => inQuestion.has(label.payload));
    return !item.asked.answers.length || this.items.slice(1).some(showsOne);
  }

  #take(item, reply) {
    if (!this.items.includes(item)) return;
    // Dropping such a picture would lose its pick, or let later ones overtake it.
    const isWanted = item.photo && this.isOrdered && (item.isDeliberate || item.fields || this.items.length > 1);
    if (isWanted && FRUITLESS.includes(reply.status)) reply = { question: reply.message, answers: [], labels: [] };
    if (reply.question) {
      keep(Object.assign(item, { asked: reply, answer: undefined, labels: item.labels ?? reply.labels }));
    } else {
      if (reply.more) this.#sendRestNext(item, item.labels ?? reply.labels, reply.uses);
      this.#finish(item, reply.uses);
    }
    this.onReply(item, reply);
  }

  #sendRestNext({ id, target, url, order }, labels, uses) {
    const marked = labels.map((label) => ({ ...label, spent: label.spent || uses.includes(label.payload) }));
    const rest = { id: `${id}+`, target, url, order, labels: marked };
    this.items.unshift(rest);
    keep(rest);
  }

  #finish(item, uses = []) {
    this.items = this.items.filter((other) => other !== item);
    const used = (item.labels ?? []).filter((label) => label.stay && uses.includes(label.payload));
    const stays = new Set(used.map((label) => label.stay));
    for (const later of this.items) {
      const stillThere = (later.labels ?? []).filter((label) => stays.has(label.stay));
      for (const label of stillThere) label.spent = true;
      if (stillThere.length) keep(later);
    }
    forget(item);
    this.onSpent(stays);
  }
}

function bodyOf({ labels, decoded, answer, photo, fields, event }) {
  if (event) return JSON.stringify(event);
  if (fields) return new URLSearchParams(answer ? [...fields, ["answer", answer]] : fields);
  const body = new FormData();
  body.set("scan", JSON.stringify(labels ? { labels, answer } : { labels: decoded, decoded: Boolean(decoded) }));
  if (!labels) body.set("photo", new Blob([photo]), "photo");
  return body;
}

async function send(item) {
  const impatience = new AbortController();
  const forPicture = item.decoded ? FRAME_PATIENCE_MS : PHOTO_PATIENCE_MS;
  const timer = setTimeout(() => impatience.abort(), item.photo ? forPicture : PATIENCE_MS);
  try {
    const headers = { Accept: "application/json", "Idempotency-Key": item.id };
    const response = await fetch(item.url, { method: "POST", body: bodyOf(item), headers, signal: impatience.signal });
    const reply = await response.json();
    if (response.ok) return { reply };
    if (MENDABLE.includes(response.status) || response.status >= 500) return { trouble: reply.message };
    return { reply: { status: "refused", message: reply.message } };
  } catch {
    return { trouble: "Tableside can't be reached, but you can go on scanning." };
  } finally {
    clearTimeout(timer);
  }
}
