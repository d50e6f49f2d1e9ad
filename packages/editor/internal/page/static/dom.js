// Elements are made here, and never from markup, so that a name or a log line is always text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. In props, "onclick" and the like are listeners, "style" is an object of CSS properties, and
 * the rest are attributes, which false, null and undefined leave out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any> | null} [props] @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
	const element = document.createElement(tag);
	for (const [name, value] of Object.entries(props ?? {})) {
		if (value === false || value === null || value === undefined) continue;
		if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
		else if (name === "style") for (const [property, to] of Object.entries(value)) element.style.setProperty(property, to);
		else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
	}
	fill(element, ...children);
	return element;
}

/** Replaces an element's children. @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
	element.replaceChildren(...children.flat().flatMap((child) => (child instanceof Node ? child : child || child === 0 ? String(child) : [])));
}

/** Sets an element's text, if it differs, which leaves a selection of it alone. @param {Node} element @param {string} text */
export function setText(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Tells whether an event's target takes typed text. @param {EventTarget | null} target */
export const takesText = (target) =>
	target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !["checkbox", "range", "color"].includes(target.type));

/**
 * Follows a pointer from a press until it lets go, or until Escape cancels.
 * @param {PointerEvent} press @param {(event: PointerEvent) => void} move @param {(cancelled: boolean, last: PointerEvent) => void} [end]
 */
export function follow(press, move, end) {
	const listening = new AbortController(), options = { signal: listening.signal, capture: true };
	let last = press;
	const finish = (/** @type {boolean} */ cancelled) => {
		listening.abort();
		end?.(cancelled, last);
	};
	/** @type {Element} */ (press.currentTarget).setPointerCapture(press.pointerId);
	addEventListener("pointermove", (event) => event.pointerId === press.pointerId && move((last = event)), options);
	addEventListener("pointerup", (event) => {
		if (event.pointerId !== press.pointerId) return;
		last = event;
		finish(false);
	}, options);
	addEventListener("pointercancel", () => finish(true), options);
	addEventListener("keydown", (event) => {
		if (event.key !== "Escape") return;
		event.stopPropagation();
		finish(true);
	}, options);
}

/**
 * Wraps some work so that only one run is under way. Calls made meanwhile become one more run, with the last arguments.
 * The promise is kept once none is left.
 * @template {any[]} Args
 * @param {(...args: Args) => Promise<unknown>} work @returns {(...args: Args) => Promise<void>}
 */
export function coalesce(work) {
	/** @type {Args | undefined} */
	let next;
	/** @type {Promise<void> | undefined} */
	let running;
	const run = async () => {
		try {
			// The work may itself call, which must find this run under way.
			await undefined;
			for (let args; (args = next); ) {
				next = undefined;
				await work(...args);
			}
		} finally {
			running = undefined;
		}
	};
	return (...args) => {
		next = args;
		return (running ??= run());
	};
}
