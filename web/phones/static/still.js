// One picture from the live camera, taken once the tap has stopped shaking the phone.

const LONGEST_SIDE_PX = 1280; // enough for a pile of 40 cards, and about 150 kB
const JPEG_QUALITY = 0.8;
const THUMBNAIL_PX = 32;
const STILL_GREY = 4; // the mean change between two thumbnails
const LONGEST_WAIT_MS = 800; // a hand that never rests gets its steadiest frame
const SLOWEST_FRAME_MS = 150;

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser can't draw.");
  return pen;
}

/**
 * The camera's own pixels, which are never mirrored as the front camera's preview is.
 * @param {HTMLVideoElement} video
 */
function frameOf(video) {
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  penOf(canvas).drawImage(video, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {HTMLCanvasElement} frame */
function thumbnailOf(frame) {
  const pen = penOf(Object.assign(document.createElement("canvas"), { width: THUMBNAIL_PX, height: THUMBNAIL_PX }));
  pen.imageSmoothingQuality = "medium"; // or the sensor's noise would look like movement
  pen.drawImage(frame, 0, 0, THUMBNAIL_PX, THUMBNAIL_PX);
  return pen.getImageData(0, 0, THUMBNAIL_PX, THUMBNAIL_PX).data.filter((_, index) => index % 4 === 1);
}

/** @param {HTMLVideoElement} video */
function nextFrame(video) {
  return new Promise((resolve) => {
    video.requestVideoFrameCallback?.(resolve);
    setTimeout(resolve, SLOWEST_FRAME_MS);
  });
}

/**
 * Null if the camera gives no picture.
 * @param {HTMLVideoElement} video
 */
export async function stillFrame(video) {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  let best = null;
  let leastChange = Infinity;
  let before = null;
  do {
    if (before || !video.videoWidth) await nextFrame(video);
    if (!video.videoWidth) continue;
    const frame = frameOf(video);
    const now = thumbnailOf(frame);
    const change = before?.reduce((sum, grey, index) => sum + Math.abs(grey - now[index]) / now.length, 0) ?? Infinity;
    if (change <= leastChange) [best, leastChange] = [frame, change];
    before = now;
  } while (leastChange > STILL_GREY && performance.now() < deadline);
  return best;
}

/**
 * Not by toBlob, which Chromium puts off until the page is idle.
 * @param {HTMLCanvasElement} frame
 */
export function jpegOf(frame) {
  const bytes = atob(frame.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]);
  return Uint8Array.from({ length: bytes.length }, (_, index) => bytes.charCodeAt(index)).buffer;
}
