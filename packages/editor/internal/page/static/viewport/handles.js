// The handles that move, turn and scale the selection in 2D.

import { preferences } from "../preferences.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {"x" | "y" | "both"} Part */

/** In CSS pixels. */
const arm = 72, radius = 58, hub = 8, slack = 7;
export const colours = { x: "#f2777f", y: "#8bd47c", z: "#6ea8fe", both: "#6ea8fe", hot: "#ffe08a" };

/** @param {Point} a @param {Point} b */
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });
/** @param {Point} a @param {Point} b */
const dot = (a, b) => a.x * b.x + a.y * b.y;
/** @param {number} value @param {number} step */
export const snapped = (value, step) => Number((Math.round(value / step) * step).toPrecision(12));
/** @param {number} value */
export const brief = (value) => String(Number(value.toFixed(2)));

/** @param {Point} p @param {Point[]} corners */
function inside(p, corners) {
	const sides = corners.map((from, i) => {
		const edge = minus(corners[(i + 1) % corners.length], from), to = minus(p, from);
		return edge.x * to.y - edge.y * to.x;
	});
	return sides.every((side) => side > 0) || sides.every((side) => side < 0);
}

export class Handles {
	/** Returns those of the present tool and picture, if there are any. @param {Picture} picture */
	static of(picture) {
		const { caption } = picture;
		return caption?.selected.length && !caption.camera.solid && preferences.tool !== "select" ? new Handles(picture, caption.selected) : undefined;
	}

	/** @param {Picture} picture @param {import("./picture.js").Outline[]} selected */
	constructor(picture, selected) {
		const mean = (/** @type {number} */ k) => selected.reduce((sum, o) => sum + o.position[k], 0) / selected.length;
		this.picture = picture;
		this.selected = selected;
		this.tool = preferences.tool;
		this.pivot = { x: mean(0), y: mean(1) };
		this.centre = picture.toPixel(this.pivot);
		// A scale is along the entity's own axes.
		const angle = this.tool === "scale" && selected.length === 1 ? selected[0].angle : 0;
		const direction = (/** @type {number} */ a) => {
			const d = minus(picture.toPixel({ x: this.pivot.x + Math.cos(a), y: this.pivot.y + Math.sin(a) }), this.centre), length = Math.hypot(d.x, d.y);
			return { x: d.x / length, y: d.y / length };
		};
		this.axes = { x: direction(angle), y: direction(angle + Math.PI / 2) };
	}

	/** @param {Point} pixel @returns {Part | undefined} */
	partAt(pixel) {
		const d = minus(pixel, this.centre), x = dot(d, this.axes.x), y = dot(d, this.axes.y);
		if (this.tool === "rotate") return Math.abs(Math.hypot(x, y) - radius) <= slack ? "both" : undefined;
		if (Math.max(Math.abs(x), Math.abs(y)) <= hub + 2) return "both";
		if (x > 0 && x <= arm + slack && Math.abs(y) <= slack) return "x";
		if (y > 0 && y <= arm + slack && Math.abs(x) <= slack) return "y";
	}

	/** Reports whether a pixel is on something selected. @param {Point} pixel */
	covers(pixel) {
		const world = this.picture.toWorld(pixel);
		return this.selected.some(({ corners }) => corners && inside(world, corners));
	}

	/**
	 * Begins a drag. The function that it returns gives the arguments of "transform" for the whole drag so far.
	 * @param {Part} part @param {Point} from
	 * @returns {(to: Point, snap: boolean, straight: boolean) => {args: object, text: string, idle: boolean}}
	 */
	drag(part, from) {
		const { picture, pivot, centre, selected } = this, start = picture.toWorld(from), about = selected.length > 1 ? pivot : undefined;
		if (this.tool === "move") {
			return (to, snap, straight) => {
				const move = minus(picture.toWorld(to), start), [x, y] = selected[0].position;
				const axis = part === "both" && straight ? (Math.abs(move.x) > Math.abs(move.y) ? "x" : "y") : part;
				// Unsnapped, it goes in round steps of about a pixel, which keeps the file's numbers short.
				const beside = minus(picture.toWorld({ x: from.x + 1, y: from.y }), picture.toWorld(from)), fine = 10 ** Math.floor(Math.log10(Math.hypot(beside.x, beside.y) * 1.01));
				const along = (/** @type {number} */ at, /** @type {number} */ by) => (snap ? snapped(at + by, preferences.moveStep) - at : snapped(by, fine));
				Object.assign(move, { x: axis === "y" ? 0 : along(x, move.x), y: axis === "x" ? 0 : along(y, move.y) });
				return { args: { move }, text: `${brief(x + move.x)}, ${brief(y + move.y)}`, idle: !move.x && !move.y };
			};
		}
		if (this.tool === "rotate") {
			const bearing = (/** @type {Point} */ p) => Math.atan2(p.y - pivot.y, p.x - pivot.x);
			return (to, snap) => {
				const turn = bearing(picture.toWorld(to)) - bearing(start);
				const degrees = snapped((Math.atan2(Math.sin(turn), Math.cos(turn)) * 180) / Math.PI, snap ? preferences.turnStep : 0.1);
				return { args: { rotate: (degrees * Math.PI) / 180, pivot: about }, text: `${brief(degrees)}°`, idle: !degrees };
			};
		}
		return (to, snap) => {
			const by = minus(to, from), step = snap ? preferences.scaleStep : 0.01;
			const grown = part === "both" ? 2 ** ((by.x - by.y) / 120) : dot(minus(to, centre), this.axes[part]) / dot(minus(from, centre), this.axes[part]);
			const factor = 1 + snapped(grown - 1, step) || step;
			return { args: { scale: { x: part === "y" ? 1 : factor, y: part === "x" ? 1 : factor }, pivot: about }, text: `× ${brief(factor)}`, idle: factor === 1 };
		};
	}

	/** @param {CanvasRenderingContext2D} c @param {Part | undefined} hot */
	draw(c, hot) {
		/** @param {Part} part @param {string} line @param {string} [solid] */
		const paint = (part, line, solid = "") => {
			const { x, y } = part === "y" ? this.axes.y : this.axes.x, whole = new Path2D(line + solid);
			c.save();
			c.transform(x, y, -y, x, this.centre.x, this.centre.y);
			Object.assign(c, { strokeStyle: "#0009", lineWidth: 4, lineJoin: "round" }).stroke(whole);
			c.strokeStyle = c.fillStyle = hot === part ? colours.hot : colours[part];
			Object.assign(c, { lineWidth: 2 }).stroke(whole);
			c.fill(new Path2D(solid));
			c.restore();
		};
		if (this.tool === "rotate") {
			const { angle } = this.selected[0], spoke = `M0 0L${radius * Math.cos(angle)} ${-radius * Math.sin(angle)}`;
			return paint("both", `M${radius} 0A${radius} ${radius} 0 0 0 ${-radius} 0A${radius} ${radius} 0 0 0 ${radius} 0${spoke}`);
		}
		const tip = this.tool === "move" ? `M${arm} 0l-11 4.5v-9z` : `M${arm} -4v8h-8v-8z`;
		for (const part of /** @type {Part[]} */ (["x", "y"])) paint(part, `M${hub + 3} 0H${arm - 8}`, tip);
		paint("both", `M${1 - hub} ${1 - hub}H${hub - 1}V${hub - 1}H${1 - hub}z`);
	}
}
