// Each phase's systems in order, with what they wait for and how long they take.

import { fill, h, setText } from "../dom.js";
import { duration, filterBox, matcher, meter, whileShown } from "./parts.js";

/** @typedef {{name: string, notes: string, after: {system: string, reason: string}[]}} System */

/** @type {import("./index.js").Mount} */
export function mountSchedule(element, editor) {
	/** @type {{name: string, systems: System[]}[] | undefined} */
	let phases;
	/** Each row, by its phase's name and its system's, if it has one. @type {Map<string, HTMLTableRowElement>} */
	const rows = new Map();
	const keyOf = (/** @type {string} */ phase, system = "") => `${phase}\n${system}`;

	const filter = filterBox("Filter systems", render), body = h("tbody"), tally = h("span", { class: "muted clip grow" });
	const head = h("tr", null, h("th", { class: "name" }, "System"), h("th", null, "Waits for"), h("th", { class: "number" }, "Mean ms"), h("th", { class: "share" }));
	fill(element, h("div", { class: "bar dock-bar" }, tally, filter), h("div", { class: "dock-scroll" }, h("table", { class: "dock-table" }, h("thead", null, head), body)));

	/** @param {string} key */
	function visit(key) {
		if (!rows.has(key)) {
			filter.value = "";
			render();
		}
		for (const [other, row] of rows) row.setAttribute("aria-selected", String(other === key));
		rows.get(key)?.scrollIntoView({ block: "center" });
	}

	/** @param {string} key @param {string | null} kind @param {import("../dom.js").Child[]} name @param {import("../dom.js").Child[]} after */
	function row(key, kind, name, after) {
		const made = h("tr", { class: kind }, h("td", null, name), h("td", { class: "wraps" }, after), h("td", { class: "number" }), h("td"));
		rows.set(key, made);
		return made;
	}

	/** A reason is given once, after the systems that it is about. @param {string} phase @param {System["after"]} after */
	function waits(phase, after) {
		const reasons = [...new Set(after.map(({ reason }) => reason))];
		return reasons.map((reason) => h("span", { class: "wait" },
			after.filter((a) => a.reason === reason).map(({ system }) => h("button", { class: "dock-chip", title: reason, onclick: () => visit(keyOf(phase, system)) }, system)),
			reasons.length < 3 && h("span", { class: "dock-note" }, reason)));
	}

	function render() {
		const matches = matcher(filter);
		rows.clear();
		fill(body, (phases ?? []).flatMap(({ name: phase, systems }) => {
			const shown = systems.filter(({ name }) => matches(`${phase} ${name}`)).map(({ name, notes, after }) =>
				row(keyOf(phase, name), "member", [h("span", { class: "system", title: name }, name), notes && h("span", { class: "dock-note", title: notes }, notes)], waits(phase, after)));
			return shown.length > 0 ? [row(keyOf(phase), "group", [phase, h("span", { class: "dock-note" }, systems.length)], []), ...shown] : [];
		}));
		setText(tally, `${phases?.flatMap((p) => p.systems).length} systems in ${phases?.length} phases. Those that do not wait for each other can run side by side.`);
	}

	whileShown(element, 500, async () => {
		if (!phases) {
			phases = await editor.call("schedule");
			render();
		}
		/** @type {import("./profiler.js").Scope[]} */
		const scopes = await editor.call("profile");
		const path = /** @type {string[]} */ ([]), times = new Map();
		for (const { name, depth, system, mean } of scopes) {
			path[depth] = name;
			times.set(system ? keyOf(path[depth - 1], name) : keyOf(name), mean);
		}
		const most = Math.max(...[...rows.keys()].map((key) => times.get(key) ?? 0));
		for (const [key, { cells }] of rows) {
			setText(cells[2], times.has(key) ? duration(times.get(key)) : "");
			fill(cells[3], times.has(key) && meter(times.get(key) / most));
		}
	});
	return { update() {} };
}
