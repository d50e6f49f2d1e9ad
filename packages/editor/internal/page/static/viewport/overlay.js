// What is drawn over the picture, in CSS pixels.

import { drawings, iconOfKind } from "../icons.js";
import { preferences } from "../preferences.js";
import { colours } from "./handles.js";
import { axesOf } from "./navigator.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {import("./picture.js").Picture} Picture */

const chosen = "#ffb454";

/** @param {CanvasRenderingContext2D} c @param {Picture} picture */
export function drawGrid(c, { room, place, toWorld, toPixel }) {
	// A window's picture may not fill the room.
	const { x, y } = place, width = room.width - 2 * x, height = room.height - 2 * y;
	const low = toWorld({ x, y: y + height }), high = toWorld({ x: x + width, y }), perUnit = width / (high.x - low.x);
	if (!(perUnit > 0 && perUnit < Infinity)) return;
	// The lines are the snapping step apart, or as many times four as leaves room between them.
	const step = preferences.moveStep * 4 ** Math.max(0, Math.ceil(Math.log2(14 / (preferences.moveStep * perUnit)) / 2));
	for (const axis of /** @type {const} */ (["x", "y"])) {
		for (let i = Math.ceil(low[axis] / step), left = 600; i * step <= high[axis] && left--; i++) {
			const at = Math.round(toPixel({ x: i * step, y: i * step })[axis]);
			c.fillStyle = i === 0 ? `${colours[axis === "x" ? "y" : "x"]}70` : i % 4 ? "#aab4c812" : "#aab4c828";
			if (axis === "x") c.fillRect(at, y, 1, height);
			else c.fillRect(x, at, width, 1);
		}
	}
}

/** @param {CanvasRenderingContext2D} c @param {Point} at @param {string | undefined} kind @param {string} colour */
function drawMarker(c, at, kind, colour) {
	c.save();
	c.translate(at.x, at.y);
	c.beginPath();
	c.arc(0, 0, 10, 0, 2 * Math.PI);
	Object.assign(c, { fillStyle: "#111318b8", strokeStyle: colour, lineWidth: 1.5, lineCap: "round", lineJoin: "round" }).fill();
	if (colour === chosen) c.stroke();
	c.transform(0.8, 0, 0, 0.8, -6.4, -6.4);
	c.stroke(new Path2D(drawings[iconOfKind(kind)]));
	c.restore();
}

/** @param {CanvasRenderingContext2D} c @param {Picture} picture */
export function drawOutlines(c, { caption, toPixel, fromPicture }) {
	for (const { pixel, kind } of caption?.markers ?? []) if (pixel) drawMarker(c, fromPicture(pixel), kind, "#c3cad9");
	const boxes = new Path2D();
	for (const { pixel, kind, corners } of caption?.selected ?? []) {
		if (!corners && pixel) drawMarker(c, fromPicture(pixel), kind, chosen);
		corners?.map(toPixel).forEach(({ x, y }, i) => (i ? boxes.lineTo(x, y) : boxes.moveTo(x, y)));
		boxes.closePath();
	}
	Object.assign(c, { strokeStyle: "#0007", lineWidth: 3.5 }).stroke(boxes);
	Object.assign(c, { strokeStyle: chosen, lineWidth: 1.5 }).stroke(boxes);
}

/** Shows which way a 3D camera faces. @param {CanvasRenderingContext2D} c @param {Picture} picture */
export function drawCompass(c, { camera, room }) {
	const [right, up, forward] = axesOf(camera);
	c.save();
	c.translate(room.width - 48, 48);
	c.beginPath();
	c.arc(0, 0, 38, 0, 2 * Math.PI);
	Object.assign(c, { fillStyle: "#11131870", font: "bold 10px sans-serif", textAlign: "center", textBaseline: "middle", lineWidth: 2 }).fill();
	for (const k of [0, 1, 2].sort((a, b) => forward[b] - forward[a])) {
		const x = right[k] * 27, y = -up[k] * 27;
		c.strokeStyle = c.fillStyle = [colours.x, colours.y, colours.z][k];
		c.stroke(new Path2D(`M0 0L${x} ${y}`));
		c.beginPath();
		c.arc(x, y, 7.5, 0, 2 * Math.PI);
		c.fill();
		Object.assign(c, { fillStyle: "#111318" }).fillText("XYZ"[k], x, y + 0.5);
	}
	c.restore();
}

/** @param {CanvasRenderingContext2D} c @param {Point} from @param {Point} to */
export function drawMarquee(c, from, to) {
	Object.assign(c, { fillStyle: "#6ea8fe22", strokeStyle: colours.both, lineWidth: 1 });
	c.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
	c.strokeRect(from.x + 0.5, from.y + 0.5, to.x - from.x, to.y - from.y);
}

/** @param {CanvasRenderingContext2D} c @param {Point} beside @param {string} text */
export function drawLabel(c, beside, text) {
	Object.assign(c, { font: "12px system-ui, sans-serif", textBaseline: "middle", fillStyle: "#111318e0" });
	c.beginPath();
	c.roundRect(beside.x + 14, beside.y + 14, c.measureText(text).width + 14, 22, 5);
	c.fill();
	Object.assign(c, { fillStyle: "#fff" }).fillText(text, beside.x + 21, beside.y + 25.5);
}
