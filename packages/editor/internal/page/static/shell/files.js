// Opening and saving, and every question that keeps work from being lost.

import { Refusal } from "../editor.js";
import { icon } from "../icons.js";
import { ask, notify } from "./dialogs.js";
import { picker } from "./popups.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {Session} session */
const nameOf = (session) => session.state.scene || "The new scene";

/** Sends what is being typed in a field. */
function finishTyping() {
	document.activeElement?.dispatchEvent(new Event("finish"));
}

/** Reports whether it was saved. @param {Session} session @param {{path?: string, force?: boolean}} [args] @returns {Promise<boolean>} */
export async function save(session, args = {}) {
	finishTyping();
	try {
		await session.change("save", args);
		notify(`Saved ${session.state.scene}${session.state.mode === "editing" ? "" : ", as it was before play"}`, "success");
		return true;
	} catch (error) {
		const code = error instanceof Refusal && error.code;
		if (code === "untitled") return saveAs(session);
		if (code !== "changed" && code !== "exists") return session.complain(/** @type {Error} */ (error)), false;
		const answer = await ask({
			title: code === "exists" ? "Replace the file?" : "The file has changed on disk",
			text: code === "exists" ? `${args.path} is there already.` : `Another program has changed ${nameOf(session)}. Overwriting it loses those changes.`,
			buttons: [{ label: "Overwrite", value: "force", kind: "danger" }, { label: "Cancel" }, { label: "Save as…", value: "other", kind: "primary" }],
		});
		return answer === "force" ? save(session, { ...args, force: true }) : answer === "other" && saveAs(session);
	}
}

/** @param {Session} session */
export async function saveAs(session) {
	const { scene } = session.state;
	const path = (await ask({
		title: "Save as", text: "A path in the asset folder.", input: scene || "untitled.scene.json", buttons: [{ label: "Cancel" }, { label: "Save", kind: "primary" }],
	}))?.trim();
	if (!path) return false;
	return save(session, { path: /\.json$/i.test(path) ? path : path + (/\.prefab\.json$/i.test(scene) ? ".prefab.json" : ".scene.json") });
}

/** With no path, it starts a new scene. @param {Session} session @param {string} path */
export async function open(session, path) {
	finishTyping();
	try {
		await session.change("open", { path });
	} catch (error) {
		if (!(error instanceof Refusal) || error.code !== "unsaved") return session.complain(/** @type {Error} */ (error));
		const answer = await ask({
			title: "Save your changes?", text: `${nameOf(session)} has changes that are not saved.`,
			buttons: [{ label: "Discard", value: "discard", kind: "danger" }, { label: "Cancel" }, { label: "Save", value: "save", kind: "primary" }],
		});
		if (answer === "discard" || (answer === "save" && (await save(session)))) await session.act("open", { path, force: answer === "discard" });
	}
}

/** @param {Session} session */
export function chooseScene(session) {
	picker({ x: innerWidth / 2 - 170, y: 70 }, "Open a scene or a prefab", async (search) => {
		const found = await Promise.all([".scene.json", ".prefab.json"].map((ending) => session.call("assets", { search: `${search} ${ending}`.trim(), count: 100 })));
		const choices = found.flatMap(({ assets }, i) => assets.map((/** @type {any} */ { path }) => ({ label: path, value: path, picture: icon(i ? "cube" : "file") })));
		return { choices, total: found[0].total + found[1].total };
	}, session.open);
}

/** @param {Session} session */
export async function offerRecovery(session) {
	const answer = await ask({
		title: "Recover unsaved work?", text: `${nameOf(session)} had changes that were not saved when the editor last ended.`,
		buttons: [{ label: "Discard it", value: "drop", kind: "danger" }, { label: "Recover", value: "take", kind: "primary" }],
	});
	if (answer) await session.act("recover", { drop: answer === "drop" });
}

/** @param {Session} session */
export function guardWork(session) {
	let offered = false, told = false;
	session.watch(({ recovery, dirty }) => {
		if (recovery && !offered) offerRecovery(session);
		if (session.lost && !told) {
			ask({ title: "The game is out of reach", text: `${session.lost} ${dirty ? "Your unsaved changes will be offered when you next edit this scene." : "There were no unsaved changes."}` });
		}
		[offered, told] = [recovery, Boolean(session.lost)];
	});
	const leave = () => {
		session.leaving = true;
		finishTyping();
		session.leaving = false;
	};
	addEventListener("pagehide", leave);
	addEventListener("beforeunload", (event) => {
		const typing = document.activeElement?.hasAttribute("data-typed");
		leave();
		if (!session.lost && (session.state.dirty || typing)) event.preventDefault();
	});
	// A file that is dropped beside a target would replace the page.
	for (const type of /** @type {const} */ (["dragover", "drop"])) addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
