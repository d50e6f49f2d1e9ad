// The tree of entities. Only the rows on screen are fetched, and only they have elements.

import { iconButton } from "../controls.js";
import { clamp, coalesce, fill, h, setText } from "../dom.js";
import { icon, iconOfKind } from "../icons.js";
import { maxSelected } from "../session.js";
import { itemsOf } from "../shell/commands.js";
import { menu } from "../shell/popups.js";
import { textInput } from "../inspector/text.js";
import { allowDrags } from "./dragging.js";

/** @typedef {{id: string, name: string, depth: number, children: number, origin: string, prefab?: string, disabled?: boolean, kind?: string}} Row */
/** @typedef {{element: HTMLElement, row: Row, index: number, drawn: string}} Shown */

const rowHeight = 24;
/** Browsers cut elements off at about 17 million pixels. A longer list scrolls more than a pixel for each. */
const maxHeight = 4_000_000;

export class Hierarchy {
	/** @type {import("../shell/commands.js").Commands} */
	commands = {};
	/** @type {Set<string>} */
	expanded = new Set();
	/** @type {Map<string, Shown>} */
	shown = new Map();
	total = 0;
	/** The row that the keys move from, and that at which a range starts. */
	#cursor = 0;
	#anchor = 0;
	/** An entity to scroll to at the next fetch. */
	#wanted = "";
	/** Counts selections made here that are on their way, which need no revealing. */
	#selecting = 0;
	#keys = Promise.resolve();
	#rows = h("div", { class: "rows", role: "none" });
	#length = h("div", { role: "none" }, this.#rows);
	#note = h("p", { class: "empty" });

	/** @param {import("../session.js").Session} session */
	constructor(session) {
		this.session = session;
		this.search = h("input", { type: "search", class: "grow", placeholder: "Search, or has:sprite", "aria-label": "Search the entities", spellcheck: "false" });
		this.tree = h("div", { class: "tree", role: "tree", tabindex: 0, "aria-label": "Entities", "aria-multiselectable": "true" }, this.#length, this.#note);
		this.element = h("section", { class: "panel", id: "hierarchy", "aria-label": "Hierarchy" },
			h("div", { class: "heading" }, h("h2", null, "Hierarchy"),
				iconButton("fold", "Collapse all", () => (this.expanded.clear(), this.refresh())), iconButton("plus", "New entity (N)", () => this.commands.create.run())),
			h("div", { class: "bar" }, this.search), this.tree);

		const { tree, search } = this;
		search.addEventListener("input", () => {
			tree.scrollTop = 0;
			this.#wanted = search.value ? "" : (session.state.selection.at(-1) ?? "");
			this.refresh();
		});
		search.addEventListener("keydown", (event) => {
			if (event.key !== "ArrowDown" && event.key !== "Enter") return;
			tree.focus();
			this.refresh().then(() => this.#go(0, false));
		});
		tree.addEventListener("scroll", () => (this.#place(), this.refresh()));
		tree.addEventListener("click", (event) => this.#click(event));
		tree.addEventListener("dblclick", (event) => this.rowAt(event) && !(/** @type {Element} */ (event.target).closest(".twist")) && this.commands.frame.run());
		tree.addEventListener("contextmenu", (event) => this.#offerMenu(event));
		tree.addEventListener("keydown", (event) => this.#keyDown(event));
		new ResizeObserver(() => this.refresh()).observe(tree);
		allowDrags(this);

		let seen = "", last = "";
		session.watch(({ revision, entities, selection, mode, ticks, timeline }) => {
			const newest = selection.at(-1) ?? "", now = [revision, entities, newest, mode === "playing" && Math.floor((3 * ticks) / timeline.rate)].join();
			if (newest !== last && !this.#selecting) this.#wanted = newest;
			if (now !== seen) this.#mark(), this.refresh();
			[seen, last] = [now, newest];
		});
	}

	/** @param {object} args @returns {Promise<{total: number, rows: Row[], located: number, ancestors?: string[]}>} */
	list(args) {
		return this.session.call("hierarchy", { expanded: [...this.expanded], search: this.search.value, ...args });
	}

	/** How many pixels of rows go by for one of scrolling. */
	get #gearing() {
		const room = this.tree.clientHeight, whole = this.total * rowHeight;
		return whole > maxHeight ? (whole - room) / (maxHeight - room) : 1;
	}

	get #top() {
		return this.tree.scrollTop * this.#gearing;
	}

	/** @param {number} total */
	#setTotal(total) {
		this.total = total;
		this.#length.style.height = `${Math.min(total * rowHeight, maxHeight)}px`;
	}

	/** @param {number} index */
	#scrollTo(index) {
		const top = clamp(this.#top, (index + 1) * rowHeight - this.tree.clientHeight, index * rowHeight);
		if (top !== this.#top) this.tree.scrollTop = top / this.#gearing;
	}

	refresh = coalesce(async () => {
		try {
			const locate = this.#wanted;
			this.#wanted = "";
			if (locate) await this.#reveal(locate);
			const from = Math.max(0, Math.floor(this.#top / rowHeight) - 4);
			const { total, rows } = await this.list({ from, count: Math.ceil(this.tree.clientHeight / rowHeight) + 9 });
			this.#setTotal(total);
			this.#draw(rows, from);
		} catch (error) {
			this.session.complain(/** @type {Error} */ (error));
		}
	});

	/** @param {string} locate */
	async #reveal(locate) {
		let found = await this.list({ count: 0, locate });
		if (found.located < 0 && found.ancestors && !this.search.value) {
			for (const id of found.ancestors) this.expanded.add(id);
			found = await this.list({ count: 0, locate });
		}
		this.#setTotal(found.total);
		if (found.located >= 0) this.#scrollTo((this.#cursor = this.#anchor = found.located));
	}

	/** @param {Row[]} rows @param {number} from */
	#draw(rows, from) {
		const old = this.shown;
		this.shown = new Map(rows.map((row, i) => {
			const { element, drawn } = old.get(row.id) ?? { element: h("div", { role: "treeitem", draggable: "true", "data-id": row.id }), drawn: "" };
			const open = row.children > 0 && !this.search.value ? String(this.expanded.has(row.id)) : null, now = JSON.stringify([row, open]);
			const renaming = element.querySelector("input");
			if (now !== drawn && !renaming) {
				Object.assign(element, { className: `entity ${row.origin}`, ariaExpanded: open, ariaLevel: row.depth + 1 });
				element.title = [row.name, row.prefab && `A copy of ${row.prefab}`, { prefab: "Part of a prefab", code: "Made by the game, and not saved" }[row.origin]].filter(Boolean).join("\n");
				element.classList.toggle("copy", Boolean(row.prefab));
				element.classList.toggle("off", Boolean(row.disabled));
				element.style.setProperty("--depth", String(Math.min(row.depth, 12)));
				fill(element, h("span", { class: "twist" }, open && icon("chevron")), icon(row.prefab ? "cube" : iconOfKind(row.kind)),
					h("span", { class: `name grow clip${row.name ? "" : " muted"}` }, row.name || row.kind || row.id), open === "false" && h("span", { class: "count" }, row.children.toLocaleString("en")));
			}
			return [row.id, { element, row, index: from + i, drawn: renaming ? "" : now }];
		}));
		for (const [id, { element }] of old) if (!this.shown.has(id)) element.remove();
		let next = this.#rows.firstChild;
		for (const { element } of this.shown.values()) {
			if (element === next) next = next.nextSibling;
			else this.#rows.insertBefore(element, next);
		}
		setText(this.#note, this.search.value ? "Nothing matches." : "Nothing here yet. Drag an image or a prefab in from the assets.");
		this.#note.hidden = this.total > 0;
		this.#place();
		this.#mark();
	}

	#place() {
		const shift = this.tree.scrollTop - this.#top;
		for (const { element, index } of this.shown.values()) element.style.top = `${index * rowHeight + shift}px`;
	}

	#mark() {
		const selection = new Set(this.session.state.selection);
		this.tree.removeAttribute("aria-activedescendant");
		for (const { element, row, index } of this.shown.values()) {
			Object.assign(element, { id: `row-${index}`, ariaSelected: String(selection.has(row.id)) });
			if (index === this.#cursor) this.tree.setAttribute("aria-activedescendant", element.id);
		}
	}

	/** @param {Event} event */
	rowAt({ target }) {
		return target instanceof Element && !(target instanceof HTMLInputElement) ? this.shown.get(target.closest("[data-id]")?.getAttribute("data-id") ?? "") : undefined;
	}

	/** @param {() => Promise<unknown>} select */
	async #own(select) {
		this.#selecting++;
		await select().catch(this.session.complain);
		this.#selecting--;
	}

	/** Selects the rows from one to another. @param {number} a @param {number} b */
	selectRows(a, b) {
		const from = Math.min(a, b), count = Math.min(Math.max(a, b), this.total - 1) - from + 1;
		if (count > maxSelected) this.session.notify(`Only the first ${maxSelected.toLocaleString("en")} are selected.`, "warning");
		return this.#own(() => this.session.select(async () => (await this.list({ from, count: clamp(count, 0, maxSelected) })).rows.map((row) => row.id)));
	}

	/** @param {string} id @param {boolean} open */
	expand(id, open) {
		this.expanded[open ? "add" : "delete"](id);
		return this.refresh();
	}

	/** @param {MouseEvent} event */
	#click(event) {
		const at = this.rowAt(event), { session } = this;
		if (!at) return event.target === this.tree && session.select([]);
		if (at.row.children && /** @type {Element} */ (event.target).closest(".twist")) return this.expand(at.row.id, !this.expanded.has(at.row.id));
		this.#cursor = at.index;
		if (event.shiftKey) return this.selectRows(this.#anchor, at.index);
		this.#anchor = at.index;
		this.#own(() => (event.ctrlKey || event.metaKey ? session.toggle(at.row.id) : session.select([at.row.id])));
	}

	/** @param {MouseEvent} event */
	async #offerMenu(event) {
		if (event.target instanceof HTMLInputElement) return;
		event.preventDefault();
		const row = this.rowAt(event)?.row, prefab = row?.prefab, { session } = this;
		if (row && !session.state.selection.includes(row.id)) await session.select([row.id]);
		const items = itemsOf(this.commands, "create createChild addComponent - rename duplicate unparent frame - delete");
		menu({ x: event.clientX, y: event.clientY }, prefab ? [{ label: "Open the prefab", run: () => session.open(prefab) }, "-", ...items] : items);
	}

	/** @param {number} index @param {boolean} extend */
	#go(index, extend) {
		this.#scrollTo((this.#cursor = clamp(index, 0, Math.max(0, this.total - 1))));
		if (!extend) this.#anchor = this.#cursor;
		return this.#selectToCursor();
	}

	#selectToCursor = coalesce(() => this.selectRows(this.#anchor, this.#cursor));

	/** @param {KeyboardEvent} event */
	#keyDown(event) {
		if (event.target !== this.tree) return;
		const page = Math.floor(this.tree.clientHeight / rowHeight), { key, shiftKey } = event;
		const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
		if (by) this.#go(this.#cursor + (this.session.state.selection.length || Math.abs(by) > 1 ? by : 0), shiftKey);
		else if (key === "ArrowLeft" || key === "ArrowRight") this.#keys = this.#keys.then(() => this.#sideways(key === "ArrowRight")).catch(this.session.complain);
		else if (key === "Enter") this.rename();
		else return;
		event.preventDefault();
	}

	/** Opens or enters the cursor's row, or closes or leaves it. @param {boolean} inwards */
	async #sideways(inwards) {
		const [row] = (await this.list({ from: this.#cursor, count: 1 })).rows;
		if (!row || this.search.value) return;
		if (row.children && this.expanded.has(row.id) !== inwards) return this.expand(row.id, inwards);
		if (inwards) return row.children ? this.#go(this.#cursor + 1, false) : undefined;
		const parent = (await this.list({ count: 0, locate: row.id })).ancestors?.[0];
		if (parent) await this.session.select([parent]);
	}

	/** Puts a text field in the row of the selected entity. */
	async rename() {
		await this.session.settled();
		const entity = this.session.state.selection.at(-1) ?? "";
		if (!this.shown.has(entity)) this.search.value = "";
		this.#wanted = entity;
		await this.refresh();
		const at = this.shown.get(entity);
		if (!at) return;
		const input = h("input", { class: "grow", "aria-label": "Name" });
		textInput(input, (name) => this.session.act("rename", { entity, name }))(at.row.name);
		input.addEventListener("blur", () => setTimeout(() => {
			input.replaceWith(h("span", { class: "name grow clip" }, input.value));
			at.element.draggable = true;
			this.shown.forEach((shown) => (shown.drawn = ""));
			this.session.settled().then(() => this.refresh());
		}));
		at.element.draggable = false;
		at.element.querySelector(".name")?.replaceWith(input);
		input.focus();
		input.select();
	}
}
