// How the nine cells of a board look.
"use strict";

const { isRendered, isShown, ownText } = require("./elements.js");

/** @typedef {import("./elements.js").Box} Box */
/** A cell: a part, in fractions, of an element. @typedef {{id: string, part: Box}} Spot */

const BLOCKS = 12;
/** Grid lines lie in the rim of a cell. */
const RIM = 0.1;
const ATTRIBUTES = /^(data-|aria-label$|src$|href$|xlink:href$|alt$|disabled$|d$)/;

/** @type {OffscreenCanvasRenderingContext2D | null} */
let thumbnail = null;

/**
 * Red, green and blue of parts of canvases, each shrunk to a square, in base 64.
 * @param {[HTMLCanvasElement[], DOMRect][]} views @param {number} side
 */
function pixelsOf(views, side) {
  thumbnail ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!thumbnail) return [];
  Object.assign(thumbnail.canvas, { width: side, height: side * views.length });
  // A colour that no mark is likely to have stands for transparency.
  Object.assign(thumbnail, { fillStyle: "#6a9", imageSmoothingQuality: "medium" });
  thumbnail.fillRect(0, 0, side, side * views.length);
  for (const [row, [canvases, area]] of views.entries()) {
    for (const canvas of canvases) {
      const box = canvas.getBoundingClientRect();
      const [across, down] = [canvas.width / box.width, canvas.height / box.height];
      if (!canvas.width || !canvas.height) continue;
      const [x, y] = [(area.x - box.x) * across, (area.y - box.y) * down];
      thumbnail.drawImage(canvas, x, y, area.width * across, area.height * down, 0, row * side, side, side);
    }
  }
  const all = thumbnail.getImageData(0, 0, side, side * views.length).data;
  return views.map((_, row) => {
    let bytes = "";
    for (let at = row * side * side * 4; at < (row + 1) * side * side * 4; at += 4) {
      bytes += String.fromCharCode(all[at], all[at + 1], all[at + 2]);
    }
    return btoa(bytes);
  });
}

/** The canvases that draw an element. @param {Element} element */
function canvasesOf(element) {
  if (!(element instanceof HTMLCanvasElement)) return [...element.querySelectorAll("canvas")].filter(isShown);
  const own = element.getBoundingClientRect();
  return [...document.querySelectorAll("canvas")].filter((layer) => {
    const box = layer.getBoundingClientRect();
    return isShown(layer) && Math.abs(box.x - own.x) + Math.abs(box.y - own.y) + Math.abs(box.width - own.width) < 20;
  });
}

/** @param {Element} element @param {Set<string>} traits */
function addTraits(element, traits) {
  if (!isShown(element)) return;
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  const isDrawing = element instanceof SVGElement;
  // A mark may be there from the start, shrunk to nothing or with its stroke not yet drawn.
  const isFolded =
    (width === 0 && height === 0 && element.localName !== "img") ||
    (isDrawing && parseFloat(style.strokeDashoffset) > 0.5);
  /** @param {string} trait */
  const add = (trait) =>
    traits.add((isFolded ? "~" : "") + (trait.length > 90 ? trait.length + trait.slice(-80) : trait));
  add("<" + element.localName);
  for (const name of element.classList) add("." + name);
  for (const { name, value } of element.attributes) {
    if (ATTRIBUTES.test(name)) add(`${name}=${value}`);
  }
  const isField = element instanceof HTMLInputElement;
  const text = isField ? (element.checked ? "checked" : element.value.trim()) : ownText(element);
  if (text) ["", style.color].forEach((colour) => add(`"${text}"${colour}`));
  if (style.backgroundImage !== "none") add(style.backgroundImage + style.backgroundPosition);
  add(isDrawing ? element.localName + style.stroke + style.fill : style.backgroundColor);
  for (const pseudo of isDrawing ? [] : ["::before", "::after"]) {
    const drawn = getComputedStyle(element, pseudo);
    if (drawn.content !== "none" && drawn.display !== "none" && drawn.opacity !== "0") add(pseudo + drawn.content);
  }
}

/** @param {DOMRect} box @param {Box} part */
function partOf(box, [x, y, width, height]) {
  return new DOMRect(box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height);
}

/** @param {DOMRect} box @param {DOMRect} area */
function liesIn(box, area) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isInner =
    Math.abs(x - area.x - area.width / 2) < 0.4 * area.width &&
    Math.abs(y - area.y - area.height / 2) < 0.4 * area.height;
  return isInner && box.width + box.height > 0 && box.width < 1.3 * area.width && box.height < 1.5 * area.height;
}

class Board {
  /** @param {Spot[]} spots @param {boolean} isLoose Whether its cells are known only as elements, and not by place. */
  constructor(spots, isLoose) {
    this.spots = spots;
    this.isLoose = isLoose;
    /** @type {(Element | null)[]} */
    this.elements = [];
  }

  /** A page may make its cells anew at each move. @param {number} cell */
  element(cell) {
    if (!this.elements[cell]?.isConnected) this.elements[cell] = document.querySelector(this.spots[cell].id);
    return this.elements[cell];
  }

  /** In the window. @param {number} cell */
  area(cell) {
    return partOf(this.element(cell)?.getBoundingClientRect() ?? new DOMRect(), this.spots[cell].part);
  }

  /** Nothing while the board is not there. */
  looks() {
    const elements = this.spots.flatMap((_, cell) => this.element(cell) ?? []);
    if (elements.length < 9 || !elements.some(isRendered)) return null;
    const isOneSurface = elements[0] === elements[8];
    const areas = elements.map((_, cell) => this.area(cell));
    const looks = elements.map((element) => {
      /** @type {Set<string>} */
      const traits = new Set();
      if (!isOneSurface) [element, ...element.querySelectorAll("*")].forEach((part) => addTraits(part, traits));
      return traits;
    });
    // Marks may also be laid over the cells.
    let whole = elements[0];
    while (whole.parentElement && !whole.contains(elements[8])) whole = whole.parentElement;
    for (const other of this.isLoose ? [] : (whole.parentElement ?? whole).querySelectorAll("*")) {
      if (!isOneSurface && elements.some((element) => element.contains(other))) continue;
      const box = other.getBoundingClientRect();
      const cell = areas.findIndex((area) => liesIn(box, area));
      if (cell >= 0 && !other.contains(elements[cell])) addTraits(other, looks[cell]);
    }
    const canvases = elements.map(canvasesOf);
    const inner = /** @type {Box} */ ([RIM, RIM, 1 - 2 * RIM, 1 - 2 * RIM]);
    const pixels = canvases.flat().length
      ? pixelsOf(
          areas.map((area, cell) => [canvases[cell], partOf(area, inner)]),
          BLOCKS,
        )
      : [];
    return looks.map((traits, cell) => ({ traits: [...traits], pixels: pixels[cell] }));
  }
}

module.exports = { Board, pixelsOf, canvasesOf };
