// All that the menus, the toolbars and the shortcuts can do.

import { prefer, preferences } from "../preferences.js";
import { chooseScene, save, saveAs } from "./files.js";
import { restoreLayout } from "./layout.js";
import { showShortcuts } from "./shortcuts.js";

/** @typedef {import("./popups.js").Command} Command */
/** @typedef {Record<string, Command>} Commands */

/**
 * @param {import("../session.js").Session} session @param {import("../viewport/viewport.js").Viewport} viewport
 * @param {import("../hierarchy/hierarchy.js").Hierarchy} hierarchy @param {import("../inspector/inspector.js").Inspector} inspector
 */
export function makeCommands(session, viewport, hierarchy, inspector) {
	const { act } = session, { picture } = viewport;
	const selected = () => session.state.selection.length, editing = () => session.state.mode === "editing", flat = () => !picture.camera.solid;
	const set = (/** @type {Parameters<typeof prefer>[0]} */ changes) => (prefer(changes), session.announce());
	/** @param {"select" | "move" | "rotate" | "scale"} name @param {string} label @param {string} key @returns {Command} */
	const tool = (name, label, key) => ({
		label, keys: [key], icon: name, enabled: flat, checked: () => flat() && !session.tool && preferences.tool === name, run: () => (session.setTool(null), set({ tool: name })),
	});
	/** @param {string} method @param {() => unknown} enabled */
	const queued = (method, enabled) => ({ enabled, queued: true, run: () => act(method, () => (enabled() ? {} : null)) });
	/** @param {string} [parent] */
	const create = async (parent) => (await act("create", { parent, at: parent ? undefined : viewport.navigator.middle() })) && hierarchy.rename();
	const play = async () => (await act("play")) && viewport.element.focus();
	const solids = session.registry.packages.some((/** @type {{name: string}} */ p) => p.name === "render3d");

	/** @type {Commands} */
	const commands = {
		new: { label: "New scene", keys: ["Alt+N"], run: () => session.open("") },
		open: { label: "Open…", keys: ["Ctrl+O"], anywhere: true, run: () => chooseScene(session) },
		save: { label: "Save", keys: ["Ctrl+S"], icon: "save", anywhere: true, run: () => save(session) },
		saveAs: { label: "Save as…", keys: ["Ctrl+Shift+S"], anywhere: true, run: () => saveAs(session) },
		reload: { label: "Reload from disk", enabled: () => session.state.scene, run: () => act("reload") },

		undo: { label: () => `Undo ${session.state.undo}`.trim(), keys: ["Ctrl+Z"], icon: "undo", ...queued("undo", () => session.state.undo) },
		redo: { label: () => `Redo ${session.state.redo}`.trim(), keys: ["Ctrl+Shift+Z", "Ctrl+Y"], icon: "redo", ...queued("redo", () => session.state.redo) },
		selectAll: { label: "Select all", keys: ["Ctrl+A"], run: () => hierarchy.selectRows(0, Infinity) },
		deselect: { label: "Deselect", keys: ["Escape"], enabled: () => selected() || session.tool, run: () => (session.tool ? session.setTool(null) : act("select", { entities: [] })) },
		find: { label: "Find an entity", keys: ["Ctrl+F"], run: () => (hierarchy.search.focus(), hierarchy.search.select()) },

		create: { label: "New entity", keys: ["N"], icon: "plus", run: () => create() },
		createChild: { label: "New child", keys: ["Shift+N"], enabled: () => selected() === 1, run: () => create(session.state.selection[0]) },
		addComponent: { label: "Add a component…", keys: ["Shift+A"], enabled: selected, run: () => inspector.offerComponents() },
		rename: { label: "Rename", keys: ["F2"], enabled: () => selected() === 1, run: () => hierarchy.rename() },
		duplicate: { label: "Duplicate", keys: ["Ctrl+D"], ...queued("duplicate", selected) },
		unparent: { label: "Move to the top level", enabled: selected, run: () => act("reparent") },
		delete: { label: "Delete", keys: ["Delete", "Backspace"], ...queued("delete", selected) },

		select: tool("select", "Select", "Q"),
		move: tool("move", "Move", "W"),
		rotate: tool("rotate", "Rotate", "E"),
		scale: tool("scale", "Scale", "R"),
		snap: { label: "Snap", keys: ["X"], icon: "snap", enabled: flat, checked: () => flat() && preferences.snap, run: () => set({ snap: !preferences.snap }) },
		grid: { label: "Grid", keys: ["G"], icon: "grid", enabled: flat, checked: () => flat() && preferences.grid, run: () => set({ grid: !preferences.grid }) },
		frame: { label: "Frame the selection", keys: ["F"], icon: "frame", enabled: selected, run: () => viewport.navigator.frame() },
		home: { label: "Go to the game's camera", keys: ["0"], run: () => picture.aim({ reset: true, own: true }) },
		solid: { label: "3D view", icon: "cube", enabled: () => solids, checked: () => picture.camera.solid, run: () => viewport.navigator.switchSpace() },
		gameCamera: { label: "Look through the game's camera", keys: ["F4"], icon: "camera", anywhere: true, checked: () => !picture.camera.own, run: () => picture.aim({ own: !picture.camera.own }) },
		preview: { label: "Live preview", keys: ["P"], icon: "preview", enabled: editing, checked: () => session.state.preview, run: () => act("preview", { on: !session.state.preview }) },
		layout: { label: "Reset the layout", run: restoreLayout },

		play: { label: "Play", keys: ["F5", "Ctrl+P"], icon: "play", anywhere: true, checked: () => session.state.mode === "playing", run: play },
		pause: { label: "Pause", keys: ["F7"], icon: "pause", anywhere: true, checked: () => session.state.mode === "paused", run: () => (session.state.mode === "paused" ? play() : act("pause")) },
		step: { label: "Step one tick", keys: ["F10"], icon: "step", anywhere: true, run: () => act("step") },
		stop: { label: "Stop", keys: ["F8"], icon: "stop", anywhere: true, ...queued("stop", () => !editing()) },

		shortcuts: { label: "Keyboard and mouse", keys: ["?", "F1"], run: () => showShortcuts(commands) },
	};
	return commands;
}

/** The menus, by the names of their commands. */
export const menus = {
	File: "new open - save saveAs - reload",
	Edit: "undo redo - selectAll deselect find",
	Entity: "create createChild addComponent - rename duplicate unparent - delete",
	View: "select move rotate scale - snap grid preview - frame home gameCamera solid - layout",
	Game: "play pause step stop",
	Help: "shortcuts",
};

/** @param {Commands} commands @param {string} names */
export const itemsOf = (commands, names) => names.split(" ").map((name) => (name === "-" ? name : commands[name]));
