// This phone at the table: the last state sent, its seat, and what it may say.

import { Socket } from "./socket.js";
import { recall, remember } from "./storage.js";

const NOTHING_YET = {
  table: null,
  away: false,
  seating: false,
  taken: [],
  seat: { status: "none", name: "" },
  own: null,
  options: [],
  requests: [],
};

const nonce = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export class Phone {
  constructor(key, onChange) {
    Object.assign(this, { key, onChange });
    this.state = NOTHING_YET;
    this.unheard = new Map(); // requests that no state has listed yet, by nonce
    this.optionOf = new Map(); // the option of each request made here, by nonce
    const stored = recall("seat");
    this.seatKey = stored?.key === key ? stored.seat : null;
    if (!key) return;
    this.socket = new Socket({
      hello: () => ({ type: "hello", key, seat: this.seatKey }),
      onMessage: (message) => this.hear(message),
      onStatus: (status) => this.changeStatus(status),
    });
  }

  get status() {
    return this.socket?.status ?? "no-key";
  }

  get live() {
    return this.status === "live";
  }

  get hasSeat() {
    return ["seated", "absent"].includes(this.state.seat.status);
  }

  /** The server's list of requests, and then those still on their way to it. */
  get requests() {
    const sending = [...this.unheard].map(([id, { words }]) => ({ id, words, status: "sending" }));
    return [...this.state.requests, ...sending];
  }

  /** Whether a request for this option has yet to be taken or dropped. */
  awaits(option) {
    const isOpen = ({ status }) => status === "sending" || status === "waiting";
    return this.requests.some((each) => isOpen(each) && this.optionOf.get(each.id) === option.id);
  }

  claim(who) {
    this.socket.send({ type: "claim", who });
  }

  leave() {
    this.socket.send({ type: "leave" });
    this.keepSeat(null);
  }

  ask(option, { targets = [], totals = {}, choice = null } = {}) {
    const message = { type: "request", id: nonce(), option: option.id, targets, totals, choice };
    this.unheard.set(message.id, { message, words: option.label });
    this.optionOf.set(message.id, option.id);
    this.socket.send(message);
    this.socket.expectWord();
    this.onChange();
  }

  withdraw(id) {
    this.socket.send({ type: "withdraw", id });
  }

  keepSeat(seatKey) {
    this.seatKey = seatKey;
    remember("seat", seatKey && { key: this.key, seat: seatKey });
  }

  hear(message) {
    if (message.type === "key") this.keepSeat(message.seat);
    if (message.type !== "state") return;
    const seatChanged = message.seat.status !== this.state.seat.status;
    this.state = message;
    if (seatChanged && ["revoked", "refused"].includes(message.seat.status)) this.keepSeat(null);
    if (!this.hasSeat) this.unheard.clear();
    for (const { id } of message.requests) this.unheard.delete(id);
    if (this.live) this.onChange(); // else the change of status follows at once
  }

  changeStatus(status) {
    if (status === "wrong-key") this.state = NOTHING_YET;
    // The server acts on a nonce once, so sending it again is safe.
    if (status === "live") this.unheard.forEach(({ message }) => this.socket.send(message));
    this.onChange();
  }
}
