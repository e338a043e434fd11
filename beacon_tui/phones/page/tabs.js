// Which of the three pages is in front. Each keeps its own scroll.

import { button, byId, patch } from "./dom.js";

const TITLES = { fight: "Fight", sheet: "Character", log: "Log" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let chosen = "fight";

/** With no `names` there are no tabs, and the stylesheet lays the pages out. */
export function showTabs(names) {
  if (!names.includes(chosen)) chosen = "fight";
  const choose = (name) => {
    chosen = name;
    showTabs(names);
    byId(`tab-${name}`).focus();
  };
  const tab = (name, place) =>
    button(
      "",
      {
        key: name,
        id: `tab-${name}`,
        role: "tab",
        tabindex: name === chosen ? 0 : -1,
        "aria-selected": name === chosen,
        "aria-controls": name,
        onclick: () => choose(name),
        onkeydown: ({ key }) => {
          if (key in STEPS) choose(names.at((place + STEPS[key]) % names.length));
        },
      },
      TITLES[name],
    );
  patch(byId("tabs"), names.map(tab));
  for (const name of Object.keys(TITLES)) {
    byId(name).classList.toggle("front", name === chosen);
    byId(name).setAttribute("role", names.length ? "tabpanel" : "region");
  }
}
