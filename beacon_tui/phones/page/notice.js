// Plain words for why the page is not showing a live fight.

const SCAN = "Scan the code on the GM’s screen.";

/** `{text, tone}`. The text is empty while all is well. */
export function noticeFor(phone) {
  const { table, away } = phone.state;
  const time = phone.socket?.lastHeard?.toLocaleTimeString([], {
    hour: "numeric",
    minute: "2-digit",
  });
  const stale = table ? ` This is the fight as it stood at ${time}.` : "";
  const trouble = {
    "no-key": `This link has no key. ${SCAN}`,
    "wrong-key": `This link’s key is wrong, or the GM has made a new one. ${SCAN}`,
    full: "The table is full. This page will join when there is room.",
    stopped: `The GM has stopped sharing.${stale}`,
    lost: table
      ? `Out of date: reconnecting…${stale}`
      : "The GM’s laptop does not answer. Are you on the same Wi-Fi? Still trying…",
  }[phone.status];
  if (trouble) return { text: trouble, tone: "trouble" };
  if (!phone.live) return { text: "Connecting…", tone: "" };
  return { text: away || !table ? "The GM is between fights." : "", tone: "" };
}
