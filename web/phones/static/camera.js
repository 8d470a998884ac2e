// The phone's camera, as a stream of the labels in each frame; and its photos, made fit to send.

import { jpegOf, stillFrame } from "./still.js";

const REST_MS = 100; // between frames, to spare the battery
const DECODER_PATIENCE_MS = 1500;
const PHOTO_SIDE_PX = 3000;
const REFUSALS = {
  NotAllowedError: "The camera was refused. Allow it in the browser's settings for this page.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

export const canFilm = Boolean(navigator.mediaDevices?.getUserMedia);

export class Camera {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  watchesLabels = true; // or they are read only in a picture that is taken
  #canvas = document.createElement("canvas");
  #decoder;
  #decoding; // the worker takes one frame at a time
  #stream;
  #turn = 0; // rises at each start and stop, so that a slow start can tell that it is unwanted

  constructor(onLabels, onTrouble) {
    Object.assign(this, { onLabels, onTrouble });
  }

  async start(facingMode, width) {
    this.stop();
    const turn = this.#turn;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode, width, height: (width * 9) / 16, resizeMode: "none" },
      });
      if (turn !== this.#turn) return release(stream);
      this.video.srcObject = this.#stream = stream;
      stream.getVideoTracks()[0].onended = () => this.onTrouble("The camera has stopped.");
      while (turn === this.#turn) {
        const labels = await this.#read();
        if (labels && this.watchesLabels && turn === this.#turn) this.onLabels(labels);
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
    } catch (error) {
      if (turn === this.#turn) this.onTrouble(REFUSALS[error.name] ?? "This browser can't scan with the camera.");
    }
  }

  stop() {
    this.#turn += 1;
    release(this.#stream);
    this.#decoder?.terminate();
    this.video.srcObject = this.#stream = this.#decoder = this.#decoding = null;
  }

  // A JPEG with the labels in it, for the laptop to read the other cards. Null if there is no picture.
  async takePicture() {
    const frame = await stillFrame(this.video);
    if (!frame) return null;
    // A decoder that is stopped never answers. The laptop then reads the labels too.
    const gaveUp = new Promise((resolve) => setTimeout(resolve, DECODER_PATIENCE_MS));
    const decoded = Promise.race([this.#decode(frame), gaveUp]).catch(() => undefined);
    return { photo: jpegOf(frame), decoded: await decoded };
  }

  async #read() {
    const { video } = this;
    if (video.paused) video.play().catch(() => {}); // moving it in the page pauses it
    if (video.paused || video.readyState < video.HAVE_CURRENT_DATA) return null;
    if (!this.watchesLabels && this.#decoder) return null; // it was only to load the decoder
    const canvas = this.#canvas;
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    }
    canvas.getContext("2d", { willReadFrequently: true }).drawImage(video, 0, 0);
    return this.#decode(canvas);
  }

  #decode(canvas) {
    const frame = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const decoder = (this.#decoder ??= new Worker(new URL("decoder.js", import.meta.url)));
    const ask = (resolve, reject) => {
      decoder.onerror = reject;
      decoder.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("no decoder")));
      decoder.postMessage(frame, [frame.data.buffer]);
    };
    return (this.#decoding = this.#decoding?.then(() => new Promise(ask)) ?? new Promise(ask));
  }
}

function release(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

// A JPEG of a size that suits the Wi-Fi. What the browser can't open goes as it is, for the server to explain.
export async function photoBytes(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.min(1, PHOTO_SIDE_PX / Math.max(image.width, image.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92))).arrayBuffer();
  } catch {
    return file.arrayBuffer();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
