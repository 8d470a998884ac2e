// Turns the labels in each frame into scans. A stay is one label, from coming into view to leaving.

const SETTLE_MS = 500; // so that a card which is only swept past the lens is no scan
const SETTLE_FRAMES = 3;
const FLICKER_MS = 400;
const LEFT_MS = 1500;
const LONGEST_STEP_MS = 400; // a pause in the frames is no sign that a card has gone

export function randomId() {
  // crypto.randomUUID is absent over plain HTTP.
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

export class Stays {
  #byPayload = new Map();
  #now = 0;
  #lastFrameAt;
  #arrival = { at: 0, frames: 0 };
  #offered = "";

  // `remembered` is from `memory`: a card that lies there through a reload is not scanned again.
  constructor(remembered = []) {
    for (const stay of remembered) this.#byPayload.set(stay.payload, { ...stay, seenAt: 0, spent: true });
  }

  get memory() {
    return [...this.#byPayload.values()].filter((stay) => stay.spent || stay.sent);
  }

  update(labels, milliseconds) {
    this.#now += Math.min(milliseconds - (this.#lastFrameAt ?? milliseconds), LONGEST_STEP_MS);
    this.#lastFrameAt = milliseconds;
    this.#arrival.frames += 1;
    for (const label of labels) {
      if (!this.#byPayload.has(label.payload)) {
        this.#byPayload.set(label.payload, { stay: randomId(), spent: false });
        this.#arrival = { at: this.#now, frames: 1 };
      }
      Object.assign(this.#byPayload.get(label.payload), label, { seenAt: this.#now });
    }
    for (const [payload, stay] of this.#byPayload) {
      if (this.#now - stay.seenAt >= LEFT_MS) this.#byPayload.delete(payload);
    }
  }

  // What is held still in view together, once. Null while that is changing.
  settled() {
    if (this.#now - this.#arrival.at < SETTLE_MS || this.#arrival.frames < SETTLE_FRAMES) return null;
    const stays = [...this.#byPayload.values()];
    const isHidden = (stay) => this.#now - stay.seenAt >= FLICKER_MS;
    // A card that has only just dropped out of sight may be the one that was meant.
    if (stays.some((stay) => isHidden(stay) && !stay.spent && !stay.sent)) return null;
    const inView = stays.filter((stay) => !isHidden(stay));
    const fresh = inView.filter((stay) => !stay.spent);
    const offer = fresh.map(({ stay }) => stay).join();
    if (fresh.every((stay) => stay.sent) || offer === this.#offered) return null;
    this.#offered = offer;
    if (fresh.length === 1) fresh[0].sent = true;
    return inView.map((stay) => ({ ...stay }));
  }

  // For collecting a deck, where every label counts at once.
  arrivals() {
    const fresh = [...this.#byPayload.values()].filter((stay) => !stay.sent && !stay.spent);
    for (const stay of fresh) stay.sent = true;
    return fresh.length ? fresh.map((stay) => ({ ...stay })) : null;
  }

  spend(stayIds) {
    for (const stay of this.#byPayload.values()) stay.spent ||= stayIds.has(stay.stay);
  }
}
