// What is always in sight: the round, whose turn it is, who is next, and one's own numbers.

import { button, el } from "./dom.js";
import { vitals } from "./spans.js";

const NEXT_SHOWN = 3;
const LONG_TURN = 16; // letters, past which a phone has to write it smaller

export const isMyTurn = (phone) =>
  Boolean(phone.live && !phone.state.away && phone.state.own?.my_turn);

export function turnWords(phone) {
  const { table } = phone.state;
  return isMyTurn(phone) ? "Your turn" : table.turn || "The party";
}

function nextWords({ table, own }) {
  const names = table.next
    .slice(0, NEXT_SHOWN)
    .map(({ id, name }) => (id === own?.id ? "you" : name));
  const more = table.next.length - names.length;
  return names.length ? `Next: ${names.join(", ")}${more ? ` +${more}` : ""}` : "";
}

export function heading(phone, bell) {
  const { table, own } = phone.state;
  if (!table) return el("h1.unseen", null, "Beacon");
  const moment = table.started && !table.over ? [`Round ${table.round}`, table.phase] : [];
  const place = [...moment, table.title || table.game].filter(Boolean).join(" · ");
  const turn = turnWords(phone);
  return [
    el(
      "div.turn",
      { tone: isMyTurn(phone) && "mine" },
      el(
        "div",
        null,
        el("p.place", null, place),
        el("h1", { tone: turn.length > LONG_TURN && "long" }, turn),
        el("p.next", { tone: own?.up_next && "soon" }, nextWords(phone.state)),
      ),
      phone.hasSeat &&
        button(".quiet", { onclick: () => bell.toggle() }, bell.muted ? "Sound off" : "Sound on"),
    ),
    own && el("div.me", null, el("b", null, own.name), vitals(own)),
  ];
}
