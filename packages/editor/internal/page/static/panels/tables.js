// The archetype tables: one for each set of components that some entity has.

import { fill, h, setText } from "../dom.js";
import { count, filterBox, matcher, meter, whileShown } from "./parts.js";

/** @typedef {{components: string[], rows: number, capacity: number, rowBytes: number, presentation: boolean}} Table */

const mostShown = 500;

/** @param {number} bytes */
const size = (bytes) => (bytes < 1024 ? `${bytes} B` : bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

const memory = (/** @type {Table} */ t) => t.capacity * t.rowBytes;

/** @type {{title: string, of: (table: Table) => number, text?: (n: number) => string}[]} */
const columns = [
	{ title: "Components", of: (t) => t.components.length },
	{ title: "Rows", of: (t) => t.rows, text: count },
	{ title: "Room for", of: (t) => t.capacity, text: count },
	{ title: "Each row", of: (t) => t.rowBytes, text: size },
	{ title: "Memory", of: memory, text: size },
];

/** @type {import("./index.js").Mount} */
export function mountTables(element, editor) {
	/** @type {Table[]} */
	let tables = [];
	let sorted = columns[1], direction = -1;

	const filter = filterBox("Filter components", render), body = h("tbody"), tally = h("span", { class: "muted clip grow" });
	const heads = columns.map((column) => h("th", { class: column.text && "number" }, h("button", { onclick: () => sort(column) }, column.title)));
	fill(element,
		h("div", { class: "bar dock-bar" }, tally, filter),
		h("div", { class: "dock-scroll" }, h("table", { class: "dock-table" }, h("thead", null, h("tr", null, heads, h("th", { class: "share" }))), body)));

	/** @param {typeof sorted} column */
	function sort(column) {
		[sorted, direction] = [column, sorted === column ? -direction : -1];
		render();
	}

	function render() {
		const matches = matcher(filter), shown = tables.filter((t) => matches(t.components.join(" "))).sort((a, b) => direction * (sorted.of(a) - sorted.of(b)));
		const sum = (/** @type {(table: Table) => number} */ of) => shown.reduce((total, t) => total + of(t), 0), most = Math.max(...shown.map(sorted.of));
		columns.forEach((column, i) => heads[i].setAttribute("aria-sort", column !== sorted ? "none" : direction < 0 ? "descending" : "ascending"));
		setText(tally, `${count(sum((t) => t.rows))} entities in ${count(shown.length)} tables, ${size(sum(memory))}${shown.length > mostShown ? `. The first ${mostShown} are listed.` : ""}`);
		fill(body, shown.slice(0, mostShown).map((t) => h("tr", { class: t.presentation && "presented", title: t.presentation && "Presentation: not hashed, saved or rewound" },
			h("td", { class: "wraps" }, t.components.map((name) => h("span", { class: "dock-chip" }, name)), t.components.length === 0 && h("span", { class: "dock-note" }, "no components")),
			columns.map(({ of, text }) => text && h("td", { class: "number" }, text(of(t)))),
			h("td", null, meter(sorted.of(t) / most)))));
	}

	whileShown(element, 500, async () => {
		const next = await editor.call("tables");
		if (JSON.stringify(next) === JSON.stringify(tables) && tally.textContent) return;
		tables = next;
		render();
	});
	return { update() {} };
}
