// Gives the keyboard and the pointer to a game that is playing.

import { coalesce } from "../dom.js";

/** @type {Record<string, string>} */
const renamed = { Quote: "apostrophe", Backquote: "grave", ContextMenu: "menu", IntlBackslash: "international" };
const mouse = ["mouseLeft", "mouseMiddle", "mouseRight", "mouseBack", "mouseForward"];
/** What one notch of the wheel scrolls, in pixels, lines and pages. */
export const notch = [100, 3, 1];

/** Returns the engine's name for a KeyboardEvent's code. @param {string} code */
function buttonOf(code) {
	const name = code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "pad").replace("Meta", "Super").replace(/^(Shift|Control|Alt|Super|Bracket)(Left|Right)$/, "$2$1");
	return renamed[code] ?? name.charAt(0).toLowerCase() + name.slice(1);
}

export class Player {
	/** @type {object[]} */
	#events = [];
	/** @type {Set<string>} */
	#held = new Set();
	#viewport;
	#session;

	/** @param {import("../session.js").Session} session @param {import("./viewport.js").Viewport} viewport */
	constructor(session, viewport) {
		this.#session = session;
		this.#viewport = viewport;
		const { element, picture } = viewport;
		const point = (/** @type {PointerEvent} */ event) => {
			if (!this.active || (document.activeElement !== element && event.type !== "pointerdown")) return;
			this.#send({ point: picture.toPicture(viewport.pixelOf(event)), move: { x: event.movementX, y: event.movementY } });
			// A second button comes as a move, so all are compared.
			[1, 4, 2, 8, 16].forEach((bit, i) => this.#set(mouse[i], Boolean(event.buttons & bit)));
			if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
		};
		for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) element.addEventListener(type, point);
		element.addEventListener("keyup", (event) => this.#set(buttonOf(event.code), false));
		element.addEventListener("blur", () => this.#letGo());
		session.watch(() => this.active || this.#letGo());
	}

	get active() {
		return this.#session.state.mode === "playing" && !this.#viewport.picture.camera.own;
	}

	/** @param {KeyboardEvent} event */
	keyDown(event) {
		this.#set(buttonOf(event.code), true);
		if ([...event.key].length === 1 && !event.metaKey && (!event.ctrlKey || event.altKey)) this.#send({ text: event.key });
	}

	/** @param {WheelEvent} event */
	wheel({ deltaX, deltaY, deltaMode }) {
		this.#send({ scroll: { x: deltaX / notch[deltaMode], y: -deltaY / notch[deltaMode] } });
	}

	/** @param {string} button @param {boolean} down */
	#set(button, down) {
		if (this.#held.has(button) === down) return;
		this.#held[down ? "add" : "delete"](button);
		this.#send({ [down ? "press" : "release"]: button });
	}

	#letGo() {
		if (this.#held.size) this.#send({ releaseAll: true });
		this.#held.clear();
	}

	/** @param {object} event */
	#send(event) {
		this.#events.push(event);
		this.#flush();
	}

	#flush = coalesce(async () => {
		const events = this.#events.splice(0), { call } = this.#session;
		const picture = events.some((event) => "point" in event) ? this.#viewport.picture.size : undefined;
		try {
			await call("input", { events, picture });
		} catch {
			// One key that the engine does not know must not take the others with it.
			if (events.length > 1 && !this.#session.lost) for (const event of events) await call("input", { events: [event], picture }).catch(() => {});
		}
	});
}
