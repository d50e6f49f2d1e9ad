import { clamp, fill, follow, h } from "../dom.js";
import { prefer, preferences, resetLayout } from "../preferences.js";
import { toasts } from "./dialogs.js";

/** @typedef {"left" | "right" | "dock"} Side */

/** @param {Side} side @param {number} size */
const fitted = (side, size) => Math.round(side === "dock" ? clamp(size, 32, innerHeight - 240) : clamp(size, 170, innerWidth * 0.38));

function apply() {
	for (const side of /** @type {Side[]} */ (["left", "right", "dock"])) {
		const size = fitted(side, preferences[side]);
		document.body.style.setProperty(`--${side}`, `${size}px`);
		document.querySelector(`.splitter.${side}`)?.setAttribute("aria-valuenow", String(size));
	}
}

export function restoreLayout() {
	resetLayout();
	apply();
}

/** @param {Side} side @param {string} label */
function splitter(side, label) {
	const sign = side === "left" ? 1 : -1, axis = side === "dock" ? "clientY" : "clientX";
	const resize = (/** @type {number} */ size) => (prefer({ [side]: fitted(side, size) }), apply());
	return h("div", {
		class: `splitter ${side}`, role: "separator", tabindex: 0, "aria-label": label, "aria-orientation": side === "dock" ? "horizontal" : "vertical",
		onpointerdown: (/** @type {PointerEvent} */ press) => {
			const start = fitted(side, preferences[side]);
			follow(press, (event) => resize(start + sign * (event[axis] - press[axis])), (cancelled) => cancelled && resize(start));
		},
		onkeydown: (/** @type {KeyboardEvent} */ event) => {
			const by = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 }[event.key];
			if (by) resize(fitted(side, preferences[side]) + sign * by);
		},
	});
}

/** @param {{top: Element[]} & Record<Side | "middle" | "bottom", Element>} parts */
export function layOut({ top, left, middle, dock, right, bottom }) {
	fill(document.body, top,
		h("main", null, left, splitter("left", "Width of the hierarchy"), middle, splitter("dock", "Height of the panels"), dock, splitter("right", "Width of the inspector"), right),
		bottom, toasts);
	addEventListener("resize", apply);
	apply();
}
