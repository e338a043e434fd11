// Tells of what is new, once: to a screen reader, in the tab's title, and by the bell.

import { fateWords } from "./actions.js";
import { byId, el } from "./dom.js";
import { isMyTurn, turnWords } from "./heading.js";
import { seatWords } from "./seating.js";

const LINES_SPOKEN = 3;

/** A new node, so that the same words said twice are heard twice. */
function say(region, words) {
  const said = words.filter(Boolean);
  if (said.length) byId(region).replaceChildren(...said.map((each) => el("p", null, each)));
}

/** What calls for this player, as words by a key that changes when it is a new call. */
function callsFor(phone) {
  const { table, options } = phone.state;
  const questions = options
    .filter(({ kind }) => kind === "answer")
    .map(({ id, label }) => [id, label]);
  return new Map([
    ...(isMyTurn(phone) ? [[`turn ${table.round}`, "Your turn"]] : []),
    ...questions,
  ]);
}

function newsOf(phone) {
  const { table, seat, own } = phone.state;
  const seated = seat.status === "seated" && `You are seated as ${seat.name}.`;
  return new Map([
    [`seat ${seat.status}`, seated || seatWords(seat)],
    [`turn ${table.round} ${table.turn}`, !isMyTurn(phone) && turnWords(phone)],
    [`next ${own?.up_next}`, own?.up_next && "You are next."],
    ...phone.state.requests.map((each) => [
      `${each.id} ${each.status}`,
      `${fateWords(each)}. ${each.words}`,
    ]),
  ]);
}

const added = (now, before) =>
  [...now].filter(([key]) => !before?.has(key)).map(([, words]) => words);

export class Herald {
  constructor(bell) {
    this.bell = bell;
  }

  tell(phone, newLines) {
    const { table } = phone.state;
    const isCurrent = table && phone.live;
    const lead = isCurrent
      ? `${isMyTurn(phone) ? "▶ " : ""}${turnWords(phone)}`
      : table && "Out of date";
    document.title = [lead, table?.title || "Beacon"].filter(Boolean).join(" · ");
    if (!isCurrent) return;
    const [calls, news] = [callsFor(phone), newsOf(phone)];
    const newCalls = added(calls, this.calls);
    const happened = this.news ? newLines.filter(({ tone }) => !tone).slice(-LINES_SPOKEN) : [];
    if (newCalls.length) this.bell.ring();
    if (!calls.size) byId("urgent").replaceChildren(); // or a screen reader could still find it
    say("urgent", newCalls);
    say("news", [...happened.map(({ text }) => text), ...added(news, this.news)]);
    Object.assign(this, { calls, news });
  }
}
