// The controls for fields that name an entity or an asset.

import { iconButton } from "../controls.js";
import { fill, h, setText } from "../dom.js";
import { assetTypeOf, entitiesType } from "../editor.js";
import { icon, iconOfKind } from "../icons.js";
import { thumbnail } from "../panels/thumbnails.js";
import { picker } from "../shell/popups.js";
import { shared } from "./shape.js";

/** @typedef {import("./plain.js").Maker} Maker */

/** @param {HTMLElement} element @param {string} type @param {(data: string) => void} take */
function acceptDrops(element, type, take) {
	element.addEventListener("dragover", (event) => {
		if (!event.dataTransfer?.types.includes(type) || element.matches(":disabled")) return;
		event.preventDefault();
		element.classList.add("dropping");
	});
	element.addEventListener("dragleave", () => element.classList.remove("dropping"));
	element.addEventListener("drop", (event) => {
		event.preventDefault();
		element.classList.remove("dropping");
		const data = event.dataTransfer?.getData(type);
		if (data) take(data);
	});
}

/** @type {Maker} */
export function entity({ session, label }, set) {
	/** @type {string | null | undefined} */
	let id = "", revision = -1;
	const name = h("span", { class: "grow clip" });
	const button = h("button", { class: "reference", "aria-label": label, "aria-haspopup": "listbox", onclick: () => picker(button, "Search the entities", async (search) => {
		const { rows, total } = await session.call("hierarchy", { search, count: 100 });
		const choices = rows.map((/** @type {any} */ row) => ({ label: row.name || row.id, value: row.id, picture: icon(iconOfKind(row.kind)) }));
		return { total, choices: search ? choices : [{ label: "None", value: null, picture: icon("close") }, ...choices] };
	}, set) }, icon("entity"), name);
	const go = iconButton("select", "Select it", () => id && session.select([id]));
	acceptDrops(button, entitiesType, (data) => set(JSON.parse(data)[0]));
	return {
		element: h("div", { class: "control" }, button, go),
		async show(values) {
			const next = shared(values);
			if (next === id && revision === session.state.revision) return;
			[id, revision] = [next, session.state.revision];
			go.hidden = !id;
			name.classList.toggle("muted", !id);
			const found = id && (await session.call("inspect", { entities: [id] }).catch(() => []))[0];
			if (next === id) setText(name, found?.name || id || (id === null ? "None" : "mixed"));
		},
	};
}

/** @type {Maker} */
export function asset({ session, shape, label }, set) {
	/** @type {string | null | undefined} */
	let path = null;
	const button = h("button", { class: "reference", "aria-label": label, "aria-haspopup": "listbox", onclick: () => picker(button, `Search for: ${shape.format}`, async (search) => {
		const { assets, total } = await session.call("assets", { search, kind: shape.format, count: 100 });
		const choices = assets.map((/** @type {any} */ found) => ({ label: found.path, value: found.path, picture: thumbnail(session, found) }));
		// A part of a file, such as a model's mesh, is in no list.
		const typed = { label: `Use “${search}”`, value: search, picture: icon("text") };
		return { total, choices: search ? [...choices, typed] : [{ label: "None", value: "", picture: icon("close") }, ...choices] };
	}, set) });
	acceptDrops(button, assetTypeOf(shape.format ?? ""), set);
	return {
		element: h("div", { class: "control" }, button),
		show(values) {
			if (path === (path = shared(values))) return;
			button.title = path ?? "";
			fill(button, path ? thumbnail(session, { path, kind: shape.format ?? "" }) : icon("file"), h("span", { class: `grow clip${path ? "" : " muted"}` }, path?.split("/").pop() || (path === undefined ? "mixed" : "None")));
		},
	};
}
