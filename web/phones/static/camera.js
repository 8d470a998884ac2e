// The phone's camera, as a stream of the labels in each frame; and its photos, made fit to send.

const REST_MS = 100; // between frames, to spare the battery
const PHOTO_SIDE_PX = 3000;
const REFUSALS = {
  NotAllowedError: "The camera was refused. Allow it in the browser's settings for this page.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

export const canFilm = Boolean(navigator.mediaDevices?.getUserMedia);

export class Camera {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  #canvas = document.createElement("canvas");
  #decoder;
  #stream;
  #turn = 0; // rises at each start and stop, so that a slow start can tell that it is unwanted

  constructor(onLabels, onTrouble) {
    Object.assign(this, { onLabels, onTrouble });
  }

  async start(facingMode, width) {
    this.stop();
    const turn = this.#turn;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode, width, height: (width * 9) / 16 } });
      if (turn !== this.#turn) return release(stream);
      this.video.srcObject = this.#stream = stream;
      stream.getVideoTracks()[0].onended = () => this.onTrouble("The camera has stopped.");
      while (turn === this.#turn) {
        const labels = await this.#read();
        if (labels && turn === this.#turn) this.onLabels(labels);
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
    this.video.srcObject = this.#stream = this.#decoder = null;
  }

  async #read() {
    const { video } = this;
    if (video.paused) video.play().catch(() => {}); // moving it in the page pauses it
    if (video.paused || video.readyState < video.HAVE_CURRENT_DATA) return null;
    const canvas = this.#canvas;
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    }
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.drawImage(video, 0, 0);
    const frame = context.getImageData(0, 0, canvas.width, canvas.height);
    const decoder = (this.#decoder ??= new Worker(new URL("decoder.js", import.meta.url)));
    return new Promise((resolve, reject) => {
      decoder.onerror = reject;
      decoder.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("no decoder")));
      decoder.postMessage(frame, [frame.data.buffer]);
    });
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
