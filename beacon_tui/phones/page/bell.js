// A chime and a buzz. Browsers allow neither until the page has been touched.

import { recall, remember } from "./storage.js";

const NOTES = [659, 880]; // hertz
const NOTE_LENGTH = 0.18; // seconds
const BUZZ = [150, 80, 150]; // milliseconds on, off and on

export class Bell {
  constructor(redraw) {
    this.redraw = redraw;
    this.muted = Boolean(recall("muted"));
    this.touched = false;
    // On every tap, since a phone that has slept suspends the sound again.
    addEventListener("click", () => this.prime(), { capture: true });
  }

  prime() {
    this.touched = true;
    if (window.AudioContext) this.audio ??= new AudioContext();
    this.audio?.resume();
  }

  toggle() {
    this.muted = !this.muted;
    remember("muted", this.muted);
    this.ring();
    this.redraw();
  }

  ring() {
    if (this.muted || !this.touched) return;
    navigator.vibrate?.(BUZZ);
    if (this.audio?.state === "running")
      NOTES.forEach((pitch, place) => this.play(pitch, place * NOTE_LENGTH));
  }

  play(pitch, delay) {
    const start = this.audio.currentTime + delay;
    const end = start + 2 * NOTE_LENGTH;
    const tone = new OscillatorNode(this.audio, { frequency: pitch });
    const volume = new GainNode(this.audio);
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(this.audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
