// Thumbnails are fetched a few at a time, and only for elements that are still in the page when their turn comes.

import { h } from "../dom.js";
import { glyphOfKind } from "./glyphs.js";

/** @typedef {{path: string, kind: string, folder?: boolean, added?: boolean}} Asset */

const atOnce = 3, kept = 2000;

/** Object URLs by path, and "" for a file that has no picture. @type {Map<string, string>} */
const known = new Map();

/** @type {{editor: import("../editor.js").Editor, path: string, element: HTMLElement}[]} */
const waiting = [];

let busy = 0;

/** Returns an element that has an asset's icon until it has its picture. @param {import("../editor.js").Editor} editor @param {Asset} asset */
export function thumbnail(editor, { path, kind, added }) {
	const element = h("div", { class: "thumbnail" }, glyphOfKind(kind));
	if (!show(element, path) && kind && !added) {
		waiting.push({ editor, path, element });
		setTimeout(serve);
	}
	return element;
}

/** Drops one thumbnail, or all. @param {string} [path] */
export function forget(path) {
	for (const key of path === undefined ? [...known.keys()] : [path]) {
		URL.revokeObjectURL(known.get(key) ?? "");
		known.delete(key);
	}
}

/** Reports whether the path's picture is known, or known to be missing. @param {HTMLElement} element @param {string} path */
function show(element, path) {
	const url = known.get(path);
	if (url) {
		const image = h("img", { src: url, alt: "", draggable: "false", onload: () => image.classList.toggle("crisp", Math.max(image.naturalWidth, image.naturalHeight) < 64) });
		element.replaceChildren(image);
	}
	return url !== undefined;
}

async function serve() {
	if (busy >= atOnce) return;
	busy++;
	for (let next; (next = waiting.shift()); ) {
		const { editor, path, element } = next;
		if (!element.isConnected || show(element, path)) continue;
		try {
			known.set(path, URL.createObjectURL(await editor.blob("thumbnail", { path })));
		} catch (error) {
			if (/** @type {{code?: string}} */ (error).code === "refused") known.set(path, "");
		}
		show(element, path);
		if (known.size > kept) forget(known.keys().next().value);
	}
	busy--;
}
