// Clicks and types, by sending the events that a mouse and a keyboard would.
"use strict";

const { clock, nextTimer, fire } = require("./clock.js");
const { observed } = require("./hooks.js");

/**
 * The point of the window to click, and the element that is on top there. Scrolls if the point is out of view.
 * @param {Element} element @param {() => DOMRect} area
 */
function aimAt(element, area = () => element.getBoundingClientRect()) {
  const middle = () => {
    const { x, y, width, height } = area();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  let { x, y } = middle();
  if (!document.elementFromPoint(x, y)) {
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    ({ x, y } = middle());
  }
  return { x, y, target: document.elementFromPoint(x, y) };
}

// Runs one animation frame between mouse events. A page with a drawing loop may read the mouse only in that loop.
function drawFrame() {
  const entry = nextTimer("frame");
  if (!entry) return;
  clock.now += 17;
  entry[1].due = clock.now;
  fire(entry);
}

/**
 * Moves the mouse to the point, clicks, and moves it away again, so that no hover effect stays on the cell.
 * @param {{x: number, y: number}} point @param {Element} [forced] Gets the click, whatever lies there.
 */
function click({ x, y }, forced) {
  const under = () => forced ?? document.elementFromPoint(x, y) ?? document.documentElement;
  /** @param {Element} target @param {string} type @param {object} [more] */
  const send = (target, type, more) => {
    const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
    const place = { clientX: x, clientY: y, screenX: x, screenY: y, view: window };
    const flags = {
      bubbles: true,
      cancelable: true,
      composed: true,
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
    };
    if (!target.closest(":disabled")) target.dispatchEvent(new Kind(type, { ...place, ...flags, ...more }));
  };
  /** @param {Element} target @param {string} type @param {object} [more] */
  const sendBoth = (target, type, more) => ["pointer", "mouse"].forEach((device) => send(target, device + type, more));
  /** @param {Element} target @param {string} type @param {string} typeForEach */
  const cross = (target, type, typeForEach) => {
    sendBoth(target, type);
    for (let each = /** @type {Element | null} */ (target); each; each = each.parentElement) {
      sendBoth(each, typeForEach, { bubbles: false });
    }
  };
  clock.quickFrames = 6;
  const first = under();
  cross(first, "over", "enter");
  sendBoth(under(), "move");
  drawFrame();
  const pressed = under();
  sendBoth(pressed, "down", { buttons: 1, detail: 1 });
  drawFrame();
  const released = under();
  sendBoth(released, "up", { detail: 1 });
  // As in a browser, there is no click if the press has put an unrelated element under the mouse.
  if (pressed.contains(released) || released.contains(pressed)) send(released, "click", { detail: 1 });
  cross(first, "out", "leave");
}

/**
 * Clicks where a text was drawn on a canvas. Returns whether the text is there.
 * @param {HTMLCanvasElement} canvas @param {string} text
 */
function clickDrawn(canvas, text) {
  const point = observed.texts.get(canvas)?.get(text);
  if (!point) return false;
  const area = () => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    return new DOMRect(x + (point.x * width) / canvas.width, y + (point.y * height) / canvas.height);
  };
  click(aimAt(canvas, area));
  return true;
}

/**
 * Presses a control, or gives it a value. Returns whether the control exists.
 * @param {string} id @param {string} value
 */
function use(id, value) {
  const element = document.querySelector(id);
  if (!element) return false;
  if (element instanceof HTMLCanvasElement && value) return clickDrawn(element, value);
  if (!value) {
    const aim = aimAt(element);
    click(aim, aim.target && element.contains(aim.target) ? aim.target : element);
    return true;
  }
  // Use the browser's own setter. A framework such as React wraps it, and would ignore a value set through the wrapper.
  if (element instanceof HTMLSelectElement) element.selectedIndex = Number(value);
  else Reflect.set(HTMLInputElement.prototype, "value", value, element);
  for (const type of ["input", "keyup", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

module.exports = { aimAt, click, use };
