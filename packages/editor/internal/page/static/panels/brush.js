// The viewport's tool for painting on a tile map. The game says which cells a path crosses, so it suits every orientation.

import { coalesce, takesText } from "../dom.js";
import { gesture } from "../editor.js";
import { colour } from "./parts.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {import("./palette.js").Ink} Ink */
/** @typedef {"brush" | "erase" | "block" | "pick"} Mode */

/**
 * What the panel has chosen.
 * @typedef {object} Hand
 * @property {string} map
 * @property {string} layer
 * @property {Mode} mode
 * @property {Ink | undefined} ink
 * @property {number} flips The bits that are added to a tile.
 */

/**
 * @param {import("../editor.js").Editor} editor @param {Hand} hand
 * @param {{picked: (cell: {tile: number, flips: number, value: number}) => void, key: (key: string) => boolean, ended: () => void}} panel
 * @returns {import("../editor.js").Tool}
 */
export function brushTool(editor, hand, panel) {
	/** The points of a stroke that have not been sent, after the last that has. @type {{args: {merge: string}, block: boolean, points: Point[], stopped?: boolean} | undefined} */
	let stroke;
	/** @type {{x: number, y: number, width: number, height: number, outline: Point[], picture: Point[]} | undefined} */
	let under;
	/** @type {Point | undefined} */
	let pointer;

	const where = () => ({ map: hand.map, layer: hand.layer });
	const tile = () => (hand.ink?.tile ? hand.ink.tile + (hand.ink.terrain ? 0 : hand.flips) : 0);

	/** @param {Point[]} points */
	const cover = async (points) => (await editor.call("call", { command: "tilemap.cover", args: { ...where(), points, block: true, tile: tile() } }).catch(() => null))?.[0];

	const hover = coalesce(async () => {
		const was = JSON.stringify(under);
		under = pointer && (await cover(stroke?.block ? [stroke.points[0], pointer] : [pointer]));
		if (JSON.stringify(under) !== was) editor.announce();
	});

	/** Takes a place among the changes now, and sends all the new points that the stroke has when its turn comes. @param {NonNullable<typeof stroke>} of @param {boolean} [first] */
	function send(of, first) {
		editor.change("paint", () => {
			if (of.stopped || (of.points.length < 2 && !first)) return null;
			const points = of.points;
			of.points = points.slice(-1);
			return { ...of.args, points, block: of.block };
		}).catch((error) => {
			of.stopped = true;
			editor.complain(error);
		});
	}

	/** @param {Point} at */
	async function pick(at) {
		const cell = await cover([at]);
		const held = cell && (await editor.call("call", { command: "tilemap.get", args: { ...where(), x: cell.x, y: cell.y } }).catch(() => null));
		if (held) panel.picked(held);
	}

	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		if (event.key === "Escape" && stroke) {
			stroke.stopped = true;
			editor.abandon(stroke.args.merge);
			stroke = undefined;
			hover();
		}
		if (editor.tool !== tool || event.ctrlKey || event.metaKey || event.altKey || takesText(event.target) || !panel.key(event.key.toLowerCase())) return;
		event.preventDefault();
		event.stopPropagation();
		hover();
	}
	addEventListener("keydown", onkeydown, true);

	/** @type {import("../editor.js").Tool} */
	const tool = {
		name: "Tile brush",
		cursor: "crosshair",
		down({ world, shift, alt }) {
			const { ink } = hand, erase = hand.mode === "erase";
			if (alt || hand.mode === "pick") return void pick(world);
			if (!ink && !erase) return editor.notify("Choose a tile in the palette first.");
			const args = { ...where(), tile: tile(), terrain: ink?.terrain, value: ink?.value, erase, merge: gesture() };
			stroke = { args, block: shift || hand.mode === "block", points: [world] };
			if (!stroke.block) send(stroke, true);
		},
		move({ world }) {
			pointer = world;
			if (stroke && !stroke.block) {
				stroke.points.push(world);
				send(stroke);
			}
			hover();
		},
		up({ world }) {
			if (!stroke) return;
			stroke.points.push(world);
			send(stroke);
			stroke = undefined;
			hover();
		},
		draw(context, toPixel) {
			if (!under) return;
			const painting = hand.mode === "brush" || hand.mode === "block", shade = colour(hand.mode === "erase" ? "--danger" : "--accent");
			context.save();
			if (painting && hand.ink?.image && under.picture?.length) ghost(context, hand.ink, under.picture.map(toPixel));
			const corners = hull(under.outline.map(toPixel));
			context.beginPath();
			for (const { x, y } of corners) context.lineTo(x, y);
			context.closePath();
			[context.strokeStyle, context.lineWidth, context.lineJoin] = ["#000a", 3.5, "round"];
			context.stroke();
			[context.fillStyle, context.strokeStyle, context.lineWidth] = [shade, shade, 1.5];
			context.stroke();
			context.globalAlpha = 0.15;
			context.fill();
			if (under.width * under.height > 1 && pointer) {
				const { x, y } = toPixel(pointer), size = `${under.width} × ${under.height}`;
				Object.assign(context, { globalAlpha: 1, fillStyle: "#fff", strokeStyle: "#000c", lineWidth: 3.5, font: colour("--font") });
				context.strokeText(size, x + 14, y + 20);
				context.fillText(size, x + 14, y + 20);
			}
			context.restore();
		},
		end() {
			stroke = undefined;
			removeEventListener("keydown", onkeydown, true);
			panel.ended();
		},
	};
	return tool;
}

/** Draws a tile, faintly, from its top left, top right and bottom left corners. @param {CanvasRenderingContext2D} context @param {Ink} ink @param {Point[]} corners */
function ghost(context, { image, region }, [origin, right, down]) {
	if (!image || !region) return;
	context.save();
	context.transform(right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y);
	[context.globalAlpha, context.imageSmoothingEnabled] = [0.75, false];
	context.drawImage(image, ...region, 0, 0, 1, 1);
	context.restore();
}

/** Returns the corners of the convex shape round some points. @param {Point[]} points */
function hull(points) {
	const half = (/** @type {Point[]} */ sorted) => {
		/** @type {Point[]} */
		const chain = [];
		for (const p of sorted) {
			for (let a, b; (a = chain.at(-2)) && (b = chain.at(-1)) && (b.x - a.x) * (p.y - a.y) <= (b.y - a.y) * (p.x - a.x); ) chain.pop();
			chain.push(p);
		}
		return chain.slice(0, -1);
	};
	points.sort((a, b) => a.x - b.x || a.y - b.y);
	return [...half(points), ...half(points.reverse())];
}
