// Picking a character, and waiting for the GM.

import { button, el } from "./dom.js";

/** What has become of the seat, or nothing where there is nothing to tell. */
export function seatWords({ status, name }) {
  return {
    asked: `Waiting for the GM to seat you as ${name}…`,
    absent: `${name} is not in this fight. The seat is still yours.`,
    refused: "The GM did not give you that seat.",
    revoked: "The GM has taken your seat back.",
  }[status];
}

export class Seating {
  constructor(phone, redraw) {
    Object.assign(this, { phone, redraw });
    this.folded = null; // until the player says, it is folded on a TV and open on a phone
  }

  fold(folded) {
    this.folded = folded;
    this.redraw();
  }

  view(onTv) {
    const { phone } = this;
    const { table, seat, seating, taken, away } = phone.state;
    const words = seatWords(seat) && el("p.seat", null, seatWords(seat));
    if (seat.status === "asked") {
      return el(
        "div.beside",
        null,
        words,
        button(".quiet", { onclick: () => phone.leave(), disabled: !phone.live }, "Cancel"),
      );
    }
    if (phone.hasSeat || !seating || away || !table.characters.length) return words;
    if (this.folded ?? (onTv && !words))
      return button(".quiet.fold", { onclick: () => this.fold(false) }, "Take a seat");
    const character = ({ id, name }) =>
      button(
        ".option",
        { key: id, onclick: () => phone.claim(id), disabled: !phone.live },
        el("b", null, name),
        taken.includes(id) && el("small", null, " on another phone"),
      );
    return [
      words,
      el(
        "div.beside",
        null,
        el("h2", null, "Who are you?"),
        button(".quiet", { onclick: () => this.fold(true) }, "Just watch"),
      ),
      el("div.options", null, table.characters.map(character)),
    ];
  }
}
