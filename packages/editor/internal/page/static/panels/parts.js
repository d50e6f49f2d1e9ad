// What several panels are made of.

import { h } from "../dom.js";
import { glyph } from "./glyphs.js";

/** @param {Element} element */
export const shows = (element) => !document.hidden && element.getClientRects().length > 0;

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Does some work again and again, with a rest between, for as long as an element is looked at.
 * A failure waits for the next round, since the shell tells of a game that has gone.
 * @param {Element} element @param {number} rest In milliseconds. @param {() => Promise<unknown>} work
 */
export function whileShown(element, rest, work) {
	let running = false;
	const run = async () => {
		if (running) return;
		for (running = true; shows(element); ) {
			await work().catch(() => {});
			await new Promise((rested) => setTimeout(rested, rest));
		}
		running = false;
	};
	new ResizeObserver(run).observe(element);
	document.addEventListener("visibilitychange", run);
}

/** @param {string} name A glyph's. @param {string} title @param {() => void} onclick */
export const glyphButton = (name, title, onclick) => h("button", { class: "flat square", title, "aria-label": title, onclick }, glyph(name));

/** @param {Element} button @param {boolean} pressed */
export const press = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/** @param {string} label @param {() => void} oninput */
export const filterBox = (label, oninput) => h("input", { type: "search", class: "dock-filter", placeholder: label, "aria-label": label, spellcheck: "false", oninput });

/** Returns a test of whether a text has every word of a filter. @param {HTMLInputElement} box */
export function matcher(box) {
	const words = box.value.toLowerCase().split(/\s+/);
	return (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
}

/** Gives a menu its options, unless it has them, and keeps its choice if that is among them. @param {HTMLSelectElement} select @param {string[][]} options Values and labels. */
export function offer(select, options) {
	if (JSON.stringify([...select.options].map((o) => [o.value, o.label])) === JSON.stringify(options)) return;
	const was = select.value;
	select.replaceChildren(...options.map(([value, label]) => h("option", { value, selected: value === was }, label)));
}

/** @param {number} ms */
export const duration = (ms) => ms.toFixed(ms < 1 ? 3 : 2);

/** @param {number} n */
export const count = (n) => n.toLocaleString("en");

/** Returns a bar that is a share, from 0 to 1, of its cell. @param {number} share */
export const meter = (share) => h("div", { class: "dock-meter" }, h("div", { style: { width: `${Math.min(share || 0, 1) * 100}%` } }));

/** Returns a canvas's context, cleared and in CSS pixels. @param {HTMLCanvasElement} canvas */
export function readied(canvas) {
	canvas.width = canvas.clientWidth * devicePixelRatio;
	canvas.height = canvas.clientHeight * devicePixelRatio;
	const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	context.scale(devicePixelRatio, devicePixelRatio);
	return context;
}

/** @param {string} name That of a CSS variable. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
