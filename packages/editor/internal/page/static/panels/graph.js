// A graph of some time in each recent frame.

import { h, setText } from "../dom.js";
import { colour, duration, readied } from "./parts.js";

/** A shorter history comes in from the right. */
const leastSamples = 300;

const captionHeight = 18;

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
	const scale = h("small", { class: "clip" });
	const canvas = h("canvas", {
		onpointermove: (/** @type {PointerEvent} */ event) => draw(Math.floor((event.offsetX / canvas.clientWidth) * samples.length)),
		onpointerleave: () => draw(-1),
	});
	const element = h("figure", { class: "graph" }, h("figcaption", null, title, scale, figures), canvas);

	/** @param {number} at The sample under the pointer, or -1. */
	function draw(at = pointed) {
		pointed = at;
		const context = readied(canvas), width = canvas.clientWidth, height = canvas.clientHeight;
		const ran = samples.filter((ms) => ms > 0).sort((a, b) => a - b), most = ran.at(-1) ?? 0;
		element.classList.toggle("idle", ran.length === 0);
		if (ran.length === 0) return setText(figures, missing);
		// Rare spikes go off the top, or they would flatten all the rest.
		const top = roundUp(ran[Math.floor(ran.length * 0.95)] * 1.2);
		const mean = ran.reduce((sum, ms) => sum + ms) / ran.length, step = width / samples.length;
		setText(figures, at in samples ? `${duration(samples[at])} ms, ${samples.length - 1 - at} frames ago` : `mean ${duration(mean)}   max ${duration(most)} ms`);
		context.fillStyle = colour("--line");
		context.fillRect(0, captionHeight, width, 1);
		context.beginPath();
		samples.forEach((ms, i) => context.rect(i * step, height, step, -Math.min(ms / top, 1) * (height - captionHeight)));
		[context.fillStyle, context.globalAlpha] = [colour(tint), 0.7];
		context.fill();
		context.fillStyle = colour("--text");
		if (at in samples) context.fillRect(at * step, 0, 1, height);
		setText(scale, `0 to ${Number(top.toPrecision(1))} ms`);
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
