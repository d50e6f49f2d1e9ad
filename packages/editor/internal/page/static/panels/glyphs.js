// The drawings that only the panels need, beside the page's.

import { drawings, icon } from "../icons.js";

/** @type {Record<string, string>} */
const paths = {
	...drawings,
	folder: "M1.8 3.5h4.4l1.5 1.7h6.5v7.6H1.8z",
	scene: "M2 6.5h12V13H2zM2 6.5l-.3-2 11.6-2 .4 2zM5 4l1.2 1.7M9 3.3 10.2 5",
	cells: "M2.5 2.5h11v11h-11zM2.5 6.2h11M2.5 9.8h11M6.2 2.5v11M9.8 2.5v11",
	ball: "M8 2.2a5.8 5.8 0 1 0 0 11.6A5.8 5.8 0 0 0 8 2.2M5 7.5A3.2 3.2 0 0 1 7.5 5",
	nodes: "M2 3h4.5v3.5H2zM9.5 9.5H14V13H9.5zM6.5 4.8c3 0 0 6.4 3 6.4",
	page: "M2 3h12v10H2zM2 5.8h12M4.5 8.5h4M4.5 10.7h7",
	refresh: "M13 8a5 5 0 1 1-1.7-3.75M12 1.8v3H9",
	clear: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M4.2 11.8l7.6-7.6",
	brush: "M13.5 2.5 7.2 7.4l1.4 1.4zM6.3 8.7c-2.8-.3-1.5 3-3.8 4.3 3.5 1 5.3-.8 4.8-3.3",
	erase: "M6 13 2.5 9.5l6.5-6.5 4.5 4.5L8 13zM5.5 6.5 10 11M6 13h7.5",
	block: "M2.5 4h11v8h-11z",
	pick: "M9 4.5 11.5 7M10 5.5 3.5 11.5l-.7 1.7 1.7-.7L10.5 6M10 5l2-2a1 1 0 0 1 1.3 1.3L11 6.3",
	flipX: "M8 2v12M5.8 5v6H2zM10.2 5v6H14z",
	flipY: "M2 8h12M5 5.8h6V2zM5 10.2h6V14z",
	turn: "M3 8h5v5.5H3zM6 4.5a5.5 5.5 0 0 1 7 4.5M11.2 7.8 13 9.6l1.6-2",
	opened: "M4.5 6.5 8 10l3.5-3.5",
};

/** @param {string} name */
export function glyph(name) {
	const svg = icon("file");
	svg.setAttribute("class", `icon glyph-${name}`);
	svg.firstElementChild?.setAttribute("d", paths[name]);
	return svg;
}

/** @type {[RegExp, string][]} */
const guesses = [
	[/^scene/, "scene"], [/prefab|model/, "cube"], [/image|sheet|lightmap/, "image"], [/sound/, "sound"], [/font/, "text"], [/particle/, "preview"],
	[/script/, "script"], [/map|table|tile|strings/, "cells"], [/material|surface|effect/, "ball"], [/graph|machine|skeleton|timeline/, "nodes"], [/gui|theme/, "page"],
];

/** Returns an icon that suits the name of a kind of asset. @param {string} kind */
export const glyphOfKind = (kind) => glyph(guesses.find(([pattern]) => pattern.test(kind))?.[1] ?? "file");
