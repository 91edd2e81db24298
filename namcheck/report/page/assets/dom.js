// Building elements. Strings always become text nodes, so nothing from a user's file is ever read as markup.

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style")
      Object.assign(element.style, value); // the page's policy forbids the attribute
    else if (value != null) element.setAttribute(name, value);
  }
  return element;
}

/** Replaces the children. Those that are false, null or undefined are left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(set(document.createElement(tag), attributes), children);
const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const range = (start, stop) => Array.from({ length: Math.max(0, stop - start) }, (_, offset) => start + offset);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The number that a value's text stands for, roughly, or NaN. */
function numeric(text) {
  const [, top, bottom] = /^≈?(-?[\d.]+(?:e[-+]?\d+)?)…?(?:\/(\d+))?$/i.exec(text ?? "") ?? [];
  return text === "true" ? 1 : text === "false" ? 0 : top / (bottom ?? 1);
}

/** A value in a few characters. A number is rounded, since cutting it off could hide its size. */
function brief(text, length) {
  if (text.length <= length || !Number.isFinite(numeric(text))) return clipped(text, length);
  const value = numeric(text);
  const precisions = range(1, Math.min(length - 4, 6) + 1).reverse();
  const forms = precisions.flatMap((digits) => [
    String(Number(value.toPrecision(digits))),
    value.toExponential(digits - 1),
  ]);
  return `≈${forms.find((form) => form.length < length) ?? forms.at(-1)}`;
}
