import { h, takesText } from "../dom.js";
import { ask } from "./dialogs.js";
import { isEnabled, keysText, labelOf } from "./popups.js";

/** @typedef {import("./commands.js").Commands} Commands */

/** Names a press as commands do. A letter goes by the layout, or by its place where that has no Latin one. @param {KeyboardEvent} event */
function nameOf({ key = "", code, ctrlKey, metaKey, altKey, shiftKey }) {
	const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : key > "~" && /^Key/.test(code) ? code.slice(3) : "";
	return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey && (letter || key.length > 1) ? "Shift+" : ""}${letter || key}`;
}

/** @param {Commands} commands @param {import("../viewport/viewport.js").Viewport} viewport */
export function listenForShortcuts(commands, viewport) {
	const repeating = [commands.undo, commands.redo, commands.step];
	addEventListener("keydown", (event) => {
		if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
		const name = nameOf(event), command = Object.values(commands).find(({ keys }) => keys?.includes(name));
		if (!command?.anywhere) {
			if (event.target === viewport.element && viewport.keyDown(event)) return event.preventDefault();
			if (takesText(event.target) || (event.target instanceof HTMLSelectElement && !name.startsWith("Ctrl+"))) return;
		}
		if (!command) return;
		event.preventDefault();
		if (viewport.dragging || (event.repeat && !repeating.includes(command)) || !(command.queued || isEnabled(command))) return;
		event.target?.dispatchEvent(new Event("finish"));
		command.run();
	});
}

const gestures = {
	"Viewport": [
		["Pick; again for what is behind", "Click"], ["Add to the selection", "Shift+Click"], ["Pan", "Middle drag", "Space+Drag"], ["Zoom", "Wheel"],
		["Nudge; ten times as far", "Arrows", "Shift"], ["Keep to an axis", "Shift+Drag"], ["Switch snapping", "Ctrl+Drag"], ["Cancel a drag", "Escape"],
	],
	"In 3D": [["Orbit", "Drag"], ["Look and fly", "Right drag", "WASD QE"]],
	"Inspector": [["Change a number", "Drag its label"], ["Coarse; fine", "Shift", "Alt"]],
};

/** @param {Commands} commands */
export function showShortcuts(commands) {
	const row = (/** @type {string[]} */ [label, ...keys]) => h("div", null, h("span", { class: "grow" }, label), keys.map((key) => h("kbd", null, keysText(key))));
	const listed = Object.values(commands).flatMap((command) => (command.keys ? row([labelOf(command).replace(/^(Undo|Redo) .*/s, "$1"), ...command.keys]) : []));
	const text = h("div", { class: "shortcuts" }, h("h3", null, "Commands"), listed, Object.entries(gestures).flatMap(([title, rows]) => [h("h3", null, title), ...rows.map(row)]));
	ask({ title: "Keyboard and mouse", text });
}
