// A sound and a flash for each scan, question and finding. They are the same for every card.
"use strict";

const CUES = {
  alarm: { notes: [440, 330, 440, 330], colour: "#ff7b7b" },
  scan: { notes: [880, 1320], colour: "#5fe0b7" },
  question: { notes: [392], colour: "#7cc0ff" },
};
const NOTE_SECONDS = 0.09;
const soundButton = document.getElementById("sound");
let audio;

function cueCounts() {
  const marks = [...document.querySelectorAll("[data-cue]")];
  return Object.fromEntries(marks.map((mark) => [mark.dataset.cue, Number(mark.dataset.count)]));
}

function playCue({ notes, colour }) {
  const flash = document.getElementById("flash");
  flash.style.boxShadow = `inset 0 0 4vmin 1vmin ${colour}`;
  // In a few steps, since each one repaints the whole window on the laptop that reads the cameras.
  flash.animate([{ opacity: 0.8 }, { opacity: 0 }], { duration: 450, easing: "steps(3)" });
  if (audio.state !== "running") return;
  navigator.vibrate?.(40 * notes.length);
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start + NOTE_SECONDS / 2, 0.02);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

let heard = cueCounts();
if (Object.keys(heard).length) {
  // Browsers keep quiet until the page has been touched.
  audio = new AudioContext();
  audio.onstatechange = () => (soundButton.hidden = audio.state === "running");
  audio.onstatechange();
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => audio.resume());
  document.addEventListener("updated", () => {
    const counts = cueCounts();
    const risen = Object.keys(CUES).find((cue) => counts[cue] > heard[cue]);
    heard = counts;
    if (risen) playCue(CUES[risen]);
  });
}
