import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {import("./icons.js").IconName} name @param {string} title @param {(event: MouseEvent) => void} onclick */
export const iconButton = (name, title, onclick) => h("button", { class: "flat square", title, "aria-label": title, onclick }, icon(name));

/**
 * Makes a row of tabs, and chooses one at once.
 * @param {string} label @param {{id: string, title: string}[]} list @param {string} first @param {(id: string) => void} chosen
 */
export function tabs(label, list, first, chosen) {
	let present = 0;
	const choose = (/** @type {number} */ index) => {
		present = index;
		buttons.forEach((button, i) => Object.assign(button, { ariaSelected: String(i === index), tabIndex: i === index ? 0 : -1 }));
		chosen(list[index].id);
	};
	const buttons = list.map(({ id, title }, i) => h("button", { role: "tab", "data-tab": id, onclick: () => choose(i) }, title));
	const onkeydown = (/** @type {KeyboardEvent} */ event) => {
		const by = { ArrowLeft: list.length - 1, ArrowRight: 1 }[event.key];
		if (!by) return;
		choose((present + by) % list.length);
		buttons[present].focus();
	};
	const show = (/** @type {string} */ id) => choose(Math.max(0, list.findIndex((tab) => tab.id === id)));
	if (list.length) show(first);
	return { element: h("div", { class: "tabs", role: "tablist", "aria-label": label, onkeydown }, buttons), show };
}

/** Returns a number with its noun. @param {number} n @param {string} one @param {string} many */
export const counted = (n, one, many) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
