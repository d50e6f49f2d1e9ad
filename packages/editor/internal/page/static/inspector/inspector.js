// Shows the selection's components, or the resources, with controls that come from the registry alone.

import { counted, tabs } from "../controls.js";
import { coalesce, fill, h, setText } from "../dom.js";
import { icon, iconFor } from "../icons.js";
import { picker } from "../shell/popups.js";
import { section } from "./section.js";
import { textInput } from "./text.js";

/** @typedef {import("./section.js").Value} Value */
/** @typedef {{id: string, name: string, origin: string, prefab?: string, components: Value[]}} Entity */

/** The values of a larger selection are compared among its first so many. A change still goes to all. */
const maxCompared = 100;

export class Inspector {
	#tab = "entity";
	/** What the sections were made for. */
	#subject = "";
	/** A component to scroll to as it appears. Any later, it would move from under the pointer. */
	#added = "";
	/** @type {Map<string, ReturnType<typeof section>>} */
	#sections = new Map();
	/** @type {Map<string, any>} */
	#shapes;
	/** @type {(entities: Entity[]) => void} */
	#showHead = () => {};
	#head = h("div", { class: "subject" });
	#list = h("div");
	#empty = h("p", { class: "empty" });
	#add = h("button", { id: "add-component", onclick: () => this.offerComponents() }, icon("plus"), "Add component");
	#filter = h("input", { type: "search", class: "grow", placeholder: "Search the resources", "aria-label": "Search the resources", oninput: () => this.refresh() });
	#session;
	#tabs;

	/** @param {import("../session.js").Session} session */
	constructor(session) {
		this.#session = session;
		this.#shapes = new Map([...session.registry.components, ...session.registry.resources].map((type) => [type.name, type]));
		this.#tabs = tabs("Inspector", [{ id: "entity", title: "Inspector" }, { id: "resources", title: "Resources" }], "entity", (tab) => {
			this.#tab = tab;
			this.refresh();
		});
		const help = h("p", { class: "help" });
		const explain = (/** @type {Event} */ { target }) => {
			const about = target instanceof Element && target.closest("[data-doc]");
			if (about instanceof HTMLElement) fill(help, h("b", null, about.dataset.label), " ", about.dataset.doc);
		};
		this.element = h("section", { class: "panel", id: "inspector", "aria-label": "Inspector" }, h("div", { class: "heading" }, this.#tabs.element), this.#head,
			h("div", { class: "scroller", tabindex: -1, onpointerover: explain, onfocusin: explain }, this.#list, this.#empty, this.#add), help);
		this.#head.tabIndex = -1;

		let seen = "", selected = "";
		session.watch(({ revision, selection, mode, ticks }) => {
			const now = [revision, selection.length, mode !== "editing" && ticks].join(), newest = selection.at(-1) ?? "";
			if (newest !== selected) fill(help);
			if (newest && newest !== selected) this.#tabs.show("entity");
			else if (now !== seen) this.refresh();
			[seen, selected] = [now, newest];
		});
	}

	refresh = coalesce(async () => {
		const session = this.#session, { selection } = session.state, tab = this.#tab;
		try {
			if (tab === "resources") this.#showResources(await session.call("resources"));
			else this.#showEntities(selection, selection.length ? await session.call("inspect", { entities: selection.slice(0, maxCompared) }) : []);
		} catch (error) {
			// An entity can go between the state and this call, and the next state then says so.
			this.#start("failure", () => []);
			this.#showSections([], undefined, /** @type {Error} */ (error).message);
		}
	});

	/** @param {string} subject @param {() => import("../dom.js").Child[]} head */
	#start(subject, head) {
		if (subject === this.#subject) return;
		if (this.element.contains(document.activeElement)) document.activeElement?.dispatchEvent(new Event("finish"));
		this.#subject = subject;
		this.#sections.clear();
		fill(this.#list);
		fill(this.#head, head());
	}

	/** @param {Value[]} all */
	#showResources(all) {
		this.#start("resources", () => [h("div", { class: "bar" }, this.#filter)]);
		const search = this.#filter.value.trim().toLowerCase(), found = all.filter(({ type }) => type.toLowerCase().includes(search));
		found.sort((a, b) => Number(b.saved) - Number(a.saved) || a.type.localeCompare(b.type));
		this.#showSections(found.map((value) => [value]), undefined, found.length ? "" : "Nothing matches.");
	}

	/** @param {string[]} ids @param {Entity[]} entities */
	#showEntities(ids, entities) {
		this.#start(`entities ${ids}`, () => this.#makeHead(ids, entities[0]));
		if (!ids.length) return this.#showSections([], undefined, "Select an entity to see its components.");
		this.#showHead(entities);
		const common = entities[0].components.map(({ type }) => entities.flatMap(({ components }) => components.filter((c) => c.type === type)));
		this.#showSections(common.filter((values) => values.length === entities.length), ids, "");
	}

	/** @param {string[]} ids @param {Entity | undefined} first */
	#makeHead(ids, first) {
		if (!first) return [];
		const session = this.#session, { prefab } = first, note = h("p", { class: "note" }), name = h("input", { class: "grow", "aria-label": "Name", placeholder: "No name" });
		const showName = textInput(name, (text) => session.act("rename", { entity: ids[0], name: text }).then(() => this.refresh()));
		this.#showHead = (entities) => {
			showName(entities[0].name);
			setText(note, session.state.mode !== "editing" ? "Changes made during play are not saved."
				: entities.some(({ origin }) => origin === "code") ? "The game made this, so changes to it are not saved."
				: entities.some(({ origin }) => origin === "prefab") ? "Part of a prefab. Changes are saved for this copy alone." : "");
		};
		if (ids.length > 1) return [h("div", { class: "bar" }, icon("entity"), h("b", null, counted(ids.length, "entity", "entities")), h("span", { class: "muted clip" }, "and what they share")), note];
		return [
			h("div", { class: "bar" }, icon(prefab ? "cube" : "entity"), name),
			prefab && h("div", { class: "bar source" }, h("span", { class: "grow clip", title: prefab }, prefab), h("button", { onclick: () => session.open(prefab) }, "Open")),
			note,
		];
	}

	/** Keeps the sections that are still wanted, so that a field keeps its focus. @param {Value[][]} types @param {string[] | undefined} ids @param {string} message */
	#showSections(types, ids, message) {
		const old = this.#sections;
		this.#sections = new Map(types.map(([{ type }]) => [type, old.get(type) ?? section(this.#session, type, this.#shapes.get(type), ids, () => this.refresh())]));
		for (const [type, { element }] of old) if (!this.#sections.has(type)) element.remove();
		[...this.#sections.values()].forEach(({ element, show }, i) => {
			if (this.#list.children[i] !== element) this.#list.insertBefore(element, this.#list.children[i] ?? null);
			show(types[i]);
		});
		Object.assign(this.#empty, { textContent: message, hidden: !message });
		this.#add.hidden = !ids;
		const added = this.#sections.get(this.#added);
		added?.element.scrollIntoView({ block: "nearest" });
		if (added) this.#added = "";
	}

	async offerComponents() {
		const session = this.#session;
		this.#tabs.show("entity");
		await this.refresh();
		this.#add.scrollIntoView({ block: "nearest" });
		/** @type {any[]} */
		const offered = session.registry.components.filter((/** @type {any} */ c) => !c.hidden && !c.privileged && !c.presentation && !c.sceneKey && !this.#sections.has(c.name));
		picker(this.#add, "Search the components", async (search) => {
			const words = search.toLowerCase().split(/\s+/), has = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
			const rank = (/** @type {any} */ { name }) => (name.toLowerCase().endsWith(`.${words[0]}`) ? 0 : has(name) ? 1 : 2);
			const found = offered.filter((c) => has(`${c.name} ${c.doc}`)).sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
			return { choices: found.map((c) => ({ label: c.name, value: c.name, detail: c.doc, picture: icon(iconFor(c.name)) })) };
		}, async (type) => {
			this.#added = type;
			if (!(await session.act("add", { type }))) this.#added = "";
		});
	}
}
