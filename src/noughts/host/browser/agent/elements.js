// Naming elements so that they are found again in another run, and where they are.
"use strict";

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** A selector for it alone. @param {Element} element @returns {string} */
function nameOf(element) {
  const parent = element.parentElement;
  const id = element.getAttribute("id");
  if (!parent || element === document.body) return element.localName;
  if (id && document.getElementById(id) === element) return "#" + CSS.escape(id);
  const kin = [...parent.children].filter((child) => child.localName === element.localName);
  return `${nameOf(parent)}>${CSS.escape(element.localName)}:nth-of-type(${kin.indexOf(element) + 1})`;
}

/** In the page, however that is scrolled. @param {Element} element @returns {Box} */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + window.scrollX, y + window.scrollY, width, height];
}

/** @param {Element} element */
function isRendered(element) {
  return element.checkVisibility({ checkVisibilityCSS: true });
}

/** @param {Element} element */
function isShown(element) {
  return element.checkVisibility({ checkVisibilityCSS: true, checkOpacity: true });
}

/** Without that of its children. @param {Element} element */
function ownText(element) {
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
  }
  return text.trim();
}

/** @param {Element | null} element */
function linesOf(element) {
  const text = element instanceof HTMLElement ? element.innerText : (element?.textContent ?? "");
  return text
    .slice(0, 5000)
    .split(/[\n\t]/)
    .map((line) => line.trim().slice(0, 200))
    .filter(Boolean);
}

function allElements() {
  return [...(document.body?.querySelectorAll(":not(script, style, br, option, defs *)") ?? [])].slice(0, 3000);
}

module.exports = { nameOf, boxOf, isRendered, isShown, ownText, linesOf, allElements };
