// What every part of the page is given. docs/editor-api.md describes the methods and the state.

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} State
 * @property {"editing" | "playing" | "paused"} mode
 * @property {boolean} preview
 * @property {string} [failure]
 * @property {string} scene
 * @property {boolean} dirty
 * @property {boolean} conflict
 * @property {boolean} recovery
 * @property {string} undo
 * @property {string} redo
 * @property {string[]} selection
 * @property {number} entities
 * @property {number} revision
 * @property {number} ticks
 * @property {number} log
 * @property {{first: number, last: number, tick: number, rate: number}} timeline
 */

/** @typedef {{world: Point, pixel: Point, buttons: number, shift: boolean, alt: boolean}} Pointer */

/**
 * A Tool has the viewport's left button. It draws over the picture, in CSS pixels, after each move and each new picture.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} [cursor]
 * @property {(p: Pointer) => void} [down]
 * @property {(p: Pointer) => void} [move] Also called with no button held.
 * @property {(p: Pointer) => void} [up]
 * @property {(context: CanvasRenderingContext2D, toPixel: (world: Point) => Point) => void} [draw]
 * @property {() => void} [end] Called when another tool, or Escape, takes its place.
 */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string | Node} [text]
 * @property {{label: string, value?: string, kind?: "primary" | "danger"}[]} [buttons] Enter takes the primary one.
 * @property {string} [input] With this first text, it asks for a line, and the primary button answers with that line.
 */

/**
 * Changes are sent one at a time, in order. A function gives the arguments when its turn comes, or null to send nothing;
 * it may call, but must not wait for another change. Plain arguments give way to later ones with the same "merge".
 * @typedef {(method: string, args?: Record<string, unknown> | (() => object | null | Promise<object | null>)) => Promise<any>} Change
 */

/**
 * @typedef {object} Editor
 * @property {(method: string, args?: object) => Promise<any>} call Returns the result, or throws a Refusal.
 * @property {(method: string, args?: object) => Promise<Blob>} blob The same, for a result that is not JSON.
 * @property {Change} change Calls in its turn, and takes the new state. It throws a Refusal.
 * @property {Change} act The same, but it shows any error, and then returns undefined.
 * @property {(merge: string) => Promise<unknown>} abandon Takes back a gesture that is under way, and leaves nothing to redo.
 * @property {(error: Error) => void} complain Shows an error.
 * @property {State} state
 * @property {any} registry What --describe prints.
 * @property {(text: string, kind?: "info" | "success" | "warning" | "error") => void} notify
 * @property {(question: Question) => Promise<string | undefined>} ask Returns a button's value, or undefined if it has none or Escape is pressed.
 * @property {(path: string) => Promise<void>} open Opens a scene, after asking about unsaved work.
 * @property {(tool: Tool | null) => void} setTool
 * @property {Tool | null} tool
 * @property {(listener: (state: State) => void) => void} watch Calls the listener with each state that differs from the last.
 * @property {() => void} announce Calls the listeners, and so has the tool drawn again.
 * @property {() => Promise<void>} refresh Fetches the state now.
 */

/** The dataTransfer type of a dragged asset's path. */
export const assetType = "application/x-weft-asset";

/** The same path is also under a type for its kind, since a target sees only types until the drop. @param {string} kind */
export const assetTypeOf = (kind) => `${assetType}.${kind.toLowerCase()}`;

/** The dataTransfer type of dragged entities: a JSON list of ids. */
export const entitiesType = "application/x-weft-entities";

/** An error with one of the API's codes, or "lost" if there was no answer. */
export class Refusal extends Error {
	/** @param {string} message @param {string} code */
	constructor(message, code) {
		super(message);
		this.code = code;
	}

	/** Reports whether an error says nothing of the call itself, which may work if it is made again. @param {unknown} error */
	static passing(error) {
		return error instanceof Refusal && ["lost", "busy", "stale"].includes(error.code);
	}
}

const token = new URLSearchParams(location.search).get("token") ?? "";

/** @param {string} method @param {object} [args] */
async function post(method, args = {}) {
	const body = JSON.stringify(args);
	let response;
	try {
		// With keepalive, an edit still arrives when its tab closes. Browsers allow that for 64 KiB in all.
		const keepalive = method === "set" || method === "rename";
		response = await fetch(`/api/${method}`, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body, keepalive: keepalive && body.length < 15000 });
	} catch {
		throw new Refusal("The game does not answer.", "lost");
	}
	if (response.ok) return response;
	const { error, code } = await response.json().catch(() => ({ error: response.statusText, code: "internal" }));
	throw new Refusal(error, code);
}

/** @type {Editor["call"]} */
export const call = async (method, args) => (await (await post(method, args)).json()).result;

/** @type {Editor["blob"]} */
export const blob = async (method, args) => (await post(method, args)).blob();

/** Returns the bytes of a result that is not JSON. @param {string} method @param {object} args */
export const bytes = async (method, args) => (await post(method, args)).arrayBuffer();

/** Returns a new key for "merge", which makes one step of a gesture's calls. */
export const gesture = () => Math.random().toString(36).slice(2);
