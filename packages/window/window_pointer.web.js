// The mouse and fingers, for window.web.js.

const mouseButtons = ["mouseLeft", "mouseMiddle", "mouseRight", "mouseBack", "mouseForward"];
/** What one notch of the wheel scrolls, in pixels, lines and pages. */
const notch = [100, 3, 1];

export class Pointer {
	/** The browser's numbers of the fingers that are down, whose places here are Go's. @type {(number | undefined)[]} */
	fingers = [];

	/** @param {import("./window.web.js").Pane} pane @param {boolean} mouseTouches */
	constructor(pane, mouseTouches) {
		this.pane = pane;
		const { canvas } = pane;
		/** @param {PointerEvent} event */
		const isFinger = (event) => mouseTouches || event.pointerType !== "mouse";

		pane.on(canvas, "pointerdown", (/** @type {PointerEvent} */ event) => {
			window.focus();
			pane.focus(true);
			if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
			if (!isFinger(event)) return;
			event.preventDefault(); // No mouse events follow.
			const free = this.fingers.indexOf(undefined);
			this.fingers[free < 0 ? this.fingers.length : free] = event.pointerId;
			this.touch(event);
		});
		pane.on(canvas, "pointermove", (/** @type {PointerEvent} */ event) => {
			if (isFinger(event)) return this.touch(event);
			pane.push("moved", 0, event.movementX, -event.movementY);
			this.point(event);
		});
		for (const end of ["pointerup", "pointercancel"]) {
			pane.on(canvas, end, (/** @type {PointerEvent} */ event) => {
				const finger = this.fingers.indexOf(event.pointerId);
				if (finger < 0) return;
				this.fingers[finger] = undefined;
				pane.push("lifted", finger);
			});
		}
		pane.on(canvas, "pointerleave", (event) => isFinger(event) || pane.push("left", 0));
		// Pointer events tell only of the first button that goes down.
		pane.on(canvas, "mousedown", (event) => this.click("pressed", event));
		pane.on(window, "mouseup", (event) => this.click("released", event));
		pane.on(canvas, "contextmenu", (event) => event.preventDefault());
		pane.on(canvas, "wheel", (/** @type {WheelEvent} */ event) => {
			event.preventDefault();
			this.point(event);
			pane.push("scrolled", 0, event.deltaX / notch[event.deltaMode], -event.deltaY / notch[event.deltaMode]);
		});
		pane.on(document, "pointerlockchange", () => {
			pane.push("left", 0);
			// The browser keeps to itself the Escape that frees the pointer, and a game would pause at that.
			if (pane.wants.captured && !document.pointerLockElement) pane.tap("escape");
		});
	}

	/** Returns an event's place in the canvas's pixels. @param {MouseEvent} event */
	pixel(event) {
		const box = this.pane.canvas.getBoundingClientRect();
		return [(event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio];
	}

	/** @param {MouseEvent} event */
	point(event) {
		if (this.pane.wants.captured) return;
		const [x, y] = this.pixel(event), { width, height } = this.pane.canvas;
		this.pane.push("pointed", 0, x, y);
		if (x < 0 || y < 0 || x >= width || y >= height) this.pane.push("left", 0);
	}

	/** @param {"pressed" | "released"} kind @param {MouseEvent} event */
	click(kind, event) {
		if (event.target === this.pane.canvas) {
			event.preventDefault();
			this.point(event);
		}
		this.pane.pushButton(kind, mouseButtons[event.button]);
	}

	/** @param {PointerEvent} event */
	touch(event) {
		const finger = this.fingers.indexOf(event.pointerId);
		if (finger >= 0) this.pane.push("touched", finger, ...this.pixel(event));
	}
}
