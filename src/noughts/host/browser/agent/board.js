// Describes the appearance of a board's nine cells, as the features from which bots/gui/mark_classifier.hpp learns the
// marks. A cell such as `<td class="taken">X</td>` gives `<td`, `.taken` and `"X"`, among others.
"use strict";

const { isRendered, isShown, ownText } = require("./elements.js");

/** @typedef {import("./elements.js").Box} Box */
/** A cell, as an element and a part of it in fractions. @typedef {{id: string, part: Box}} Spot */

const CELL_PICTURE_SIDE = 12;
/** This fraction of a cell is left out of its picture at each side, because grid lines lie there. */
const MARGIN = 0.1;
const ATTRIBUTES = /^(data-|aria-label$|src$|href$|xlink:href$|alt$|disabled$|d$)/;

/** @type {OffscreenCanvasRenderingContext2D | null} */
let thumbnail = null;

/**
 * A picture of each region, shrunk to a square: its red, green and blue bytes in base 64. A region is an area of the
 * window, with the canvases that draw on it.
 * @param {[HTMLCanvasElement[], DOMRect][]} regions @param {number} side
 */
function pixelsOf(regions, side) {
  thumbnail ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!thumbnail) return [];
  Object.assign(thumbnail.canvas, { width: side, height: side * regions.length });
  // A colour that no mark is likely to have stands for transparency.
  Object.assign(thumbnail, { fillStyle: "#6a9", imageSmoothingQuality: "medium" });
  thumbnail.fillRect(0, 0, side, side * regions.length);
  for (const [row, [canvases, area]] of regions.entries()) {
    for (const canvas of canvases) {
      const box = canvas.getBoundingClientRect();
      const [across, down] = [canvas.width / box.width, canvas.height / box.height];
      if (!canvas.width || !canvas.height) continue;
      const [x, y] = [(area.x - box.x) * across, (area.y - box.y) * down];
      thumbnail.drawImage(canvas, x, y, area.width * across, area.height * down, 0, row * side, side, side);
    }
  }
  const all = thumbnail.getImageData(0, 0, side, side * regions.length).data;
  return regions.map((_, row) => {
    let bytes = "";
    for (let at = row * side * side * 4; at < (row + 1) * side * side * 4; at += 4) {
      bytes += String.fromCharCode(all[at], all[at + 1], all[at + 2]);
    }
    return btoa(bytes);
  });
}

/**
 * The canvases inside an element or, for a canvas, all those that are layered in the same place.
 * @param {Element} element
 */
function canvasesOf(element) {
  if (!(element instanceof HTMLCanvasElement)) return [...element.querySelectorAll("canvas")].filter(isShown);
  const own = element.getBoundingClientRect();
  return [...document.querySelectorAll("canvas")].filter((layer) => {
    const box = layer.getBoundingClientRect();
    return isShown(layer) && Math.abs(box.x - own.x) + Math.abs(box.y - own.y) + Math.abs(box.width - own.width) < 20;
  });
}

/** @param {Element} element @param {Set<string>} features */
function addFeatures(element, features) {
  if (!isShown(element)) return;
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  const isDrawing = element instanceof SVGElement;
  // A mark may be in the document from the start, shrunk to nothing or with its stroke not yet drawn. Its features then
  // get the prefix `~`, so that they count as new when it appears.
  const isFolded =
    (width === 0 && height === 0 && element.localName !== "img") ||
    (isDrawing && parseFloat(style.strokeDashoffset) > 0.5);
  /** @param {string} feature */
  const add = (feature) =>
    features.add((isFolded ? "~" : "") + (feature.length > 90 ? feature.length + feature.slice(-80) : feature));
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

/**
 * Whether a box is near the middle of a cell's area, and not much larger.
 * @param {DOMRect} box @param {DOMRect} area
 */
function liesIn(box, area) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isInner =
    Math.abs(x - area.x - area.width / 2) < 0.4 * area.width &&
    Math.abs(y - area.y - area.height / 2) < 0.4 * area.height;
  return isInner && box.width + box.height > 0 && box.width < 1.3 * area.width && box.height < 1.5 * area.height;
}

class Board {
  /** @param {Spot[]} spots @param {boolean} ignoresLayout Whether the cells' places mean nothing. */
  constructor(spots, ignoresLayout) {
    this.spots = spots;
    this.ignoresLayout = ignoresLayout;
    /** @type {(Element | null)[]} */
    this.elements = [];
  }

  /** The cell's element, which is looked up again if the page has rebuilt its cells. @param {number} cell */
  element(cell) {
    if (!this.elements[cell]?.isConnected) this.elements[cell] = document.querySelector(this.spots[cell].id);
    return this.elements[cell];
  }

  /** Where the cell lies in the window. @param {number} cell */
  area(cell) {
    return partOf(this.element(cell)?.getBoundingClientRect() ?? new DOMRect(), this.spots[cell].part);
  }

  /** A hash of the elements that are not in a cell, with all their attributes but without their text. */
  appearanceBeside() {
    const cells = this.spots.flatMap((_, cell) => this.element(cell) ?? []);
    let hash = 0;
    /** @param {Element} element */
    const add = (element) => {
      if (cells.includes(element)) return;
      for (const text of [element.localName, ...[...element.attributes].map(({ name, value }) => name + value)]) {
        for (let at = 0; at < Math.min(text.length, 300); at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
      }
      for (const child of element.children) add(child);
    };
    if (document.body) add(document.body);
    return hash;
  }

  /** The features and the pixels of each cell, or null while the board is not shown. */
  features() {
    const elements = this.spots.flatMap((_, cell) => this.element(cell) ?? []);
    if (elements.length < 9 || !elements.some(isRendered)) return null;
    const isOneSurface = elements[0] === elements[8];
    const areas = elements.map((_, cell) => this.area(cell));
    const cells = elements.map((element) => {
      /** @type {Set<string>} */
      const features = new Set();
      if (!isOneSurface) [element, ...element.querySelectorAll("*")].forEach((part) => addFeatures(part, features));
      return features;
    });
    // A mark may also be a separate element that is positioned over its cell.
    let whole = elements[0];
    while (whole.parentElement && !whole.contains(elements[8])) whole = whole.parentElement;
    for (const other of this.ignoresLayout ? [] : (whole.parentElement ?? whole).querySelectorAll("*")) {
      if (!isOneSurface && elements.some((element) => element.contains(other))) continue;
      const box = other.getBoundingClientRect();
      const cell = areas.findIndex((area) => liesIn(box, area));
      if (cell >= 0 && !other.contains(elements[cell])) addFeatures(other, cells[cell]);
    }
    const canvases = elements.map(canvasesOf);
    const inner = /** @type {Box} */ ([MARGIN, MARGIN, 1 - 2 * MARGIN, 1 - 2 * MARGIN]);
    const pixels = canvases.flat().length
      ? pixelsOf(
          areas.map((area, cell) => [canvases[cell], partOf(area, inner)]),
          CELL_PICTURE_SIDE,
        )
      : [];
    return cells.map((features, cell) => ({ features: [...features], pixels: pixels[cell] }));
  }
}

module.exports = { Board, pixelsOf, canvasesOf };
