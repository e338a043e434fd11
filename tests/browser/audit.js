// What is wrong with the page as it stands: sideways scroll, small or nameless targets, faint text.
() => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const inSight = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
  const all = [scope, ...scope.querySelectorAll("*")].filter(inSight);
  const complain = (element, fault) => faults.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);

  const channels = (color) => color.match(/[\d.]+/g).map(Number);
  const luminance = (color) => {
    const linear = channels(color).map((c) => (c <= 10 ? c / 3294 : (c / 269 + 0.0521) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const ground = (element) => {
    const color = getComputedStyle(element).backgroundColor;
    return channels(color)[3] === 0 ? ground(element.parentElement) : color;
  };

  if (document.documentElement.scrollWidth > screen.width) faults.push("the page scrolls sideways");
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page is taller than the screen");
  for (const element of all) {
    const style = getComputedStyle(element);
    const isCutOnPurpose = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
    if (style.overflowX !== "visible" && !isCutOnPurpose && !element.matches("input, progress")) {
      if (element.scrollWidth > element.clientWidth) complain(element, "too wide");
    }
    if (element.matches("button, input")) {
      const target = element.closest("label") ?? element;
      const { width, height } = target.getBoundingClientRect();
      if (Math.min(width, height) < 44) complain(element, `only ${width} by ${height}`);
      if (!target.innerText.trim()) complain(element, "no name");
    }
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && !element.closest(":disabled")) {
      const [dark, light] = [style.color, ground(element)].map(luminance).sort((a, b) => a - b);
      if ((light + 0.05) / (dark + 0.05) < 4.5) complain(element, "too faint");
    }
  }
  return faults;
}
