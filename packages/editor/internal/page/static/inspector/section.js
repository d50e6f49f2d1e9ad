// One component or resource in the inspector.

import { iconButton } from "../controls.js";
import { h, setText } from "../dom.js";
import { icon, iconFor } from "../icons.js";
import { menu } from "../shell/popups.js";
import { rowsOf } from "./fields.js";
import { titleOf, writable } from "./shape.js";

/** @typedef {{type: string, value?: any, error?: string, saved: boolean, written?: string, neededBy?: string, unlinked?: boolean}} Value */

/** The types that have been folded or unfolded by hand. @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * @param {import("../session.js").Session} session @param {string} type @param {import("./shape.js").Shape | undefined} shape
 * @param {string[] | undefined} entities None for a resource. @param {() => Promise<void>} refresh
 */
export function section(session, type, shape, entities, refresh) {
	/** @type {Value[]} */
	let values = [];
	/** @type {import("./shape.js").Control | undefined} */
	let rows;
	/** @type {import("./shape.js").Slot["write"]} */
	const write = (path, value, merge) => session.change("set", { entities, type, path, value, merge }).finally(refresh);
	const current = () => session.settled().then(refresh);
	const isOpen = () => unfolded.get(type) ?? Boolean(entities || values[0].written);
	const dot = type.lastIndexOf("."), title = titleOf(type.slice(dot + 1));
	const toggle = h("button", { class: "title grow", title: shape?.doc, onclick: () => (unfolded.set(type, !isOpen()), show(values)) },
		icon("chevron"), icon(iconFor(type)), h("b", null, title), h("span", { class: "package clip" }, type.slice(0, Math.max(dot, 0))));
	const more = iconButton("more", `More for ${type}`, () => {
		const needed = values.find((value) => value.neededBy)?.neededBy;
		menu(more, [
			{ label: "Reset to the defaults", enabled: () => shape, run: () => shape && write([], writable(shape, shape.default)).catch(session.complain) },
			{ label: "Copy as JSON", enabled: () => navigator.clipboard && !values[0].error, run: () => navigator.clipboard.writeText(JSON.stringify(values[0].value)).catch(session.complain) },
			"-",
			{ label: needed ? `Remove (${needed} needs it)` : entities ? "Remove" : "Remove from the scene", enabled: () => (entities ? !needed : values[0].written), run: () => session.act("remove", { entities, type }) },
		]);
	});
	const note = h("p", { class: "note" }), raw = h("pre"), body = h("div", { class: "fields" }, note, !shape && raw);
	const element = h("section", { class: "component", "data-type": type, "aria-label": type }, h("header", { "data-label": type, "data-doc": shape?.doc ?? "" }, toggle, more), body);

	/** @param {Value[]} all */
	function show(all) {
		values = all;
		const { written, unlinked, value } = all[0], error = all.find((one) => one.error)?.error;
		element.classList.toggle("given", all.every((one) => one.written));
		toggle.ariaExpanded = String(isOpen());
		if ((body.hidden = !isOpen())) return;
		const fleeting = session.state.mode === "editing" && all.some((one) => !one.saved) && (!entities || !shape?.saved);
		setText(note, error ? `It cannot be shown: ${error}.` : unlinked ? "This game does not link its package. The file keeps it as it is." : fleeting ? "Changes here are not saved." : "");
		if (!shape) return setText(raw, JSON.stringify(value, null, 2) ?? "");
		if (!rows && !error) body.append((rows = rowsOf({ session, shape, around: [], path: [], label: title, initial: shape.default, write, current })).element);
		if (rows) rows.element.hidden = Boolean(error);
		if (!error) rows?.show(all.map((one) => one.value), all.length === 1 && written ? JSON.parse(written) : undefined);
	}
	return { element, show };
}
