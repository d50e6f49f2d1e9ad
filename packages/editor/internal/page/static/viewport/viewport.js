import { h, setText } from "../dom.js";
import { assetType, gesture } from "../editor.js";
import { preferences } from "../preferences.js";
import { begin } from "./gestures.js";
import { brief, Handles, snapped } from "./handles.js";
import { Navigator } from "./navigator.js";
import { drawCompass, drawGrid, drawOutlines } from "./overlay.js";
import { Picture } from "./picture.js";
import { notch, Player } from "./player.js";

/** @type {Record<string, number[]>} */
const nudges = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Viewport {
	/** @type {import("../shell/commands.js").Commands} */
	commands = {};
	/** The pointer's place and the zoom, for the status bar. */
	readout = h("span");
	dragging = false;
	spaceHeld = false;
	/** @type {import("../editor.js").Pointer | undefined} */
	pointer;
	/** What the drag that is under way draws. @type {((c: CanvasRenderingContext2D) => void) | undefined} */
	sketch;
	#overlay = h("canvas", { class: "overlay" });
	#hint = h("p", { class: "hint" });
	/** @type {import("./handles.js").Part | undefined} */
	#hot;
	#drawing = false;
	#nudge = { key: "", merge: "", times: 0 };

	/** @param {import("../session.js").Session} session */
	constructor(session) {
		this.session = session;
		this.picture = new Picture(session, () => this.draw());
		this.navigator = new Navigator(this.picture);
		const element = (this.element = h("div", { id: "viewport", tabindex: 0, role: "application", "aria-label": "Viewport" },
			this.picture.canvas, this.#overlay, this.#hint, this.picture.problem));
		this.player = new Player(session, this);

		const resize = () => this.picture.resize(element.clientWidth, element.clientHeight);
		new ResizeObserver(resize).observe(element);
		const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => (resize(), watchDensity()), { once: true });
		watchDensity();
		session.watch(() => this.draw());

		element.addEventListener("pointerdown", (event) => {
			event.preventDefault();
			element.focus();
			this.#hover(event);
			if (!this.player.active && !this.dragging && this.picture.caption) begin(this, event);
		});
		element.addEventListener("pointermove", (event) => {
			this.#hover(event);
			if (!this.player.active) session.tool?.move?.(this.pointerOf(event));
		});
		element.addEventListener("pointerleave", () => ((this.pointer = undefined), this.draw()));
		element.addEventListener("contextmenu", (event) => event.preventDefault());
		element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
		element.addEventListener("keyup", (event) => event.code === "Space" && this.#holdSpace(false));
		element.addEventListener("blur", () => this.#holdSpace(false));
		element.addEventListener("focus", () => this.draw());
		element.addEventListener("dragover", (event) => {
			if (!event.dataTransfer?.types.includes(assetType)) return;
			event.preventDefault();
			element.classList.add("dropping");
		});
		element.addEventListener("dragleave", () => element.classList.remove("dropping"));
		element.addEventListener("drop", (event) => this.#drop(event));
	}

	/** @param {MouseEvent} event */
	pixelOf(event) {
		const { left, top } = this.element.getBoundingClientRect();
		return { x: event.clientX - left, y: event.clientY - top };
	}

	/** @param {MouseEvent} event @returns {import("../editor.js").Pointer} */
	pointerOf(event) {
		const pixel = this.pixelOf(event);
		return { pixel, world: this.picture.toWorld(pixel), buttons: event.buttons, shift: event.shiftKey, alt: event.altKey };
	}

	/** Reports whether the viewport has taken a key. @param {KeyboardEvent} event */
	keyDown(event) {
		if (this.player.active) return this.player.keyDown(event), true;
		if (event.code === "Space") return this.#holdSpace(true), true;
		const way = nudges[event.key];
		if (!way || this.dragging || this.picture.camera.solid || !this.session.state.selection.length) return false;
		// A key that is held is one step to undo.
		if (!event.repeat || this.#nudge.key !== event.key) this.#nudge = { key: event.key, merge: gesture(), times: 0 };
		const far = (this.#nudge.times += event.shiftKey ? 10 : 1) * (preferences.snap ? preferences.moveStep : 1);
		this.session.act("transform", { move: { x: way[0] * far, y: way[1] * far }, merge: this.#nudge.merge });
		return true;
	}

	/** @param {boolean} held */
	#holdSpace(held) {
		this.spaceHeld = held;
		this.draw();
	}

	/** @param {PointerEvent} event */
	#hover(event) {
		this.pointer = this.pointerOf(event);
		this.#findHot();
		this.draw();
	}

	#findHot() {
		if (!this.dragging) this.#hot = this.pointer && Handles.of(this.picture)?.partAt(this.pointer.pixel);
	}

	/** @param {WheelEvent} event */
	#wheel(event) {
		event.preventDefault();
		if (this.player.active) return this.player.wheel(event);
		// A pinch on a touchpad comes as small turns with Ctrl.
		const notches = (event.deltaY / notch[event.deltaMode]) * (event.ctrlKey ? 5 : 1);
		this.navigator.zoom(1.2 ** -Math.max(-3, Math.min(notches, 3)), this.pixelOf(event));
	}

	/** @param {DragEvent} event */
	#drop(event) {
		const { session, picture } = this, asset = event.dataTransfer?.getData(assetType), { pixel, world } = this.pointerOf(event);
		this.element.classList.remove("dropping");
		if (!asset) return;
		event.preventDefault();
		this.element.focus();
		const step = preferences.snap ? preferences.moveStep : picture.camera.zoom > 8 ? 0.01 : 1;
		session.act("create", async () => {
			const [x, y, z] = picture.camera.solid ? (await picture.pick(picture.toPicture(pixel))).point : [snapped(world.x, step), snapped(world.y, step)];
			return { asset, at: { x, y, z } };
		});
	}

	/** Draws the overlay before the next paint. */
	draw() {
		if (this.#drawing) return;
		this.#drawing = true;
		requestAnimationFrame(() => {
			this.#drawing = false;
			this.#findHot();
			this.#describe();
			this.#paint();
		});
	}

	#describe() {
		const { camera, toWorld } = this.picture, { tool } = this.session, playing = this.player.active, at = this.pointer && toWorld(this.pointer.pixel);
		setText(this.readout, camera.solid ? `Eye ${[camera.x, camera.y, camera.z].map(brief).join(", ")}`
			: `${at ? `${at.x.toFixed(1)}, ${at.y.toFixed(1)}     ` : ""}${camera.own ? `${Number((camera.zoom * 100).toPrecision(3))}%` : ""}`);
		setText(this.#hint, playing ? (document.activeElement === this.element ? "" : "Click to give the game your keys") : camera.own ? "" : "The game's camera");
		this.element.style.cursor = playing ? "" : this.spaceHeld ? "grab" : tool ? (tool.cursor ?? "crosshair") : this.#hot ? "move" : "";
	}

	#paint() {
		const { picture, session: { tool } } = this, canvas = this.#overlay, c = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
		const width = Math.round(picture.room.width * devicePixelRatio), height = Math.round(picture.room.height * devicePixelRatio);
		// While the game has the view, nothing is drawn over it.
		canvas.hidden = !picture.caption || this.player.active;
		if (canvas.hidden) return;
		if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
		c.reset();
		c.scale(devicePixelRatio, devicePixelRatio);
		const { own, solid } = picture.camera;
		if (own && solid) drawCompass(c, picture);
		else if (own && preferences.grid) drawGrid(c, picture);
		drawOutlines(c, picture);
		if (tool) tool.draw?.(c, picture.toPixel);
		else Handles.of(picture)?.draw(c, this.#hot);
		this.sketch?.(c);
	}
}
