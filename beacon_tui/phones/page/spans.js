// The engine's toned text. Its pips are drawn, and spoken as numbers.

import { el } from "./dom.js";

const PIPS = /([●○]+|[■□]+)/;
const FULL = /[●■]/g;
const SHAPES = { "●": "round", "○": "round", "■": "square", "□": "square" };
const MOST_PIPS = 12;

export function pips(full, most, shape, tone = "accent") {
  if (most > MOST_PIPS) return el("span", { tone }, `${full}/${most}`);
  const marks = Array.from({ length: most }, (_, place) => el(place < full ? "i.full" : "i"));
  return el(
    "span.pips",
    { tone: `${shape} ${tone}`, role: "img", "aria-label": `${full} of ${most}` },
    marks,
  );
}

/** Pips come as two spans, the full and the empty. Here they become one piece. */
function pieces(line) {
  const found = [];
  for (const [whole, tone] of line) {
    for (const text of whole.split(PIPS).filter(Boolean)) {
      const shape = SHAPES[text[0]];
      if (shape && shape === found.at(-1)?.shape) found.at(-1).text += text;
      else found.push({ text, tone, shape });
    }
  }
  return found;
}

export function spans(line) {
  return pieces(line).map(({ text, tone, shape }) =>
    shape
      ? pips(text.match(FULL)?.length ?? 0, text.length, shape, tone)
      : el("span", { tone }, text),
  );
}

/** The numbers stand beside it, so a screen reader skips it. */
function bar(left, most) {
  const tone = 2 * left > most ? "good" : 4 * left > most ? "warn" : "bad";
  return el("progress", {
    tone,
    value: Math.max(left, 0),
    max: Math.max(most, 1),
    "aria-hidden": true,
  });
}

/** Two spaces part one number from the next, and a line may break only there. */
function gauges(line) {
  const found = [[]];
  for (const [whole, tone] of line) {
    whole.split("  ").forEach((text, place) => {
      if (place) found.push([]);
      if (text) found.at(-1).push([text, tone]);
    });
  }
  return found.filter((gauge) => gauge.length);
}

export function vitals({ vitals: line, health }) {
  const gauge = (each, place) => [
    el("span.gauge", null, !place && health && bar(...health), spans(each)),
    " ",
  ];
  return line.length > 0 && el("p.vitals", null, gauges(line).map(gauge));
}

export function badges(line) {
  const badge = (span) => [el("span.badge", { tone: span[1] }, spans([span])), " "];
  return line.length > 0 && el("p.badges", null, line.map(badge));
}
