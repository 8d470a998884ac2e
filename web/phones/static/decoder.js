// A worker that finds every QR code in a frame, so that no picture has to leave the phone.
"use strict";

importScripts("vendor/zxing/reader.js");

const OPTIONS = { formats: ["QRCode"], tryInvert: false, textMode: "Plain" };
const LONGEST_PAYLOAD = 200;

const ready = ZXingWASM.prepareZXingModule({
  overrides: { locateFile: (name) => new URL(`vendor/zxing/${name}`, location.href).href },
  fireImmediately: true,
});

function label({ text, position: { topLeft, topRight, bottomRight } }) {
  return {
    payload: text,
    x: (topLeft.x + bottomRight.x) / 2,
    y: (topLeft.y + bottomRight.y) / 2,
    width: Math.hypot(topRight.x - topLeft.x, topRight.y - topLeft.y),
  };
}

onmessage = async ({ data: frame }) => {
  try {
    await ready;
    const codes = await ZXingWASM.readBarcodes(frame, OPTIONS);
    postMessage(codes.filter(({ isValid, text }) => isValid && text && text.length <= LONGEST_PAYLOAD).map(label));
  } catch {
    postMessage(null);
  }
};
