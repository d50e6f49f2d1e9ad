// Line drawings on a grid of 16.

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const drawings = {
	play: "M4.5 2.8v10.4L13 8z",
	pause: "M4 3h2v10H4zM10 3h2v10h-2z",
	step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
	stop: "M3.8 3.8h8.4v8.4H3.8z",
	undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
	redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
	save: "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5v-4.5h6v4.5",
	select: "M3.5 2.5l9.5 4.5-4.3 1.7L7 13z",
	move: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
	rotate: "M13.3 9.5A5.5 5.5 0 1 1 12.5 4.8M13.2 1.8v3.6H9.6",
	scale: "M2.5 8.5h5v5h-5zM9.5 2.5h4v4M13.5 2.5L9 7M2.5 5.5v-3h3M13.5 10.5v3h-3",
	snap: "M3 2.5h3V8a2 2 0 0 0 4 0V2.5h3V8A5 5 0 0 1 3 8zM3 5h3M10 5h3",
	grid: "M5.5 2v12M10.5 2v12M2 5.5h12M2 10.5h12",
	frame: `M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5${ring(8, 8, 1.8)}`,
	preview: "M6.5 4l1.3 3.7L11.5 9l-3.7 1.3L6.5 14l-1.3-3.7L1.5 9l3.7-1.3zM12.5 1.5v4M10.5 3.5h4",
	camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
	cube: "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2",
	entity: "M8 3l5 5-5 5-5-5z",
	image: `M2 3h12v10H2zM2 11.5l3.5-3.5 3 3 2-2 3.5 3${ring(10.5, 6, 0.6)}`,
	light: `${ring(8, 8, 2.6)}M8 1.5v1.3M8 13.2v1.3M1.5 8h1.3M13.2 8h1.3M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9`,
	sound: "M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6a3 3 0 0 1 0 4M12.3 4a5.5 5.5 0 0 1 0 8",
	text: "M3 4.5V3h10v1.5M8 3v10M6 13h4",
	script: "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3L7 13",
	body: `${ring(9.5, 8, 4.5)}M1 6h2M1 10h2`,
	file: "M3.5 1.8h6l3 3v9.4h-9zM9.5 1.8v3h3",
	plus: "M8 3v10M3 8h10",
	close: "M4 4l8 8M12 4l-8 8",
	check: "M3 8.5l3.2 3.2L13 4.5",
	chevron: "M6.5 4.5L10 8l-3.5 3.5",
	up: "M8 13V3M4 7l4-4 4 4",
	reset: "M2.7 9.5A5.5 5.5 0 1 0 3.5 4.8M2.8 1.8v3.6h3.6",
	more: `${ring(3.5, 8, 0.5)}${ring(8, 8, 0.5)}${ring(12.5, 8, 0.5)}`,
	fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10",
	warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
	info: `${ring(8, 8, 6)}M8 7.5V11M8 5v.1`,
};

/** @typedef {keyof typeof drawings} IconName */

/** @param {IconName} name */
export function icon(name) {
	const space = "http://www.w3.org/2000/svg", svg = document.createElementNS(space, "svg");
	for (const [key, value] of Object.entries({ class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" })) svg.setAttribute(key, value);
	svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", drawings[name]);
	return svg;
}

/** @type {[RegExp, IconName][]} */
const hints = [
	[/camera|view/i, "camera"], [/light|sun/i, "light"], [/audio|sound/i, "sound"], [/\b(text|label)\b/i, "text"], [/script/i, "script"],
	[/tile/i, "grid"], [/particle/i, "preview"], [/sprite|image|sheet|parallax/i, "image"], [/mesh|model/i, "cube"],
	[/physics|motion/i, "body"], [/position/i, "move"], [/rotation/i, "rotate"], [/scale/i, "scale"],
];

/** Guesses a drawing from the words in a type's name. @param {string} [type] @returns {IconName} */
export const iconFor = (type = "") => hints.find(([words]) => words.test(type))?.[1] ?? "entity";

/** The same for an entity, of which a mere place says nothing. @param {string} [kind] */
export const iconOfKind = (kind = "") => iconFor(/^transform/.test(kind) ? "" : kind);
