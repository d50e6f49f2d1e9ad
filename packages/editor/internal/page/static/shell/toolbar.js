import { iconButton } from "../controls.js";
import { h, setText } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { itemsOf, menus } from "./commands.js";
import { isEnabled, keysText, labelOf, menu } from "./popups.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("./commands.js").Commands} Commands */

/** Makes buttons that follow their commands. @param {Session} session @param {Commands} commands @param {string} names */
function buttons(session, commands, names) {
	return names.split(" ").map((name) => {
		if (name === "-") return h("span", { class: "divider" });
		const command = commands[name], button = iconButton(command.icon ?? "more", "", () => command.run());
		button.dataset.command = name;
		session.watch(() => {
			const label = labelOf(command), title = command.keys ? `${label} (${keysText(command.keys[0])})` : label;
			if (button.title !== title) Object.assign(button, { title, ariaLabel: label });
			button.disabled = !isEnabled(command);
			if (command.checked) button.ariaPressed = String(command.checked());
		});
		return button;
	});
}

/** @param {Session} session @param {Commands} commands */
export function menuBar(session, commands) {
	const entries = Object.entries(menus);
	const show = (/** @type {number} */ i) => menu(titles[i], itemsOf(commands, entries[i][1]), (by) => show((i + by + titles.length) % titles.length));
	/** @type {HTMLElement[]} */
	const titles = entries.map(([title], i) => h("button", {
		class: "flat", role: "menuitem", "aria-haspopup": "menu", onclick: () => show(i),
		onpointerenter: () => titles.some((other, k) => k !== i && other.ariaExpanded === "true") && show(i),
	}, title));
	const name = h("span", { class: "clip" }), unsaved = h("span", { class: "unsaved" }, "Unsaved");
	session.watch(({ scene, dirty, mode }) => {
		setText(name, scene || "New scene");
		unsaved.hidden = !dirty;
		const title = `${dirty ? "• " : ""}${scene.split("/").pop() || "New scene"} – Weft`;
		if (document.title !== title) document.title = title;
		if (document.body.dataset.mode !== mode) document.body.dataset.mode = mode;
	});
	return h("header", { id: "top" },
		h("div", { class: "side" }, h("img", { src: new URL("../weft.svg", import.meta.url), alt: "Weft" }), h("nav", { role: "menubar" }, titles), buttons(session, commands, "- save undo redo")),
		h("div", { class: "transport", role: "toolbar", "aria-label": "Game" }, buttons(session, commands, "play pause step stop")),
		h("div", { class: "side scene" }, unsaved, name));
}

/** @param {Session} session @param {Commands} commands @param {import("../viewport/viewport.js").Viewport} viewport */
export function viewportBar(session, commands, viewport) {
	/** @param {"moveStep" | "turnStep" | "scaleStep"} key @param {string} unit @param {string} title */
	const step = (key, unit, title) => {
		const input = h("input", { value: preferences[key], "aria-label": title, inputmode: "decimal", onfocus: () => input.select(), onchange: () => {
			const value = Number(input.value);
			if (value >= 1e-4 && value <= 1e6) prefer({ [key]: value });
			input.value = String(preferences[key]);
			session.announce();
		}, onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && viewport.element.focus() });
		const label = h("label", { class: "step", title }, input, unit);
		session.watch(() => {
			label.classList.toggle("present", key === ({ rotate: "turnStep", scale: "scaleStep" }[preferences.tool] ?? "moveStep"));
			label.hidden = Boolean(session.tool) || viewport.picture.camera.solid;
		});
		return label;
	};
	const tool = h("button", { "aria-pressed": "true", title: "Put this tool away (Escape)", onclick: () => session.setTool(null) });
	session.watch(() => {
		tool.hidden = !session.tool;
		setText(tool, session.tool?.name ?? "");
	});
	return h("div", { class: "heading", role: "toolbar", "aria-label": "Viewport" },
		buttons(session, commands, "select move rotate scale"), tool, buttons(session, commands, "- snap"),
		step("moveStep", "u", "Snapping step for moves, in units"), step("turnStep", "°", "Snapping step for turns, in degrees"), step("scaleStep", "×", "Snapping step for scales"),
		h("span", { class: "grow" }), buttons(session, commands, "preview grid - frame solid gameCamera"));
}
