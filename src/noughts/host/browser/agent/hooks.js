// What a page does besides changing its elements: listening, loading, playing sounds, writing on a canvas.
"use strict";

const { noteDraw } = require("./chance.js");
const { real, schedule } = require("./clock.js");

/** @typedef {{x: number, y: number}} Point */

const CLICKS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const ENDS = ["animationend", "transitionend", "finish"];

const noted = {
  /** @type {WeakSet<EventTarget>} */
  clickable: new WeakSet(),
  awaitsAnimations: false,
  /** How many outside the page's thread may yet answer it. */
  helpers: 0,
  /** @type {Promise<unknown>[]} */
  loading: [],
  /** Where each text lies, in the canvas's own pixels. @type {Map<HTMLCanvasElement, Map<string, Point>>} */
  texts: new Map(),
};

/**
 * Has `note` called after each call of a method.
 * @param {any} owner @param {string} name @param {(self: any, given: any[], result: any) => void} note
 */
function after(owner, name, note) {
  const original = owner[name];
  /** @param {any[]} given */
  owner[name] = function (...given) {
    const result = original.apply(this ?? window, given);
    note(this ?? window, given, result);
    return result;
  };
}

const listen = EventTarget.prototype.addEventListener;

/** @param {EventTarget} target @param {string[]} events */
function trackUntil(target, events) {
  noted.loading.push(
    new Promise((resolve) => events.forEach((event) => listen.call(target, event, resolve, { once: true }))),
  );
}

function watchLoading() {
  /** @param {Promise<unknown>} answer */
  const asksOutside = (answer) => {
    const done = () => (noted.helpers -= 1);
    noted.helpers += 1;
    answer.then(done, done);
    noted.loading.push(answer);
  };
  after(window, "fetch", (_self, _given, answer) => asksOutside(answer));
  for (const name of ["json", "text"])
    after(Response.prototype, name, (_self, _given, body) => noted.loading.push(body));
  after(XMLHttpRequest.prototype, "send", (request) => {
    if (request.readyState < 4) asksOutside(new Promise((resolve) => listen.call(request, "loadend", resolve)));
  });
  for (const helper of [Worker.prototype, WebSocket.prototype]) {
    after(helper, "postMessage" in helper ? "postMessage" : "send", () => {
      noteDraw("unwatched");
      noted.helpers += 1;
    });
  }
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src") ?? {};
  // One that is in no document may be meant for a canvas, once it has come.
  after(source, "set", (image) => {
    if (noted.texts.size > 0 && !image.isConnected && image.loading !== "lazy") trackUntil(image, ["load", "error"]);
  });
  Object.defineProperty(HTMLImageElement.prototype, "src", source);
}

function watchCanvases() {
  const pen = CanvasRenderingContext2D.prototype;
  after(HTMLCanvasElement.prototype, "getContext", (canvas) => {
    if (!noted.texts.has(canvas)) noted.texts.set(canvas, new Map());
  });
  for (const name of ["fillText", "strokeText"]) {
    after(pen, name, (context, [text, x, y]) => {
      if (String(text).length < 2) return;
      const size = context.measureText(text);
      const middle = new DOMPoint(
        x + (size.actualBoundingBoxRight - size.actualBoundingBoxLeft) / 2,
        y + (size.actualBoundingBoxDescent - size.actualBoundingBoxAscent) / 2,
      );
      noted.texts.get(context.canvas)?.set(String(text), context.getTransform().transformPoint(middle));
    });
  }
  for (const name of ["clearRect", "fillRect"]) {
    after(pen, name, ({ canvas }, [, , width, height]) => {
      if (width >= canvas.width && height >= canvas.height) noted.texts.get(canvas)?.clear();
    });
  }
}

function installHooks() {
  after(EventTarget.prototype, "addEventListener", (target, [type]) => {
    if (CLICKS.includes(type)) noted.clickable.add(target);
    if (ENDS.includes(type)) noted.awaitsAnimations = true;
  });
  watchLoading();
  watchCanvases();
  HTMLMediaElement.prototype.play = async function () {
    schedule("once", 300, () => this.dispatchEvent(new Event("ended")));
  };
  // Its tab may have no window.
  Object.defineProperties(document, { hidden: { value: false }, visibilityState: { value: "visible" } });
  // These would get round the rule on what may be fetched.
  ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  Object.assign(window, { RTCPeerConnection: undefined, webkitRTCPeerConnection: undefined });
}

/** @param {EventTarget} target */
function listensForClicks(target) {
  return noted.clickable.has(target) || CLICKS.some((type) => Reflect.get(target, "on" + type));
}

/** @param {number} milliseconds @param {Promise<unknown>} [work] */
function atMost(milliseconds, work = new Promise(() => {})) {
  return Promise.race([work, new Promise((resolve) => real.setTimeout(resolve, milliseconds))]);
}

const errand = new MessageChannel();
/** @type {WeakSet<HTMLImageElement>} */
const awaitedImages = new WeakSet();

/** Lets promises, loads and CSS animations come to their ends. */
async function catchUp() {
  for (let round = 0; round < 10; round++) {
    await new Promise((resolve) => {
      errand.port1.onmessage = resolve;
      errand.port2.postMessage(null);
    });
    for (const image of document.images) {
      if (image.complete || image.loading === "lazy" || awaitedImages.has(image)) continue;
      awaitedImages.add(image);
      trackUntil(image, ["load", "error"]);
    }
    if (noted.loading.length === 0) break;
    await atMost(2000, Promise.allSettled(noted.loading.splice(0)));
  }
  for (let round = 0; round < 5 && finishAnimations(); round++) await atMost(100, new Promise(real.frame));
}

/** Returns whether the page waits for the events, which only a real frame sends. */
function finishAnimations() {
  let isAwaited = false;
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running") continue;
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    if (effect.getComputedTiming().endTime === Infinity || animation.playbackRate === 0) {
      animation.cancel();
      continue;
    }
    animation.finish();
    const target = /** @type {HTMLElement | null} */ (effect.target);
    isAwaited ||= noted.awaitsAnimations || !!(animation.onfinish || target?.onanimationend || target?.ontransitionend);
  }
  return isAwaited;
}

module.exports = { noted, listen, installHooks, listensForClicks, atMost, catchUp };
