// The registry's description of a value, which docs/formats.md specifies, and what the controls share.

/**
 * @typedef {object} Shape
 * @property {string} type
 * @property {string} [name]
 * @property {string} [doc]
 * @property {any} [default]
 * @property {string} [format]
 * @property {boolean} [asset]
 * @property {string[]} [values]
 * @property {number} [length]
 * @property {number} [min]
 * @property {number} [max]
 * @property {Shape} [elem]
 * @property {Shape[]} [fields]
 * @property {string} [goType]
 * @property {string} [recursive]
 * @property {boolean} [saved]
 * @property {boolean} [hidden]
 * @property {boolean} [readOnly]
 */

/**
 * A Slot is one place in a component or a resource.
 * @typedef {object} Slot
 * @property {import("../session.js").Session} session
 * @property {Shape} shape
 * @property {Shape[]} around The shapes that it is inside.
 * @property {(string | number)[]} path
 * @property {string} label
 * @property {any} initial Its default, if it has one.
 * @property {(path: (string | number)[], value: any, merge?: string) => Promise<unknown>} write Throws what is refused.
 * @property {() => Promise<void>} current Waits until the controls show every change that has been sent.
 */

/**
 * A Control shows one value for each selected entity, and what the file says there.
 * @typedef {{element: HTMLElement, show(values: any[], written?: any): void, scrub?(press: PointerEvent): void}} Control
 */

/**
 * A Setter sends a value, or a value inside that, and reports whether it was taken. An Error is shown without being sent.
 * @typedef {(value: any, merge?: string, key?: string) => Promise<boolean>} Setter
 */

/** @param {any} a @param {any} b */
export const same = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** Returns the value that all have, or undefined. @param {any[]} values */
export const shared = (values) => (values.every((value) => same(value, values[0])) ? values[0] : undefined);

/** Turns "flipX" into "Flip X". @param {string} name */
export const titleOf = (name) => name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/ [A-Z](?=[a-z])/g, (start) => start.toLowerCase()).replace(/^./, (first) => first.toUpperCase());

/** Gives a shape that repeats one around it that one's contents. @param {Shape} shape @param {Shape[]} around @returns {Shape} */
export function resolve(shape, around) {
	const whole = shape.recursive && around.find((other) => other.goType === shape.recursive);
	return whole ? { ...shape, type: whole.type, fields: whole.fields, elem: whole.elem } : shape;
}

/** Returns a value for a new item. A struct's fields are left to their defaults. @param {Shape} shape @returns {any} */
export function blank(shape) {
	switch (shape.type) {
		case "bool": return false;
		case "int": case "float": return Math.min(Math.max(0, shape.min ?? 0), shape.max ?? Infinity);
		case "string": return shape.format === "color" ? "#ffffff" : "";
		case "enum": return shape.values?.[0];
		case "list": return Array.from({ length: shape.length ?? 0 }, () => shape.elem && blank(shape.elem));
		case "struct": case "map": return {};
		default: return null;
	}
}

/** Returns a value without the fields that an editor may not give. @param {Shape} shape @param {any} value @returns {any} */
export function writable(shape, value) {
	if (shape.type !== "struct" || !shape.fields || !value) return value;
	return Object.fromEntries(shape.fields.filter((f) => !f.hidden && !f.readOnly && f.saved !== false).map((f) => [f.name, writable(f, value[f.name ?? ""])]));
}

/** Looks into what a file says, whose keys can be in any case. @param {any} written @param {string | number} key */
export function writtenAt(written, key) {
	if (!written || typeof written !== "object") return undefined;
	return Object.entries(written).find(([name]) => name.toLowerCase() === String(key).toLowerCase())?.[1];
}
