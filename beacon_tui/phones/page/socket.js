// The connection to the GM's laptop, which mends itself.

const WRONG_KEY = 4401;
const CLOSED_AS = { [WRONG_KEY]: "wrong-key", 4410: "stopped", 4503: "full" };
const PING_EVERY = 5000;
const PATIENCE = 4000;
const FIRST_RETRY = 400;
const LAST_RETRY = 5000;

export class Socket {
  /** `status` is connecting, live, lost, stopped, full or wrong-key. */
  constructor({ hello, onMessage, onStatus }) {
    Object.assign(this, { hello, onMessage, onStatus });
    this.status = "connecting";
    this.retryIn = FIRST_RETRY;
    this.lastHeard = null;
    setInterval(() => this.ping(), PING_EVERY);
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.ping());
    addEventListener("pageshow", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    this.open();
  }

  send(message) {
    if (this.wire?.readyState === WebSocket.OPEN) this.wire.send(JSON.stringify(message));
  }

  open() {
    clearTimeout(this.retry);
    this.wire = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.wire.onopen = () => this.send(this.hello());
    this.wire.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.wire.onclose = ({ code }) => this.lose(code);
    this.expectWord();
  }

  hear(message) {
    this.stopExpecting();
    this.lastHeard = new Date();
    this.retryIn = FIRST_RETRY;
    this.onMessage(message);
    this.setStatus("live");
  }

  /** A socket that died while the phone slept still looks open, so only silence tells. */
  ping() {
    if (this.status !== "live") return;
    this.send({ type: "ping" });
    this.expectWord();
  }

  expectWord() {
    this.deadline ??= setTimeout(() => this.lose(), PATIENCE);
  }

  stopExpecting() {
    clearTimeout(this.deadline);
    this.deadline = null;
  }

  /** After a long sleep, what is shown must not pass for live while a ping goes unanswered. */
  wake() {
    if (this.status === "live" && Date.now() - this.lastHeard > PING_EVERY + PATIENCE) this.lose();
    if (this.wire) this.ping();
    else if (this.status !== "wrong-key") this.open();
  }

  lose(code) {
    this.stopExpecting();
    this.wire.onopen = this.wire.onmessage = this.wire.onclose = null;
    this.wire.close();
    this.wire = null;
    // Once sharing has stopped nobody answers, and the reason still holds.
    this.setStatus(CLOSED_AS[code] ?? (this.status === "stopped" ? "stopped" : "lost"));
    if (code === WRONG_KEY) return;
    this.retry = setTimeout(() => this.open(), this.retryIn * (0.75 + Math.random() / 2));
    this.retryIn = Math.min(2 * this.retryIn, LAST_RETRY);
  }

  setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.onStatus(status);
  }
}
