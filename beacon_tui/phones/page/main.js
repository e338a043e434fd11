// Joins the parts, and draws the page whenever anything changes.

import { Actions } from "./actions.js";
import { Bell } from "./bell.js";
import { byId, patch, patchInPlace } from "./dom.js";
import { fight } from "./fight.js";
import { Form } from "./form.js";
import { heading } from "./heading.js";
import { Herald } from "./herald.js";
import { Log } from "./log.js";
import { noticeFor } from "./notice.js";
import { Phone } from "./phone.js";
import { Seating } from "./seating.js";
import { sheet } from "./sheet.js";
import { showTabs } from "./tabs.js";
import { fitFight, wideScreen } from "./tv.js";

const phone = new Phone(location.hash.slice(1), draw);
const bell = new Bell(draw);
const herald = new Herald(bell);
const log = new Log(byId("log"));
const form = new Form(byId("form"), phone);
const seating = new Seating(phone, draw);
const actions = new Actions(phone, form, draw);

function draw() {
  const { table } = phone.state;
  const notice = noticeFor(phone);
  const onTv = Boolean(table) && wideScreen.matches && !phone.hasSeat;
  document.body.classList.toggle("empty", !table);
  document.body.classList.toggle("tv", onTv);
  byId("notice").className = notice.tone;
  patch(byId("notice"), notice.text);
  patch(byId("heading"), heading(phone, bell));
  showTabs(onTv ? [] : phone.hasSeat ? ["fight", "sheet", "log"] : ["fight", "log"]);
  patch(byId("dock"), table && [seating.view(onTv), actions.view()]);
  patchInPlace(byId("sheet"), sheet(phone));
  if (onTv) fitFight(byId("fight"), phone.state);
  else patchInPlace(byId("fight"), table && fight(phone.state));
  form.update();
  herald.tell(phone, log.show(table?.log ?? []));
}

addEventListener("resize", draw);
addEventListener("hashchange", () => location.reload()); // a new link, scanned into the same tab
draw();
