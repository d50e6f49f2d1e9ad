// Moves the editor's camera: pan and zoom in 2D; orbit, pan, dolly and flight in 3D.

import { clamp } from "../dom.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {import("./picture.js").Camera} Camera */

/** Returns a 3D camera's right, up and forward. @param {{yaw: number, pitch: number}} camera */
export function axesOf({ yaw, pitch }) {
	const [s, c, rise, level] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
	return [[c, 0, -s], [s * rise, level, c * rise], [-s * level, rise, -c * level]];
}

/** Returns a place by its distances along a camera's axes. @param {Camera} camera @param {number[]} by */
function shifted(camera, by) {
	const axes = axesOf(camera), along = (/** @type {number} */ k) => axes.reduce((sum, axis, i) => sum + axis[k] * by[i], 0);
	return { x: camera.x + along(0), y: camera.y + along(1), z: camera.z + along(2) };
}

/** Half the height of the 3D view, one unit away. */
const spread = Math.tan(0.5);

/** @type {Record<string, number[]>} */
const flight = { KeyW: [0, 0, 1], KeyS: [0, 0, -1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyE: [0, 1, 0], KeyQ: [0, -1, 0] };

export class Navigator {
	/** How far ahead the point is that a 3D camera orbits. */
	reach = 10;
	#picture;

	/** @param {import("./picture.js").Picture} picture */
	constructor(picture) {
		this.#picture = picture;
	}

	/** @param {Partial<Camera>} changes */
	#aim(changes) {
		// Leaving the game's camera starts from where that is.
		this.#picture.aim(this.#picture.camera.own ? changes : { reset: true, own: true });
	}

	/** Returns the place in the middle of the view. */
	middle() {
		const { camera, room, toWorld } = this.#picture;
		if (camera.solid) return shifted(camera, [0, 0, this.reach]);
		const { x, y } = toWorld({ x: room.width / 2, y: room.height / 2 });
		return camera.zoom > 8 ? { x, y } : { x: Math.round(x), y: Math.round(y) };
	}

	/** @param {Point} by In CSS pixels. */
	pan(by) {
		const { camera, pointSize, room } = this.#picture;
		const k = camera.solid ? (2 * spread * this.reach) / room.height : 1 / (camera.zoom * pointSize);
		this.#aim(camera.solid ? shifted(camera, [-by.x * k, by.y * k, 0]) : { x: camera.x - by.x * k, y: camera.y + by.y * k });
	}

	/** @param {number} factor @param {Point} about */
	zoom(factor, about) {
		const { camera, pointSize, room } = this.#picture;
		if (camera.solid) {
			const forward = this.reach * (1 - 1 / factor);
			this.reach = clamp(this.reach - forward, 0.5, 1e5);
			return this.#aim(shifted(camera, [0, 0, forward]));
		}
		const zoom = clamp(camera.zoom * factor, 1e-3, 1e4), k = (1 / camera.zoom - 1 / zoom) / pointSize;
		this.#aim({ zoom, x: camera.x + (about.x - room.width / 2) * k, y: camera.y - (about.y - room.height / 2) * k });
	}

	/** Turns a 3D camera about a point ahead, or with 0 about itself. @param {Point} by @param {number} reach */
	turn(by, reach) {
		const { camera } = this.#picture, turned = { yaw: camera.yaw - by.x * 0.005, pitch: clamp(camera.pitch - by.y * 0.005, -1.55, 1.55) };
		this.#aim({ ...turned, ...shifted({ ...camera, ...shifted(camera, [0, 0, reach]), ...turned }, [0, 0, -reach]) });
	}

	/** Gives the keyboard to flight, and returns what ends that, which reports whether it flew. */
	fly() {
		const held = new Set(), listening = new AbortController(), options = { signal: listening.signal, capture: true };
		let last = performance.now(), fast = false, flew = false;
		const note = (/** @type {KeyboardEvent} */ event) => {
			fast = event.shiftKey;
			if (!flight[event.code]) return;
			held[event.type === "keydown" ? "add" : "delete"](event.code);
			event.preventDefault();
		};
		addEventListener("keydown", note, options);
		addEventListener("keyup", note, options);
		const advance = () => {
			if (listening.signal.aborted) return;
			const now = performance.now(), distance = (Math.min(now - last, 100) / 1000) * Math.max(this.reach, 3) * (fast ? 4 : 1);
			last = now;
			for (const code of held) this.#aim(shifted(this.#picture.camera, flight[code].map((k) => k * distance)));
			flew ||= held.size > 0;
			requestAnimationFrame(advance);
		};
		advance();
		return () => (listening.abort(), flew);
	}

	/** Fits the selection into the view. */
	async frame() {
		const picture = this.#picture;
		await picture.current();
		const { camera, room, pointSize } = picture;
		const points = (picture.caption?.selected ?? []).flatMap((o) => o.corners?.map(({ x, y }) => [x, y, 0]) ?? [o.position]);
		if (!points.length) return;
		const [low, high] = [Math.min, Math.max].map((most) => [0, 1, 2].map((k) => most(...points.map((p) => p[k]))));
		const [x, y, z] = low.map((from, k) => (from + high[k]) / 2), size = low.map((from, k) => high[k] - from);
		if (camera.solid) {
			this.reach = Math.max(5, Math.hypot(...size) * 1.3);
			return picture.aim({ own: true, ...shifted({ ...camera, x, y, z }, [0, 0, -this.reach]) });
		}
		const zoom = (0.6 * Math.min(room.width / size[0], room.height / size[1])) / pointSize;
		picture.aim({ own: true, x, y, zoom: Number.isFinite(zoom) ? clamp(zoom, 1e-3, 1e4) : camera.zoom });
	}

	switchSpace() {
		this.reach = 10;
		this.#picture.aim(this.#picture.camera.solid ? { own: true, solid: false, x: 0, y: 0, zoom: 1 } : { own: true, solid: true, x: 0, y: 4, z: 9, yaw: 0, pitch: -0.4 });
	}
}
