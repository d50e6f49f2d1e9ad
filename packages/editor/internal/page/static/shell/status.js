import { counted } from "../controls.js";
import { fill, h, setText } from "../dom.js";
import { icon } from "../icons.js";
import { offerRecovery, save } from "./files.js";

/** @typedef {import("../session.js").Session} Session */

/** Makes the notices that stay until their cause has gone. @param {Session} session */
export function banners(session) {
	const element = h("div", { id: "banners" });
	/** @param {string} kind @param {string} text @param {Record<string, () => unknown>} [actions] */
	const banner = (kind, text, actions = {}) => h("div", { class: `banner ${kind}`, role: "alert" },
		icon("warning"), h("span", { class: "grow" }, text), Object.entries(actions).map(([label, onclick]) => h("button", { onclick }, label)));
	let shown = "";
	session.watch(({ failure, conflict, recovery, scene, mode }) => {
		const key = JSON.stringify([session.lost, failure, conflict, recovery, scene, mode]);
		if (key === shown) return;
		shown = key;
		if (session.lost) return fill(element, banner("error", `${session.lost} This page goes on trying to reach it.`));
		fill(element,
			failure && banner("error", failure.split("\n")[0], {
				...(failure.includes("\n") && { "Details…": () => session.ask({ title: "Why the game stopped", text: h("pre", { class: "trace" }, failure) }) }),
				[mode === "editing" ? "Load the scene again" : "Stop"]: () => session.act("stop"),
			}),
			conflict && banner("warning", `${scene} has changed on disk.`, { "Take the file": () => session.act("reload"), "Keep mine…": () => save(session) }),
			recovery && banner("warning", "An earlier run left unsaved work. Recover or discard it before you edit.", { "Choose…": () => offerRecovery(session) }));
	});
	return element;
}

/** @param {Session} session @param {import("../viewport/viewport.js").Viewport} viewport */
export function statusBar(session, viewport) {
	const mode = h("span", { class: "mode", role: "status" }), note = h("span", { class: "grow clip" }), count = h("span");
	session.watch((state) => {
		setText(mode, session.lost ? "Not connected" : session.waiting ? "Waiting for the game…" : { editing: "Editing", playing: "Playing", paused: "Paused" }[state.mode]);
		setText(note, state.mode === "editing" ? state.undo : "Changes made now last until you stop.");
		setText(count, `${state.selection.length ? `${state.selection.length.toLocaleString("en")} selected of ` : ""}${counted(state.entities, "entity", "entities")}`);
	});
	return h("footer", { id: "status" }, mode, note, viewport.readout, count);
}
