import { clamp, follow, h } from "../dom.js";
import { gesture } from "../editor.js";
import { shared } from "./shape.js";
import { textInput } from "./text.js";

/** @typedef {import("./shape.js").Slot} Slot */
/** @typedef {import("./shape.js").Setter} Setter */
/** @typedef {import("./shape.js").Control} Control */

/** A range wider than this is a limit, and not a scale to slide along. */
const widestSlider = 1000;

/** @param {KeyboardEvent | PointerEvent} event */
const gearOf = ({ shiftKey, altKey }) => (shiftKey ? 10 : altKey ? 0.1 : 1);

/** @param {Slot} slot @param {Setter} set @returns {Control} */
export function number({ session, shape, label }, set) {
	const { min = -Infinity, max = Infinity } = shape, whole = shape.type === "int";
	/** @type {number | undefined} */
	let value, sliding = "";
	const input = h("input", { class: "number", "aria-label": label, inputmode: "decimal", onfocus: () => input.select() });
	const showText = textInput(input, (text) => {
		const typed = Number(text.trim().replace(/^(-?\d*),(\d{1,2})$/, "$1.$2") || NaN);
		if (whole && Math.abs(typed) > Number.MAX_SAFE_INTEGER) return set(new Error("That has more digits than the page can keep."));
		return set(Number.isFinite(typed) ? typed : new Error(`“${text.slice(0, 40)}” is not a number.`));
	});
	const tidy = (/** @type {number} */ next) => clamp(whole ? Math.round(next) : Number(next.toFixed(5)), min, max);
	/** The change for a pixel of dragging: a round part of the range, or of the value. @param {number} from */
	const unitFor = (from) => 10 ** Math.floor(Math.log10(max - min <= widestSlider ? (max - min) / 100 : clamp(Math.abs(from) / 10, from ? 0.01 : 0.1, 1)));
	input.addEventListener("keydown", (event) => {
		const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key], from = Number(input.value);
		if (!steps || !Number.isFinite(from)) return;
		event.preventDefault();
		input.value = String(tidy(from + steps * (whole ? 1 : unitFor(from)) * gearOf(event)));
		input.dispatchEvent(new Event("input"));
		input.dispatchEvent(new Event("finish"));
	});

	const slider = max - min <= widestSlider && max > min ? h("input", {
		type: "range", min, max, step: whole ? 1 : "any", "aria-label": label, tabindex: -1,
		oninput: () => set(tidy(Math.round(Number(slider?.value) / fine) * fine), (sliding ||= gesture())),
		onchange: () => (sliding = ""),
	}) : undefined;
	const fine = whole ? 1 : unitFor(0);

	return {
		element: h("div", { class: "control" }, slider, input),
		show(values) {
			value = shared(values);
			showText(value === undefined ? undefined : String(value));
			if (slider && !sliding) slider.value = String(value ?? min);
		},
		scrub(press) {
			if (press.button || input.matches(":disabled")) return;
			press.preventDefault();
			document.activeElement?.dispatchEvent(new Event("finish"));
			const start = value, merge = gesture(), unit = whole ? 0.2 : unitFor(start ?? 0);
			if (typeof start !== "number") return input.focus();
			let at = start, x = press.clientX, moved = false;
			follow(press, (event) => {
				if (!(moved ||= Math.abs(event.clientX - x) > 2)) return;
				at = clamp(at + Math.round(event.clientX - x) * unit * gearOf(event), min, max);
				x += Math.round(event.clientX - x);
				set(tidy(at), merge);
			}, (cancelled) => (moved ? cancelled && session.abandon(merge) : input.focus()));
		},
	};
}

/** Reports whether a struct is a few numbers with one letter each. @param {import("./shape.js").Shape} shape */
export const isVector = ({ type, fields = [] }) =>
	type === "struct" && fields.length >= 2 && fields.length <= 4 && fields.every((f) => f.name?.length === 1 && !f.hidden && !f.readOnly && (f.type === "float" || f.type === "int"));

/** @param {Slot} slot @param {Setter} set @returns {Control} */
export function vector(slot, set) {
	const parts = (slot.shape.fields ?? []).map((shape) => {
		const name = shape.name ?? "", control = number({ ...slot, shape, label: `${slot.label} ${name}` }, (value, merge) => set(value, merge, name));
		control.element.classList.add("axis");
		control.element.prepend(h("span", { class: "letter", "data-axis": name, title: shape.doc, onpointerdown: control.scrub }, name.toUpperCase()));
		return { name, control };
	});
	return {
		element: h("div", { class: `control vector of-${parts.length}` }, parts.map(({ control }) => control.element)),
		show: (values) => parts.forEach(({ name, control }) => control.show(values.map((value) => value?.[name]))),
	};
}
