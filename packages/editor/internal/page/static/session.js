// The page's side of the connection: it follows the game's state, and sends changes in the order in which they were made.

import { blob, call, Refusal } from "./editor.js";
import { ask, notify } from "./shell/dialogs.js";
import { open } from "./shell/files.js";

/** @typedef {import("./editor.js").State} State */
/** @typedef {import("./editor.js").Editor} Editor */

/** Milliseconds between looks at the state. */
const pace = { playing: 100, resting: 250, away: 1000 };

/** Milliseconds without an answer before the page says so. */
const patience = 1500;

/** The selection comes with each state, so it is kept to a size that the page can follow. */
export const maxSelected = 10_000;

/** @param {string[]} ids @param {string} id */
export const toggled = (ids, id) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);

/** @implements {Editor} */
export class Session {
	call = call;
	blob = blob;
	ask = ask;
	notify = notify;
	/** @type {Editor["tool"]} */
	tool = null;
	/** Why the game is out of reach, while it is. */
	lost = "";
	/** Set while the game is slow to answer, as it is when it compiles shaders. What is shown may then be out of date. */
	waiting = false;
	/** Set while the tab closes, when a change cannot wait for its turn. */
	leaving = false;
	/** @type {((state: State) => void)[]} */
	#listeners = [];
	/** @type {Promise<unknown>} */
	#queue = Promise.resolve();
	/** The arguments of the change that was made last. @type {Parameters<Editor["change"]>[1]} */
	#last;
	#text = "";
	/** Counts looks at the state and answers to changes; and the count at the one that is shown. */
	#clock = 0;
	#shown = 0;

	/** @param {State} state @param {any} registry */
	constructor(state, registry) {
		this.state = state;
		this.registry = registry;
	}

	/** @type {Editor["watch"]} */
	watch = (listener) => void this.#listeners.push(listener);

	/** Calls the listeners, after a change to the state or to the page's own settings. */
	announce = () => {
		for (const listener of this.#listeners) listener(this.state);
	};

	/** Answers can overtake each other, and not all that changes the state changes its revision. @param {State} state @param {number} when */
	#take(state, when) {
		if (when < this.#shown) return;
		this.#shown = when;
		state.selection ??= [];
		const text = JSON.stringify(state);
		if (state.revision < this.state.revision || (text === this.#text && !this.lost)) return;
		[this.state, this.#text, this.lost] = [state, text, ""];
		this.announce();
	}

	refresh = async () => {
		try {
			const when = ++this.#clock;
			this.#take(await call("state"), when);
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			if (this.lost || error.code === "busy") return;
			this.lost = error.code === "ended" ? "The game has ended." : error.code === "token" ? "The game has been started again, with a new address." : error.message;
			this.announce();
		}
	};

	/** @param {boolean} waiting */
	#wait(waiting) {
		this.waiting = waiting;
		this.announce();
	}

	async follow() {
		for (;;) {
			const timer = setTimeout(() => this.#wait(true), patience);
			await this.refresh().catch(reportError);
			clearTimeout(timer);
			if (this.waiting) this.#wait(false);
			const wait = document.hidden || this.lost ? pace.away : this.state.mode === "playing" ? pace.playing : pace.resting;
			await new Promise((resolve) => setTimeout(resolve, wait));
		}
	}

	/** @type {Editor["change"]} */
	change = (method, args = {}) => {
		this.#last = args;
		const send = async () => {
			const last = this.#last, overtaken = typeof args === "object" && typeof last === "object" && last !== args && args.merge && last.merge === args.merge;
			const given = typeof args === "function" ? await args() : args;
			if (!given || overtaken) return;
			const result = await call(method, given);
			if (result?.mode && result.timeline) this.#take(result, ++this.#clock);
			else await this.refresh();
			return result;
		};
		const sent = this.leaving ? send() : this.#queue.then(send);
		this.#queue = sent.catch(() => {});
		return sent;
	};

	/** Waits for the changes that are on their way. */
	settled = () => this.#queue;

	/** @type {Editor["act"]} */
	act = (method, args) => this.change(method, args).catch(this.complain);

	/** @type {Editor["complain"]} */
	complain = (error) => {
		if (!(error instanceof Refusal && ["lost", "ended", "token"].includes(error.code))) return notify(error.message, "error");
		// If the game has gone, a banner says so.
		this.refresh().then(() => this.lost || notify("The connection broke for a moment, so your last change may be missing.", "error"));
	};

	/** @type {Editor["abandon"]} */
	abandon = (merge) => this.act("abandon", { merge });

	/** A function finds the ids when its turn comes, so that the next change is made to them. @param {string[] | (() => string[] | Promise<string[]>)} ids */
	select = (ids) => this.act("select", async () => {
		const entities = [...new Set(Array.isArray(ids) ? ids : await ids())];
		if (entities.length > maxSelected) notify(`Only the first ${maxSelected.toLocaleString("en")} are selected.`, "warning");
		return { entities: entities.slice(0, maxSelected) };
	});

	/** Adds an entity to the selection, or takes it out. @param {string} id */
	toggle = (id) => this.select(() => toggled(this.state.selection, id));

	/** @type {Editor["open"]} */
	open = (path) => open(this, path);

	/** @type {Editor["setTool"]} */
	setTool = (tool) => {
		const old = this.tool;
		if (old === tool) return;
		this.tool = tool;
		old?.end?.();
		this.announce();
	};
}
