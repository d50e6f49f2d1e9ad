// A graph of some time in each recent frame.

import { h, setText } from "../dom.js";
import { colour, duration, readied } from "./parts.js";

/** A shorter history comes in from the right. */
const leastSamples = 300;

/** Returns the least of 1, 2, 5, 10, 20 and so on that is not below a number. @param {number} n */
function roundUp(n) {
	const unit = 10 ** Math.floor(Math.log10(n));
	return unit * ([1, 2, 5].find((step) => step * unit >= n) ?? 10);
}

/** @param {string} tint A CSS variable. */
export function makeGraph(tint) {
	/** @type {number[]} */
	let samples = [];
	let pointed = -1, missing = "";
	const title = h("b", { class: "clip", style: { color: `var(${tint})` } }), figures = h("span", { class: "muted clip" });
	const canvas = h("canvas", {
		onpointermove: (/** @type {PointerEvent} */ event) => draw(Math.floor((event.offsetX / canvas.clientWidth) * samples.length)),
		onpointerleave: () => draw(-1),
	});
	const element = h("figure", { class: "graph" }, h("figcaption", null, title, figures), canvas);

	/** @param {number} at The sample under the pointer, or -1. */
	function draw(at = pointed) {
		pointed = at;
		const context = readied(canvas), width = canvas.clientWidth, height = canvas.clientHeight;
		const ran = samples.filter((ms) => ms > 0), most = Math.max(...ran, 0);
		if (ran.length === 0) return setText(figures, missing);
		const mean = ran.reduce((sum, ms) => sum + ms) / ran.length, top = roundUp(most), step = width / samples.length;
		setText(figures, at in samples ? `${duration(samples[at])} ms, ${samples.length - 1 - at} frames ago` : `mean ${duration(mean)}   max ${duration(most)} ms`);
		context.fillStyle = colour("--line");
		context.fillRect(0, Math.round(height / 2), width, 1);
		context.beginPath();
		samples.forEach((ms, i) => context.rect(i * step, height, step, (-ms / top) * height));
		[context.fillStyle, context.globalAlpha] = [colour(tint), 0.7];
		context.fill();
		[context.fillStyle, context.globalAlpha, context.font] = [colour("--text"), 0.8, "10px system-ui, sans-serif"];
		if (at in samples) context.fillRect(at * step, 0, 1, height);
		context.fillText(`${Number(top.toPrecision(1))} ms`, 4, 11);
	}

	new ResizeObserver(() => draw()).observe(canvas);
	return {
		element,
		/** @param {string} name @param {number[]} [history] In milliseconds. @param {string} [otherwise] What to say of an empty one. */
		show(name, history = [], otherwise = "") {
			setText(title, name);
			[samples, missing] = [[...Array(Math.max(leastSamples - history.length, 0)).fill(0), ...history], otherwise];
			draw();
		},
	};
}
