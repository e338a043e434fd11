// Nobody scrolls a TV, so the order is fitted to it: smaller, then in columns, then with fewer rows.

import { patch } from "./dom.js";
import { fight } from "./fight.js";

const FITS = ["large", "medium", "small", "two-columns", "two-small-columns", "three-columns"]; // tv.css gives each its look
const MOST_ROWS = 60;

export const wideScreen = matchMedia("(min-width: 960px) and (min-height: 500px)");

/** Everyone's id, those whom the table most needs to see first. */
function byImportance({ order, acting, next }) {
  const ids = (rows) => rows.map(({ id }) => id);
  const rows = order.flatMap((section) => section.rows);
  const party = rows.filter(({ pc }) => pc);
  return [
    ...new Set([...acting.slice(0, 1), ...ids(party), ...acting, ...ids(next), ...ids(rows)]),
  ];
}

export function fitFight(page, state) {
  const ids = byImportance(state.table);
  const fits = (count, fit) => {
    const shown = new Set(ids.slice(0, count));
    page.dataset.fit = fit;
    patch(
      page,
      fight(state, ({ id }) => shown.has(id)),
    );
    const order = page.querySelector(".order");
    return order.scrollWidth <= order.clientWidth && order.scrollHeight <= order.clientHeight;
  };
  let count = Math.min(ids.length, MOST_ROWS);
  if (FITS.some((fit) => fits(count, fit))) return;
  do count = Math.floor(0.9 * count);
  while (!fits(count, FITS.at(-1)) && count > 1);
}
