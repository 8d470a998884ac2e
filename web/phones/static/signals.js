// Tells a player how a scan went without their looking, and keeps the screen on. The same for every card.

const SIGNALS = {
  done: { buzz: [60], pitch: 1320 },
  kept: { buzz: [40, 60, 40], pitch: 880 },
  look: { buzz: [250, 80, 250], pitch: 330 },
};
let speaker;
let wakeLock;

export function signal(name) {
  const { buzz, pitch } = SIGNALS[name];
  navigator.vibrate?.(buzz); // iPhones have only the sound
  if (speaker?.state !== "running") return;
  const beep = new OscillatorNode(speaker, { frequency: pitch });
  const level = new GainNode(speaker, { gain: 0 });
  let at = speaker.currentTime;
  buzz.forEach((milliseconds, index) => {
    level.gain.setTargetAtTime(index % 2 ? 0 : 0.15, at, 0.005);
    at += milliseconds / 1000;
  });
  beep.connect(level).connect(speaker.destination);
  beep.start();
  beep.stop(at);
}

async function stayAwake() {
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null); // refused on a low battery
}

// Browsers allow sound, and Safari the wake lock, only after a touch.
document.addEventListener("click", () => {
  (speaker ??= new AudioContext()).resume();
  stayAwake();
});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
