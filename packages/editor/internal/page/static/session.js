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
	#text = "";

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

	/** @param {State} state */
	#take(state) {
		state.selection ??= [];
		const text = JSON.stringify(state);
		if (state.revision < this.state.revision || (text === this.#text && !this.lost)) return;
		[this.state, this.#text, this.lost] = [state, text, ""];
		this.announce();
	}

	refresh = async () => {
		try {
			this.#take(await call("state"));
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

	/** Is act, but throws what is refused. @type {Editor["call"]} */
	change = (method, args) => {
		const send = async () => {
			const result = await call(method, args);
			if (result?.mode && result.timeline) this.#take(result);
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

	/** @param {Error} error */
	complain = (error) => {
		if (error instanceof Refusal && ["lost", "ended", "token"].includes(error.code)) this.refresh();
		else notify(error.message, "error");
	};

	/** @param {string[]} ids */
	select = (ids) => {
		const entities = [...new Set(ids)];
		if (entities.length > maxSelected) notify(`Only the first ${maxSelected.toLocaleString("en")} are selected.`, "warning");
		return this.act("select", { entities: entities.slice(0, maxSelected) });
	};

	/** Adds an entity to the selection, or takes it out. @param {string} id */
	toggle = async (id) => {
		await this.settled();
		const { selection } = this.state;
		return this.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
	};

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
