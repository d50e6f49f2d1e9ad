// Makes the rows for a value of any shape.

import { iconButton } from "../controls.js";
import { fill, h, setText } from "../dom.js";
import { icon } from "../icons.js";
import { isVector, number, vector } from "./numbers.js";
import { checkbox, choice, colour, json, text } from "./plain.js";
import { asset, entity } from "./references.js";
import { blank, resolve, same, shared, titleOf, writable, writtenAt } from "./shape.js";

/** @typedef {import("./shape.js").Slot} Slot */
/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {import("./shape.js").Setter} Setter */
/** @typedef {import("./shape.js").Control} Control */

/** How many more items of a list are shown at a time. */
const page = 50;

/** The groups that have been opened, by type and path, which stay so from one entity to the next. @type {Set<string>} */
const opened = new Set();

/** Returns nothing for a shape that takes several rows. @param {Shape} shape @returns {import("./plain.js").Maker | undefined} */
function makerFor(shape) {
	switch (shape.type) {
		case "bool": return checkbox;
		case "int": case "float": return number;
		case "enum": return choice;
		case "entity": return entity;
		case "string": return shape.asset ? asset : shape.format === "color" ? colour : text;
		case "struct": return isVector(shape) ? vector : undefined;
		case "list": case "map": case "optional": return shape.elem ? undefined : json;
		default: return json;
	}
}

/** @param {Slot} slot @param {Shape} shape @param {string | number | undefined} key @param {string} label @returns {Slot} */
function inside(slot, shape, key, label) {
	const around = [...slot.around, slot.shape], initial = slot.shape.type === "struct" ? (slot.initial?.[key ?? ""] ?? shape.default) : undefined;
	return { ...slot, shape: { ...resolve(shape, around), readOnly: shape.readOnly || slot.shape.readOnly }, around, label, initial, path: key === undefined ? slot.path : [...slot.path, key] };
}

/** Makes the rows of a struct's fields, or the one row of any other value. @param {Slot} slot @returns {Control} */
export function rowsOf(slot) {
	if (slot.shape.type !== "struct" || makerFor(slot.shape)) return row(slot);
	const rows = (slot.shape.fields ?? []).filter((field) => !field.hidden).map((field) => {
		const name = field.name ?? "";
		return { name, ...row(inside(slot, field, name, titleOf(name))) };
	});
	return {
		element: h("div", null, rows.map(({ element }) => element)),
		show: (values, written) => rows.forEach(({ name, show }) => show(values.map((value) => value?.[name]), writtenAt(written, name))),
	};
}

/** Makes a label, a control, and the room for a refusal. @param {Slot} slot @param {HTMLElement[]} [tools] In place of the reset button. @returns {Control} */
function row(slot, tools) {
	const { shape, path, initial } = slot, error = h("p", { class: "refusal", role: "alert", hidden: true });
	/** @type {Setter} */
	const set = async (value, merge, key) => {
		try {
			if (value instanceof Error) throw value;
			await slot.write(key ? [...path, key] : path, value, merge);
			return (error.hidden = true);
		} catch (refusal) {
			Object.assign(error, { hidden: false, textContent: /** @type {Error} */ (refusal).message });
			return false;
		}
	};
	const maker = makerFor(shape), nested = maker ? undefined : group(slot, set), control = nested ?? /** @type {NonNullable<typeof maker>} */ (maker)(slot, set);
	const unsaved = shape.saved === false && slot.around[0]?.saved && "This field is not saved.";
	const range = (shape.min !== undefined || shape.max !== undefined) && (shape.max === undefined ? `At least ${shape.min}.` : shape.min === undefined ? `At most ${shape.max}.` : `From ${shape.min} to ${shape.max}.`);
	const doc = [shape.doc, range, unsaved, shape.readOnly && "It is read-only."].filter(Boolean).join(" ");
	const label = nested?.label ?? h("span", { class: `label clip${control.scrub ? " scrubs" : ""}`, onpointerdown: control.scrub }, slot.label);
	label.title = doc;
	const reset = iconButton("reset", "Reset to the default", () => set(writable(shape, initial)));
	reset.classList.add("reset");
	const line = h("div", { class: `field${unsaved ? " fleeting" : ""}`, "data-path": path.join("."), "data-label": slot.label, "data-doc": doc },
		label, h("fieldset", { disabled: shape.readOnly }, control.element), h("span", { class: "tools" }, tools ?? reset));
	return {
		element: h("div", null, line, error, nested?.body),
		show(values, written) {
			line.classList.toggle("written", written !== undefined);
			reset.hidden = initial === undefined || Boolean(shape.readOnly) || values.every((value) => same(writable(shape, value), writable(shape, initial)));
			control.show(values, written);
		},
	};
}

/**
 * Makes a struct, a list, a map or an optional value, whose rows are made only while it is open. That also ends a recursive type.
 * @param {Slot} slot @param {Setter} set @returns {Control & {label: HTMLElement, body: HTMLElement}}
 */
function group(slot, set) {
	const { shape } = slot, { type, elem = shape } = shape, id = JSON.stringify([(slot.around[0] ?? shape).name, slot.path, type]);
	/** @type {any[]} */
	let values = [], written = /** @type {any} */ (undefined), limit = page, built = "";
	/** @type {Control["show"] | undefined} */
	let showRows;
	const open = (/** @type {boolean} */ on) => (opened[on ? "add" : "delete"](id), show(values, written));
	const label = h("button", { class: "label opens", onclick: () => open(!opened.has(id)) }, icon("chevron"), h("span", { class: "clip" }, slot.label));
	const summary = h("span", { class: "summary grow clip" }), body = h("div", { class: "nested" });
	/** @type {Promise<unknown>} */
	let reshaping = Promise.resolve();
	/** Replaces the whole value, so it starts from one that has every earlier change. @param {(old: any) => any} change */
	const reshape = (change) => (reshaping = reshaping.then(slot.current).then(() => set(change(values[0]))).catch(reportError));
	const fresh = () => blank(resolve(elem, [...slot.around, shape]));
	const add = (type === "map" || (type === "list" && shape.length === undefined)) && iconButton("plus", `Add to ${slot.label}`, async () => {
		const key = type === "map" ? await slot.session.ask({ title: `A new key in ${slot.label}`, input: "" }) : "";
		if (key === undefined) return;
		open(true);
		reshape((old) => (type === "list" ? [...(old ?? []), fresh()] : Object.hasOwn(old ?? {}, key) ? new Error("That key is there already.") : { ...old, [key]: fresh() }));
	});
	const present = type === "optional" && h("input", { type: "checkbox", "aria-label": `${slot.label} is set`, onchange: (/** @type {any} */ { target }) => {
		opened.add(id);
		set(target.checked ? fresh() : null);
	} });
	if (!slot.path.length) opened.add(id);

	/** @param {string} key @param {boolean} alike */
	function item(key, alike) {
		const index = Number(key), at = type === "list" ? index : key;
		const without = (/** @type {any} */ old) => (type === "list" ? old.toSpliced(index, 1) : Object.fromEntries(Object.entries(old).filter(([other]) => other !== key)));
		const up = iconButton("up", "Move up", () => reshape((old) => without(old).toSpliced(index - 1, 0, old[index])));
		const remove = iconButton("close", "Remove", () => reshape(without));
		up.disabled = index === 0;
		const tools = !add || !alike || shape.readOnly ? [] : type === "list" ? [up, remove] : [remove];
		return { at, ...row(inside(slot, elem, at, key), tools) };
	}

	/** @param {string[]} keys @param {boolean} alike @returns {Control["show"]} */
	function build(keys, alike) {
		if (type === "struct" || type === "optional") {
			const rows = keys.length ? rowsOf(type === "struct" ? slot : inside(slot, elem, undefined, "Value")) : undefined;
			fill(body, rows?.element);
			return (...shown) => rows?.show(...shown);
		}
		const items = keys.slice(0, limit).map((key) => item(key, alike));
		fill(body, items.map(({ element }) => element),
			keys.length > limit && h("button", { class: "flat", onclick: () => ((limit += page), show(values, written)) }, `Show more of ${keys.length.toLocaleString("en")}`));
		return (all, given) => items.forEach(({ at, show }) => show(all.map((value) => value[at]), writtenAt(given, at)));
	}

	/** @type {Control["show"]} */
	function show(all, given) {
		[values, written] = [all, given];
		/** @type {string[] | undefined} */
		const keys = shared(values.map((value) => (value === null || value === undefined ? [] : type === "list" || type === "map" ? Object.keys(value) : ["value"])));
		const alike = shared(values) !== undefined, isOpen = opened.has(id);
		setText(summary, !keys ? "mixed" : type === "optional" ? (keys.length ? "" : "None") : type === "struct" ? (isOpen ? "" : alike ? glimpse(values[0]) : "mixed")
			: `${keys.length || "No"} item${keys.length === 1 ? "" : "s"}`);
		if (add) add.disabled = !alike;
		if (present) Object.assign(present, { checked: Boolean(keys?.length), indeterminate: !keys });
		label.ariaExpanded = String(isOpen);
		if ((body.hidden = !isOpen)) return;
		const plan = JSON.stringify([keys?.length, keys?.slice(0, limit), type !== "struct" && alike]);
		if (plan !== built) [built, showRows] = [plan, build(keys ?? [], alike)];
		showRows?.(values, written);
	}

	return { label, body, show, element: h("div", { class: "control" }, present, summary, add) };
}

/** @param {object} value */
const glimpse = (value) => Object.values(value ?? {}).filter((part) => typeof part !== "object" && part !== "").join(", ").slice(0, 80);
