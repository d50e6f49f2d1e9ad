// Menus and searchable lists, which go away at a click elsewhere.

import { clamp, coalesce, fill, h } from "../dom.js";
import { icon } from "../icons.js";

/** @typedef {import("../editor.js").Point} Point */

/**
 * @typedef {object} Command
 * @property {string | (() => string)} label
 * @property {() => unknown} run
 * @property {string[]} [keys] Such as "Ctrl+Shift+Z".
 * @property {import("../icons.js").IconName} [icon]
 * @property {() => unknown} [enabled]
 * @property {() => boolean} [checked]
 * @property {boolean} [queued] It sees for itself whether it is enabled, after the changes that are on their way.
 * @property {boolean} [anywhere] Its keys work even in a text field, or while the game has the keyboard.
 */

/** @param {Command} command */
export const labelOf = ({ label }) => (typeof label === "string" ? label : label());

/** @param {Command} command */
export const isEnabled = (command) => !command.enabled || Boolean(command.enabled());

/** @param {string} keys */
export const keysText = (keys) => (/Mac/.test(navigator.platform) ? keys.replace("Ctrl+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧") : keys);

/** @type {(() => void) | undefined} */
let closeOpen;

/** Shows an element under an anchor, and returns what closes it. @param {HTMLElement} element @param {Element | Point} anchor */
function pop(element, anchor) {
	closeOpen?.();
	const before = document.activeElement, listening = new AbortController(), { signal } = listening;
	const close = (closeOpen = () => {
		if (signal.aborted) return;
		listening.abort();
		element.remove();
		if (anchor instanceof Element) anchor.ariaExpanded = "false";
		if (before instanceof HTMLElement) before.focus({ preventScroll: true });
	});
	document.body.append(element);
	const at = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y), { width, height } = element.getBoundingClientRect();
	const top = at.bottom + height + 8 > innerHeight && at.top > height ? at.top - height - 3 : at.bottom + 3;
	element.style.left = `${clamp(at.left, 4, innerWidth - width - 4)}px`;
	element.style.top = `${Math.max(4, Math.min(top, innerHeight - height - 4))}px`;
	if (anchor instanceof Element) anchor.ariaExpanded = "true";
	// A click on the anchor closes it, and must not open it again.
	const onAnchor = (/** @type {Event} */ event) => anchor instanceof Element && event.composedPath().includes(anchor);
	addEventListener("pointerdown", (event) => event.composedPath().includes(element) || onAnchor(event) || close(), { signal, capture: true });
	addEventListener("click", (event) => onAnchor(event) && (event.stopPropagation(), close()), { signal, capture: true });
	addEventListener("resize", close, { signal });
	element.addEventListener("keydown", (event) => {
		event.stopPropagation();
		if (event.key !== "Escape" && event.key !== "Tab") return;
		event.preventDefault();
		close();
	});
	return close;
}

/** @param {Element | Point} anchor @param {(Command | "-")[]} items @param {(by: number) => void} [sideways] */
export function menu(anchor, items, sideways) {
	const rows = items.map((item) => item === "-" ? h("hr") : h("button", {
		role: item.checked ? "menuitemcheckbox" : "menuitem", "aria-checked": item.checked && String(item.checked()), disabled: !isEnabled(item),
		onclick: () => (close(), item.run()), onpointermove: (/** @type {any} */ event) => event.currentTarget.focus(),
	}, h("span", { class: "tick" }, item.checked?.() && icon("check")), h("span", { class: "grow clip" }, labelOf(item)), item.keys && h("span", { class: "keys" }, keysText(item.keys[0]))));
	const onkeydown = (/** @type {KeyboardEvent} */ event) => {
		const usable = rows.filter((row) => row.matches(":enabled")), at = usable.findIndex((row) => row === document.activeElement);
		if (event.key === "ArrowDown") usable[(at + 1) % usable.length]?.focus();
		else if (event.key === "ArrowUp") usable.at(Math.max(at, 0) - 1)?.focus();
		else if (event.key === "ArrowLeft" || event.key === "ArrowRight") sideways?.(event.key === "ArrowLeft" ? -1 : 1);
	};
	const element = h("div", { class: "popup menu", role: "menu", tabindex: -1, onkeydown, oncontextmenu: (/** @type {Event} */ event) => event.preventDefault() }, rows);
	const close = pop(element, anchor);
	element.focus();
}

/** @typedef {{label: string, value: any, detail?: string, picture?: Element}} Choice */

/**
 * Offers what a search finds.
 * @param {Element | Point} anchor @param {string} placeholder
 * @param {(search: string) => Promise<{choices: Choice[], total?: number}>} find @param {(value: any) => void} take
 */
export function picker(anchor, placeholder, find, take) {
	/** @type {HTMLElement[]} */
	let rows = [], at = 0, searching = Promise.resolve();
	const point = (/** @type {number} */ index) => {
		at = clamp(index, 0, rows.length - 1);
		rows.forEach((row, i) => (row.ariaSelected = String(i === at)));
		input.setAttribute("aria-activedescendant", `choice-${at}`);
	};
	const search = coalesce(async () => {
		try {
			const { choices, total = 0 } = await find(input.value.trim());
			rows = choices.map(({ label, value, detail, picture }, i) => h("div", { role: "option", id: `choice-${i}`, title: detail, onclick: () => (close(), take(value)), onpointermove: () => point(i) },
				picture, h("div", { class: "grow" }, h("div", { class: "clip" }, label), detail && h("div", { class: "detail" }, detail))));
			const note = !rows.length ? "Nothing matches." : total > rows.length && `Of ${total.toLocaleString("en")}. Type to find others.`;
			fill(list, rows, note && h("p", { class: "empty" }, note));
			list.scrollTop = 0;
			point(0);
		} catch (error) {
			rows = [];
			fill(list, h("p", { class: "empty" }, /** @type {Error} */ (error).message));
		}
	});
	const onkeydown = (/** @type {KeyboardEvent} */ event) => {
		const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
		if (by) point(at + by), rows[at]?.scrollIntoView({ block: "nearest" });
		else if (event.key === "Enter" && !event.isComposing) searching.then(() => rows[at]?.click());
		else return;
		event.preventDefault();
	};
	const input = h("input", { placeholder, "aria-label": placeholder, role: "combobox", "aria-controls": "choices", "aria-expanded": "true", spellcheck: "false", onkeydown, oninput: () => (searching = search()) });
	const list = h("div", { role: "listbox", id: "choices" });
	const close = pop(h("div", { class: "popup picker" }, input, list), anchor);
	input.focus();
	searching = search();
}
