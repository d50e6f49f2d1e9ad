// The profiler's graphs and its tree of scopes. Asking keeps the profiler on, so it stops soon after the panel is left.

import { fill, h } from "../dom.js";
import { glyph } from "./glyphs.js";
import { makeGraph } from "./graph.js";
import { duration, filterBox, glyphButton, matcher, meter, press, whileShown } from "./parts.js";

/** @typedef {{id: number, name: string, system: boolean, depth: number, calls: number, last: number, mean: number, max: number, history?: number[]}} Scope */

/** @type {import("./index.js").Mount} */
export function mountProfiler(element, editor) {
	/** @type {Scope[]} */
	let scopes = [];
	let chosen = 0, held = false;
	/** The scopes that have been opened or closed by hand. @type {Map<number, boolean>} */
	const opened = new Map();

	const [frame, tick, gpu, own] = ["--accent", "--good", "--warning", "--danger"].map(makeGraph);
	const filter = filterBox("Filter scopes", render), rows = h("tbody");
	const hold = glyphButton("pause", "Hold the figures", () => press(hold, (held = !held)));
	const head = h("tr", null, h("th", null, "Scope"), ["Last", "Mean", "Max", "Calls"].map((name) => h("th", { class: "number" }, name)), h("th", { class: "share" }));
	fill(element,
		h("div", { class: "bar dock-bar" }, hold, h("span", { class: "muted clip grow" }, "Milliseconds in each frame. Click a scope to graph it."), filter),
		h("div", { class: "dock-columns" },
			h("div", { class: "graphs" }, frame.element, tick.element, gpu.element, own.element),
			h("div", { class: "dock-scroll" }, h("table", { class: "dock-table" }, h("thead", null, head), rows))));

	function render() {
		const history = (/** @type {string} */ name, /** @type {number} */ depth) => scopes.find((s) => s.name === name && s.depth === depth)?.history;
		const mine = scopes.find((s) => s.id === chosen), matches = matcher(filter), filtering = filter.value.trim() !== "";
		frame.show("Frame", history("frame", 0), "waiting for frames");
		tick.show("Tick", history("tick", 1), "no ticks are running");
		gpu.show("GPU", history("GPU", 0), "nothing has been timed");
		own.element.hidden = !mine;
		own.show(mine?.name ?? "", mine?.history);
		let closedAt = Infinity, whole = 0;
		fill(rows, scopes.map((scope, i) => {
			if (scope.depth === 0) whole = scope.mean;
			if (filtering ? !matches(scope.name) : scope.depth > closedAt) return null;
			const open = opened.get(scope.id) ?? scope.depth < 2;
			closedAt = open ? Infinity : scope.depth;
			return row(scope, filtering ? 0 : scope.depth, !filtering && scopes[i + 1]?.depth > scope.depth ? open : undefined, scope.mean / whole);
		}));
	}

	/** Rows are replaced often, so they act on a press, not on a click. @param {Scope} scope @param {number} depth @param {boolean | undefined} open @param {number} share */
	function row({ id, name, system, last, mean, max, calls }, depth, open, share) {
		const twist = h("span", { class: "dock-twist" }, open !== undefined && glyph(open ? "opened" : "chevron"));
		const onpointerdown = (/** @type {PointerEvent} */ event) => {
			if (open !== undefined && twist.contains(/** @type {Node} */ (event.target))) opened.set(id, !open);
			else chosen = chosen === id ? 0 : id;
			render();
		};
		return h("tr", { "aria-selected": String(id === chosen), onpointerdown },
			h("td", { class: system ? "system" : null, title: name, style: { "padding-left": `${4 + depth * 14}px` } }, twist, name),
			[duration(last), duration(mean), duration(max), String(Number(calls.toFixed(1)))].map((text) => h("td", { class: "number" }, text)),
			h("td", null, meter(share)));
	}

	whileShown(element, 250, async () => {
		if (held) return;
		scopes = await editor.call("profile", { history: [chosen] });
		render();
	});
	return { update() {} };
}
