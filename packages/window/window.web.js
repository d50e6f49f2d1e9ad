// The browser's end of page_js.go: it runs the frames, looks after the canvas, and queues the player's events for Go.
import { Gamepads } from "./window_gamepads.web.js";
import { Keyboard } from "./window_keyboard.web.js";
import { Pointer } from "./window_pointer.web.js";

/** @typedef {{memory: WebAssembly.Memory, canvas: HTMLCanvasElement, started: () => void}} Page */

/** In the order of page_js.go. */
const kinds = /** @type {const} */ ([
	"resized", "focused", "fullscreen", "pressed", "repeated", "released", "pointed", "left", "moved", "scrolled",
	"touched", "lifted", "typed", "labelled", "plugged", "unplugged", "padRead",
]);
const cursors = ["default", "text", "crosshair", "pointer", "ew-resize", "ns-resize"];
const hidden = 1, captured = 2;
const eventSize = 8, mostQueued = 65536;

export class Pane {
	/** @type {number[][]} */
	queue = [];
	/** The texts of the events that have one. @type {string[]} */
	texts = [];
	closing = new AbortController();
	wants = { fullscreen: false, captured: false };
	focused = false;
	size = "";
	/** The canvas's size in the display's own pixels, where the browser tells it. */
	exact = [0, 0];

	/**
	 * @param {Page} page @param {(milliseconds: number) => void} tick @param {string[]} buttons The names of Go's buttons.
	 * @param {boolean} fixed Whether the game, and not the page, says how large the canvas is. @param {boolean} mouseTouches
	 */
	constructor(page, tick, buttons, fixed, mouseTouches) {
		this.page = page;
		this.canvas = page.canvas;
		this.buttons = buttons;
		this.fixed = fixed;
		this.keyboard = new Keyboard(this);
		this.pointer = new Pointer(this, mouseTouches);
		this.gamepads = new Gamepads(this);
		this.observer = new ResizeObserver(([entry]) => {
			const box = entry.devicePixelContentBoxSize?.[0];
			this.exact = [box?.inlineSize ?? 0, box?.blockSize ?? 0];
		});
		this.observer.observe(this.canvas);
		this.on(window, "blur", () => this.focus(false));
		this.on(document, "visibilitychange", () => this.focus(false));
		this.on(document, "fullscreenchange", () => this.push("fullscreen", Number((this.wants.fullscreen = Boolean(document.fullscreenElement)))));
		// Browsers grant these only just after the player has done something.
		for (const gesture of ["keydown", "pointerup"]) this.on(window, gesture, () => this.arrange());
		window.focus();

		/** @param {number} now */
		const frame = (now) => {
			this.frame = requestAnimationFrame(frame);
			tick(now);
		};
		this.frame = requestAnimationFrame(frame);
	}

	/** Listens until the pane closes. @param {EventTarget} target @param {string} type @param {(event: any) => void} listener */
	on(target, type, listener) {
		target.addEventListener(type, listener, { signal: this.closing.signal, passive: false });
	}

	/** @param {typeof kinds[number]} kind @param {number} id @param {number[]} values */
	push(kind, id, ...values) {
		// Movement can be lost while the game is busy for long, but never a release.
		if (this.queue.length < mostQueued || (kind !== "pointed" && kind !== "moved")) this.queue.push([kinds.indexOf(kind), id, ...values]);
	}

	/** @param {typeof kinds[number]} kind @param {number} id @param {string} text */
	pushText(kind, id, text) {
		this.texts.push(text);
		this.push(kind, id);
	}

	/** @param {"pressed" | "repeated" | "released"} kind @param {string} name */
	pushButton(kind, name) {
		const button = this.buttons.indexOf(name);
		if (button > 0) this.push(kind, button);
	}

	/** @param {string} name */
	tap(name) {
		this.pushButton("pressed", name);
		this.pushButton("released", name);
	}

	/** @param {boolean} on */
	focus(on) {
		if (on !== this.focused) this.push("focused", Number((this.focused = on)));
	}

	/** Moves events into Go's memory, and returns how many. @param {number} address @param {number} room */
	poll(address, room) {
		if (this.size) this.page.started();
		this.measure();
		this.focus(document.hasFocus());
		this.gamepads.poll(this.focused);
		const events = this.queue.splice(0, room), to = new Float32Array(this.page.memory.buffer, address, room * eventSize);
		events.forEach((event, i) => to.set(event, i * eventSize));
		return events.length;
	}

	measure() {
		const { width, height } = this.canvas.getBoundingClientRect();
		const pixels = [width, height].map((points, i) => {
			const about = points * devicePixelRatio;
			return Math.abs(this.exact[i] - about) <= 1 ? this.exact[i] : Math.round(about);
		});
		const size = [...pixels, Math.round(width), Math.round(height), devicePixelRatio];
		if (String(size) !== this.size) this.push("resized", 0, ...size);
		this.size = String(size);
	}

	/**
	 * @param {string} title @param {number} width @param {number} height @param {boolean} fullscreen
	 * @param {number} cursor @param {number} mode @param {boolean} typing
	 */
	apply(title, width, height, fullscreen, cursor, mode, typing) {
		const { style } = this.canvas;
		document.title = title;
		if (this.fixed) Object.assign(style, { width: `${width}px`, height: `${height}px` });
		else if (this.size) this.size = "stale";
		style.cursor = mode === hidden || mode === captured ? "none" : (cursors[cursor] ?? cursors[0]);
		this.wants = { fullscreen, captured: mode === captured };
		this.keyboard.setTyping(typing);
		this.arrange();
	}

	/** Asks for the full screen and the pointer, if they are wanted. A refusal is tried again at the next gesture. */
	arrange() {
		const { fullscreen, captured } = this.wants, allowed = navigator.userActivation?.isActive ?? true, ignore = () => {};
		if (captured && allowed && !document.pointerLockElement) this.canvas.requestPointerLock?.()?.catch(ignore);
		if (!captured && document.pointerLockElement) document.exitPointerLock();
		if (fullscreen && allowed && !document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(ignore);
		if (!fullscreen && document.fullscreenElement) document.exitFullscreen().catch(ignore);
	}

	/** @param {number} address @param {number} width @param {number} height */
	setIcon(address, width, height) {
		const link = document.querySelector("link[rel=icon]"), picture = Object.assign(document.createElement("canvas"), { width, height });
		if (width && height) {
			const pixels = new Uint8ClampedArray(this.page.memory.buffer, address, 4 * width * height).slice();
			picture.getContext("2d")?.putImageData(new ImageData(pixels, width), 0, 0);
		}
		link?.setAttribute("href", picture.toDataURL());
	}

	/** @param {number} pad @param {number} strong @param {number} weak @param {number} seconds */
	rumble(pad, strong, weak, seconds) {
		this.gamepads.rumble(pad, strong, weak, seconds);
	}

	/** @param {string} text */
	copy(text) {
		navigator.clipboard?.writeText(text).catch((error) => console.warn(`weft: cannot copy: ${error.message}`));
	}

	close() {
		cancelAnimationFrame(this.frame);
		this.closing.abort();
		this.observer.disconnect();
		this.keyboard.field.remove();
		this.wants = { fullscreen: false, captured: false };
		this.arrange();
	}
}

/** @param {Page} page */
export default (page) => ({
	/** @param {(milliseconds: number) => void} tick @param {string[]} buttons @param {boolean} fixed @param {boolean} mouseTouches */
	open: (tick, buttons, fixed, mouseTouches) => new Pane(page, tick, buttons, fixed, mouseTouches),
});
