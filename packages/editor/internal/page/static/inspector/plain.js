// The controls for switches, choices, text, colours and any JSON.

import { h } from "../dom.js";
import { gesture } from "../editor.js";
import { shared } from "./shape.js";
import { textInput } from "./text.js";

/** @typedef {(slot: import("./shape.js").Slot, set: import("./shape.js").Setter) => import("./shape.js").Control} Maker */

/** @type {Maker} */
export function checkbox({ label }, set) {
	const box = h("input", { type: "checkbox", "aria-label": label, onchange: () => set(box.checked) });
	return {
		element: h("div", { class: "control" }, box),
		show: (values) => Object.assign(box, { checked: shared(values) === true, indeterminate: shared(values) === undefined }),
	};
}

/** @type {Maker} */
export function choice({ shape, label }, set) {
	const other = h("option", { hidden: true, value: "" });
	const select = h("select", { "aria-label": label, onchange: () => set(select.value) }, other, (shape.values ?? []).map((value) => h("option", { value }, value)));
	return {
		element: h("div", { class: "control" }, select),
		show(values) {
			const value = shared(values), known = shape.values?.includes(value);
			if (!known) other.textContent = value ?? "mixed";
			if (select.value !== (known ? value : "")) select.value = known ? value : "";
		},
	};
}

/** @type {Maker} */
export function text({ shape, label }, set) {
	const input = h("textarea", { rows: 1, "aria-label": label, placeholder: shape.format }), show = textInput(input, set);
	return { element: h("div", { class: "control" }, input), show: (values) => show(shared(values)) };
}

/** @type {Maker} */
export function json({ shape, label }, set) {
	const input = h("textarea", { class: "json", rows: 1, "aria-label": label, title: `${shape.format ?? "Any value"}, as JSON` });
	const show = textInput(input, (typed) => {
		try {
			return set(JSON.parse(typed));
		} catch (error) {
			// What cannot be meant as JSON, such as 50%, is text.
			return set(/^\s*["[{]/.test(typed) ? error : typed);
		}
	});
	return { element: h("div", { class: "control" }, input), show: (values) => show(JSON.stringify(shared(values))) };
}

/** @type {Maker} */
export function colour({ label }, set) {
	let merge = "";
	const drag = {
		oninput: () => set(well.value + (alpha.value === "255" ? "" : alpha.valueAsNumber.toString(16).padStart(2, "0")), (merge ||= gesture())),
		onchange: () => (merge = ""),
	};
	const well = h("input", { type: "color", "aria-label": `${label} colour`, ...drag });
	const alpha = h("input", { type: "range", class: "alpha", min: 0, max: 255, title: "Opacity", "aria-label": `${label} opacity`, ...drag });
	const input = h("input", { class: "hex", "aria-label": label, onfocus: () => input.select() });
	const showText = textInput(input, (typed) => set(typed.trim().replace(/^(?=[\da-f]+$)/i, "#")));
	const element = h("div", { class: "control colour" }, h("span", { class: "swatch" }, well), input, alpha);
	return {
		element,
		show(values) {
			const value = shared(values), hex = value ?? "#80808000";
			showText(value);
			element.style.setProperty("--colour", hex);
			element.style.setProperty("--solid", hex.slice(0, 7));
			if (!merge) [well.value, alpha.value] = [hex.slice(0, 7), String(parseInt(value?.slice(7) || "ff", 16))];
		},
	};
}
