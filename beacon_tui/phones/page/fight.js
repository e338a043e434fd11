// The clocks and the order of turns.

import { el, unseen } from "./dom.js";
import { badges, pips, vitals } from "./spans.js";

const MARKS = { acting: "acting now", begun: "has begun", gone: "has gone" };

function row(who, ownId) {
  const standing = who.state && who.state !== "up" ? [[who.state, "bad"]] : [];
  const isSaid = who.badges.some(([text]) => text.includes(who.state));
  return el(
    "li.row",
    { key: who.id, tone: `${who.mark} ${who.side === "party" ? "friend" : "foe"}` },
    el(
      "p.name",
      null,
      el("b", null, who.name),
      who.id === ownId && el("span.you", null, " you"),
      unseen(
        [who.side !== "party" && "foe", MARKS[who.mark]]
          .filter(Boolean)
          .map((word) => `, ${word}`)
          .join(""),
      ),
    ),
    vitals(who),
    badges([...(isSaid ? [] : standing), ...who.badges]),
  );
}

function section({ title, current, rows }, ownId, isShown) {
  const shown = rows.filter(isShown);
  const more = rows.length - shown.length;
  return [
    title &&
      el("h2", { key: title, tone: current && "current" }, title, current && unseen(", now")),
    el(
      "ol",
      { key: title, role: "list" },
      shown.map((who) => row(who, ownId)),
      more > 0 && el("li.more.dim", null, shown.length ? `and ${more} more` : `${more} not shown`),
    ),
  ];
}

function clock({ name, filled, segments }) {
  return el(
    "li.clock",
    { key: name },
    el("b", null, name),
    " ",
    pips(filled, segments, "square", "warn"),
  );
}

/** `isShown` picks the rows where there is no room for all. The rest are counted. */
export function fight({ table, own }, isShown = () => true) {
  const sections = table.order.filter(({ rows }) => rows.length);
  return [
    table.clocks.length > 0 &&
      el("ul.clocks", { role: "list", "aria-label": "Clocks" }, table.clocks.map(clock)),
    badges(table.moments),
    el(
      "div.order",
      null,
      sections.map((each) => section(each, own?.id, isShown)),
      !sections.length && el("p.dim", null, "Nobody is here yet."),
    ),
  ];
}
