// The controls that choose which ply of a match is shown, by hand or by the clock.
import { button, el, enable, select } from "./dom.js";

/** Milliseconds a ply. */
const paces = [
  [1200, "Slow"],
  [500, "Normal"],
  [120, "Fast"],
  [0, "Instant"],
];
let pace = 500;

export class Playback {
  /** `onMove` is called when the user or the clock has changed `ply`. */
  constructor(signal, onMove) {
    this.signal = signal;
    this.onMove = onMove;
    this.ply = 0;
    this.length = 0;
    this.isOver = false;
    this.isRunning = false;
    this.timer = null;
    this.awaited = null;

    const step = (id, sign, label, key, target) => {
      const action = () => this.go(target());
      const node = button(sign, action, {
        id,
        title: label,
        "aria-label": label,
        "aria-keyshortcuts": key,
      });
      return { key, action, node };
    };
    this.steps = [
      step("first", "«", "First position", "Home", () => 0),
      step("back", "‹", "Previous ply", "ArrowLeft", () => this.ply - 1),
      step("forward", "›", "Next ply", "ArrowRight", () => this.ply + 1),
      step("last", "»", "Last position", "End", () => this.length),
    ];
    this.toggle = button("", () => this.runOrPause(), { id: "run" });
    this.slider = el("input", {
      type: "range",
      min: 0,
      "aria-label": "Ply",
      input: () => this.go(Number(this.slider.value)),
    });
    this.counter = el("span", { id: "ply", class: "number" });
    const speed = select(paces, {
      id: "pace",
      "aria-label": "Pace",
      change: () => (pace = Number(speed.value)),
    });
    speed.value = pace;
    const [first, back, forward, last] = this.steps.map(({ node }) => node);
    this.element = el(
      "div",
      { class: "playback", role: "group", "aria-label": "Playback" },
      el("div", {}, this.slider, this.counter),
      el("div", {}, first, back, this.toggle, forward, last, speed),
    );
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
  }

  onKey(event) {
    const step = this.steps.find(({ key }) => key === event.key);
    const isTaken = event.defaultPrevented || event.altKey || event.target.matches("input, select");
    if (!step || isTaken) return;
    event.preventDefault();
    step.action();
  }

  /** Whoever goes to the last ply stays with the match as it grows. */
  go(ply) {
    this.ply = Math.max(0, Math.min(ply, this.length));
    this.isRunning = this.ply === this.length;
    this.awaited = null;
    this.onMove();
  }

  runOrPause() {
    const isAtEnd = this.isOver && this.ply === this.length;
    if (isAtEnd) this.ply = 0;
    this.isRunning = isAtEnd || !this.isRunning;
    this.onMove();
  }

  /** Goes to `ply` as soon as the match has it, and on from there at the chosen pace. */
  hurryTo(ply) {
    this.awaited = ply;
    this.isRunning = true;
  }

  /** Tells how far the match has come. */
  setLength(length, isOver) {
    this.length = length;
    this.isOver = isOver;
    this.ply = Math.min(this.awaited === null ? this.ply : this.awaited, length);
    if (this.ply === this.awaited) this.awaited = null;
  }

  /** To be called once `ply` is on the board, so that the clock never outruns the network. */
  settle() {
    const isAtEnd = this.ply === this.length;
    this.steps.forEach(({ node }, i) => enable(node, i < 2 ? this.ply > 0 : !isAtEnd));
    this.toggle.textContent = isAtEnd && this.isOver ? "Replay" : this.isRunning ? "Pause" : "Play";
    this.slider.max = this.length;
    this.slider.value = this.ply;
    this.counter.textContent = `${this.ply} / ${this.length}`;
    if (this.isRunning && !isAtEnd && this.timer === null) {
      this.timer = setTimeout(() => this.tick(), pace);
    }
  }

  tick() {
    this.timer = null;
    if (!this.isRunning || this.signal.aborted) return;
    this.ply = pace === 0 ? this.length : Math.min(this.ply + 1, this.length);
    this.onMove();
  }
}
