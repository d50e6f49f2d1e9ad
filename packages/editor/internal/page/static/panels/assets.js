// The asset browser. It has elements, and fetches paths, only for the rows that are on screen.

import { clamp, coalesce, fill, h, setText } from "../dom.js";
import { assetType, assetTypeOf } from "../editor.js";
import { glyph } from "./glyphs.js";
import { count, filterBox, glyphButton, offer, reason, shows } from "./parts.js";
import { forget, thumbnail } from "./thumbnails.js";

/** @typedef {import("./thumbnails.js").Asset} Asset */

const cardWidth = 96, cardHeight = 104, pageSize = 200;

/** @type {import("./index.js").Mount} */
export function mountAssets(element, editor) {
	let folder = "", total = 0, chosen = -1, columns = 1, before = editor.state;
	/** The pages of the present listing. @type {Map<number, Asset[]>} */
	let pages = new Map();
	/** @type {Map<number, {card: HTMLElement, asset: Asset}>} */
	const cards = new Map();
	let stale = false, reread = false;

	const crumbs = h("nav", { class: "assets-crumbs grow", "aria-label": "Folder" });
	const search = filterBox("Search assets", () => relist());
	const kinds = h("select", { "aria-label": "Kind", onchange: () => relist() });
	const tally = h("span", { class: "muted clip" });
	const sheet = h("div", { class: "assets-sheet" });
	const note = h("div", { class: "empty", hidden: true });
	const well = h("div", { class: "dock-scroll", tabindex: 0, role: "listbox", "aria-label": "Assets", onscroll: () => render(), onkeydown }, sheet, note);
	const refresh = glyphButton("refresh", "Read the folder again", () => {
		forget();
		reread = true;
		relist(true);
	});
	fill(element, h("div", { class: "bar dock-bar" }, crumbs, tally, kinds, search, refresh), well);

	const assetAt = (/** @type {number} */ index) => pages.get(Math.floor(index / pageSize))?.[index % pageSize];

	/** @param {boolean} [inPlace] @param {boolean} [keep] Keeps the cards of assets that have not moved. */
	function relist(inPlace, keep) {
		pages = new Map();
		stale ||= !keep;
		if (!inPlace) [well.scrollTop, chosen] = [0, -1];
		const steps = folder ? folder.split("/") : [];
		fill(crumbs, ["Assets", ...steps].flatMap((name, i) => [i > 0 && glyph("chevron"), h("button", { class: "flat", onclick: () => enter(steps.slice(0, i).join("/")) }, name)]));
		render();
	}

	/** @param {string} path */
	function enter(path) {
		[folder, search.value] = [path, ""];
		relist();
	}

	/** Returns the first index that is on screen, and that after the last. */
	function visible() {
		columns = Math.max(Math.floor((well.clientWidth - 8) / cardWidth), 1);
		return [Math.floor(well.scrollTop / cardHeight) * columns, Math.ceil((well.scrollTop + well.clientHeight) / cardHeight) * columns];
	}

	const render = coalesce(async () => {
		if (!shows(well)) return;
		const into = pages, [first, end] = visible();
		let problem = "";
		for (let page = Math.floor(first / pageSize); page * pageSize < end && !problem; page++) {
			if (into.has(page)) continue;
			const args = { folder, search: search.value, kind: kinds.value, from: page * pageSize, count: pageSize, refresh: reread };
			reread = false;
			try {
				const list = await editor.call("assets", args);
				into.set(page, list.assets);
				total = list.total;
				offer(kinds, [["", "All kinds"], ...list.kinds.map((/** @type {string} */ kind) => [kind, kind])]);
				setText(tally, list.problem ?? `${count(total)} item${total === 1 ? "" : "s"}`);
			} catch (error) {
				problem = reason(error);
			}
		}
		if (into !== pages) return;
		note.hidden = total > 0 && !problem;
		setText(note, problem || (search.value || kinds.value ? "No asset matches." : "Files in the asset folder appear here."));
		place(first, Math.min(end, total));
	});

	/** @param {number} first @param {number} end */
	function place(first, end) {
		sheet.style.height = `${Math.ceil(total / columns) * cardHeight}px`;
		for (const [index, { card, asset }] of cards) {
			if (!stale && index >= first && index < end && JSON.stringify(asset) === JSON.stringify(assetAt(index))) continue;
			card.remove();
			cards.delete(index);
		}
		stale = false;
		for (let index = first, asset; index < end && (asset = assetAt(index)); index++) {
			const card = cards.get(index)?.card ?? sheet.appendChild(cardOf(asset, index));
			cards.set(index, { card, asset });
			card.style.translate = `${(index % columns) * cardWidth}px ${Math.floor(index / columns) * cardHeight}px`;
			card.setAttribute("aria-selected", String(index === chosen));
		}
	}

	/** @param {Asset} asset @param {number} index */
	function cardOf(asset, index) {
		const name = asset.path.slice(asset.path.lastIndexOf("/") + 1);
		const picture = asset.folder ? h("div", { class: "thumbnail bare" }, glyph("folder")) : thumbnail(editor, asset);
		return h("div", {
			class: "asset", role: "option", "data-path": asset.path, draggable: String(!asset.folder),
			title: [asset.path, asset.kind, asset.added && "made by the game"].filter(Boolean).join("\n"),
			onpointerdown: () => choose(index),
			ondblclick: () => open(asset),
			ondragstart: (/** @type {DragEvent} */ event) => {
				for (const type of [assetType, assetTypeOf(asset.kind), "text/plain"]) event.dataTransfer?.setData(type, asset.path);
				event.dataTransfer?.setDragImage(picture, picture.clientWidth / 2, picture.clientHeight / 2);
			},
		}, picture, h("div", { class: "asset-name" }, name.replace(/(?<=.)\.(scene|prefab)\.json$/i, "")));
	}

	/** @param {number} index */
	function choose(index) {
		chosen = index;
		render();
	}

	/** @param {Asset | undefined} asset */
	function open(asset) {
		if (asset?.folder) enter(asset.path);
		else if (asset?.kind === "scene" || asset?.kind === "prefab") editor.open(asset.path);
	}

	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -total, End: total }[event.key];
		if (move !== undefined) {
			const index = clamp(chosen + move, 0, total - 1), top = Math.floor(index / columns) * cardHeight;
			well.scrollTop = clamp(well.scrollTop, top + cardHeight + 8 - well.clientHeight, top);
			choose(index);
		} else if (event.key === "Enter") open(assetAt(chosen) ?? cards.get(chosen)?.asset);
		else if (event.key === "Backspace") enter(folder.slice(0, Math.max(folder.lastIndexOf("/"), 0)));
		else return;
		event.preventDefault();
		event.stopPropagation();
	}

	new ResizeObserver(() => render()).observe(well);
	// Files are mostly added from another window. The press that brings the focus back may be on a card, which must outlast it.
	addEventListener("focus", () => {
		reread = true;
		relist(true, true);
	});
	relist();
	return {
		update(state) {
			const saved = (before.dirty || before.scene !== state.scene) && !state.dirty;
			if (saved) forget(before.scene);
			if (saved || (state.mode === "editing" && before.mode !== "editing")) relist(true);
			before = state;
		},
	};
}
