// The renderer's frames, and how places in them relate to the page and the world.

import { coalesce, h } from "../dom.js";
import { bytes } from "../editor.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {{own: boolean, solid: boolean, x: number, y: number, z: number, zoom: number, yaw: number, pitch: number}} Camera */
/** @typedef {{id: string, kind?: string, pixel?: Point, position: [number, number, number], angle: number, corners?: Point[]}} Outline */
/**
 * @typedef {{width: number, height: number, scale: number, camera: Camera, origin: Point, right: Point, down: Point,
 *   selected: Outline[], markers: Outline[], revision: number}} Caption
 */

const format = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) ? "raw" : "jpeg";
const maxSide = 4096;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Picture {
	canvas = h("canvas");
	/** Says why there is no picture. */
	problem = h("p", { class: "problem", hidden: true });
	/** @type {Caption | undefined} */
	caption;
	/** Where the editor's camera is, or will be in the next picture. @type {Camera} */
	camera = { own: true, solid: false, x: 0, y: 0, z: 0, zoom: 1, yaw: 0, pitch: 0 };
	/** The room, in CSS pixels; and where the picture lies in it, with CSS pixels to each of its own. */
	room = { width: 0, height: 0 };
	place = { x: 0, y: 0, fit: 1 };
	/** @type {(Partial<Camera> & {reset?: boolean}) | undefined} */
	#aim;
	/** @type {Int32Array | undefined} */
	#pixels;
	/** How many pictures in a row have been alike. */
	#alike = 0;
	#timer = 0;
	#session;
	#shown;

	/** @param {import("../session.js").Session} session @param {() => void} shown Called after each new picture, or new place for it. */
	constructor(session, shown) {
		this.#session = session;
		this.#shown = shown;
		let seen = "";
		session.watch(({ revision, mode, preview, ticks, log }) => {
			// The log tells of assets that have been loaded again.
			const now = [revision, log, mode, preview, mode === "paused" && ticks, session.lost].join();
			if (seen !== now) this.refresh();
			seen = now;
		});
		document.addEventListener("visibilitychange", () => this.refresh());
	}

	/** @param {number} width @param {number} height */
	resize(width, height) {
		this.room = { width, height };
		this.#fit();
		this.#shown();
		this.refresh();
	}

	/** @param {Partial<Camera> & {reset?: boolean}} changes */
	aim(changes) {
		this.#aim = changes.reset ? changes : { ...this.#aim, ...changes };
		Object.assign(this.camera, changes);
		this.refresh();
	}

	/** Fetches a new picture, with one request in flight at most. */
	refresh() {
		this.#alike = 0;
		return this.#fetch();
	}

	/** Waits until the picture shows every change that has been made, or for two seconds. */
	async current() {
		await this.#session.settled();
		const { revision } = this.#session.state;
		for (let tries = 0; tries < 200 && (this.caption?.revision ?? -1) < revision; tries++) await pause(10);
	}

	/** Tells the game which picture some pixels are of, since its last may be another tab's. */
	get size() {
		return this.caption && { width: this.caption.width, height: this.caption.height, scale: this.caption.scale };
	}

	/**
	 * @param {Point & {width?: number, height?: number}} area In the picture's pixels.
	 * @returns {Promise<{entities: string[], point: number[]}>}
	 */
	pick(area) {
		return this.#session.call("pick", { ...area, picture: this.size });
	}

	#fetch = coalesce(async () => {
		clearTimeout(this.#timer);
		const session = this.#session, started = performance.now();
		if (document.hidden || session.lost || this.room.width < 1 || this.room.height < 1) return;
		try {
			const aim = this.#aim;
			this.#aim = undefined;
			if (aim) await session.call("camera", aim).catch(session.complain);
			const scale = Math.min(devicePixelRatio, 8, maxSide / Math.max(this.room.width, this.room.height));
			const [width, height] = [this.room.width, this.room.height].map((side) => Math.max(1, Math.round(side * scale)));
			await this.#show(await bytes("frame", { width, height, scale, format }));
			this.problem.hidden = true;
		} catch (error) {
			Object.assign(this.problem, { hidden: false, textContent: /** @type {Error} */ (error).message });
			this.#timer = setTimeout(this.#fetch, 2000);
			return;
		}
		const { mode, preview, failure } = session.state;
		await pause(16 - (performance.now() - started));
		// A preview in which nothing moves is looked at less and less often.
		if (mode === "playing") this.#timer = setTimeout(this.#fetch);
		else if (mode === "editing" && preview && !failure) this.#timer = setTimeout(this.#fetch, Math.min(1000, 16 * 1.5 ** this.#alike));
	});

	/** @param {ArrayBuffer} data */
	async #show(data) {
		const start = 4 + new DataView(data).getUint32(0, true), body = data.slice(start);
		/** @type {Caption} */
		const caption = JSON.parse(new TextDecoder().decode(data.slice(4, start)));
		const { width, height } = caption, pixels = new Int32Array(body, 0, body.byteLength >> 2), old = this.#pixels;
		const resized = this.canvas.width !== width || this.canvas.height !== height;
		let same = !resized && old?.length === pixels.length ? 0 : -1;
		while (old && same >= 0 && same < pixels.length && old[same] === pixels[same]) same++;
		if (same === pixels.length) {
			this.#alike++;
		} else {
			const image = format === "raw" ? new ImageData(new Uint8ClampedArray(body), width, height) : await createImageBitmap(new Blob([body]));
			if (resized) Object.assign(this.canvas, { width, height });
			const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
			if (image instanceof ImageData) context.putImageData(image, 0, 0);
			else context.drawImage(image, 0, 0), image.close();
			[this.#pixels, this.#alike] = [pixels, 0];
		}
		const was = this.caption?.camera;
		[this.caption, this.camera] = [caption, { ...caption.camera, ...this.#aim }];
		this.#fit();
		this.#shown();
		if (was?.own !== caption.camera.own || was.solid !== caption.camera.solid) this.#session.announce();
	}

	/** A game with a window keeps that window's shape. */
	#fit() {
		if (!this.caption) return;
		const { width, height } = this.caption, fit = Math.min(this.room.width / width, this.room.height / height);
		const { x, y } = (this.place = { x: (this.room.width - width * fit) / 2, y: (this.room.height - height * fit) / 2, fit });
		Object.assign(this.canvas.style, { left: `${x}px`, top: `${y}px`, width: `${width * fit}px`, height: `${height * fit}px` });
	}

	/** Takes CSS pixels of the viewport to the picture's own. @param {Point} p */
	toPicture = (p) => ({ x: (p.x - this.place.x) / this.place.fit, y: (p.y - this.place.y) / this.place.fit });

	/** @param {Point} p */
	fromPicture = (p) => ({ x: this.place.x + p.x * this.place.fit, y: this.place.y + p.y * this.place.fit });

	/** @param {Point} p @returns {Point} */
	toWorld = (p) => {
		if (!this.caption) return p;
		const { origin, right, down } = this.caption, { x, y } = this.toPicture(p);
		return { x: origin.x + x * right.x + y * down.x, y: origin.y + x * right.y + y * down.y };
	};

	/** @param {Point} world @returns {Point} */
	toPixel = (world) => {
		if (!this.caption) return world;
		const { origin, right, down } = this.caption, x = world.x - origin.x, y = world.y - origin.y, area = right.x * down.y - right.y * down.x;
		return this.fromPicture({ x: (x * down.y - y * down.x) / area, y: (y * right.x - x * right.y) / area });
	};

	/** CSS pixels in one of the game's points. */
	get pointSize() {
		return (this.caption?.scale ?? 1) * this.place.fit;
	}
}
