// Small questions about elements: their names, places, visibility and text.
"use strict";

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/**
 * A CSS selector that finds this element alone, in this run and in any other.
 * @param {Element} element @returns {string}
 */
function nameOf(element) {
  const parent = element.parentElement;
  const id = element.getAttribute("id");
  if (!parent || element === document.body) return element.localName;
  if (id && document.getElementById(id) === element) return "#" + CSS.escape(id);
  const similar = [...parent.children].filter((child) => child.localName === element.localName);
  return `${nameOf(parent)}>${CSS.escape(element.localName)}:nth-of-type(${similar.indexOf(element) + 1})`;
}

/** Where it lies in the page, however the page is scrolled. @param {Element} element @returns {Box} */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + window.scrollX, y + window.scrollY, width, height];
}

/** Whether it is visible, or would be if it were not fully transparent. @param {Element} element */
function isRendered(element) {
  return element.checkVisibility({ checkVisibilityCSS: true });
}

/** @param {Element} element */
function isShown(element) {
  return element.checkVisibility({ checkVisibilityCSS: true, checkOpacity: true });
}

/** The text directly inside it, without that of its children. @param {Element} element */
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
