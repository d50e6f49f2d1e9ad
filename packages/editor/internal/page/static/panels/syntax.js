// What the console reads: a command's name, and its arguments as key=value, in order, or as one JSON object.

/** @typedef {{name: string, doc: string, type: string, format?: string, values?: string[], fields?: Field[], elem?: Field}} Field */
/** @typedef {{name: string, doc: string, privileged?: boolean, args: Field[]}} Command */
/** @typedef {{text: string, kind: string, doc: string}} Offer */

const token = /"(?:\\.|[^"\\])*"|'[^']*'|[{}[\]():,=]|[^\s{}[\]():,="']+|["']/g;

/** Returns the command with a name in any letter case, or the only one whose name ends so. @param {Command[]} commands @param {string} name */
export function findCommand(commands, name) {
	const lower = name.toLowerCase(), ending = commands.filter((c) => c.name.toLowerCase().endsWith(`.${lower}`));
	return commands.find((c) => c.name.toLowerCase() === lower) ?? (ending.length === 1 ? ending[0] : undefined);
}

/** @param {Field[] | undefined} fields @param {string} name */
const fieldOf = (fields, name) => fields?.find((f) => f.name.toLowerCase() === name.toLowerCase());

/** @param {Field | undefined} field @returns {Field | undefined} */
const plain = (field) => (field?.type === "optional" ? plain(field.elem) : field);

/** @param {string} text */
const unquoted = (text) => (text[0] === '"' ? JSON.parse(text) : text[0] === "'" ? text.slice(1, -1) : text);

/** Takes what is not an id for a name. @param {string} text */
const entity = (text) => (/^(@|s\d+(\/|$)|e\d+(\.\d+)?$)/.test(text) ? text : `@${text}`);

/**
 * Returns the arguments of the method "call", or throws. A bare word is text unless its field wants a number or the like.
 * @param {Command[]} commands @param {string} line @param {string | undefined} selected The id that $ stands for.
 */
export function parse(commands, line, selected) {
	const [name = "", ...tokens] = line.match(token) ?? [], command = findCommand(commands, name);
	if (tokens.some((t) => t === '"' || t === "'")) throw new Error("a quotation mark has no partner");

	/** @param {Field | undefined} given @returns {unknown} */
	function value(given) {
		const field = plain(given), next = tokens.shift();
		if (next === undefined || /^[}\]):,=]$/.test(next)) throw new Error(`expected a value, not ${next ?? "the end"}`);
		if (next === "{") return members(field?.fields, "}", field?.elem);
		if (next === "(" || (next === "[" && field?.type === "struct")) return members(field?.fields, next === "(" ? ")" : "]");
		if (next === "[") return items(field?.elem);
		if (/^["']/.test(next)) return field?.type === "entity" ? entity(unquoted(next)) : unquoted(next);
		if (next === "$" && field?.type !== "string") {
			if (!selected) throw new Error("$ stands for the selected entity, and there is none");
			return selected;
		}
		if (field?.type === "string" || field?.type === "enum") return next;
		if (field?.type === "entity" && next !== "null") return entity(next);
		return /^(true|false|null)$/.test(next) ? JSON.parse(next) : Number.isFinite(Number(next)) ? Number(next) : next;
	}

	/** Passes over commas, and reports whether a list goes on. @param {string | undefined} closer */
	function more(closer) {
		while (tokens[0] === ",") tokens.shift();
		if (tokens.length === 0 && closer) throw new Error(`a ${closer} is missing`);
		if (tokens[0] !== closer) return true;
		tokens.shift();
		return false;
	}

	/** @param {Field | undefined} elem */
	function items(elem) {
		const list = [];
		while (more("]")) list.push(value(elem));
		return list;
	}

	/** @param {Field[] | undefined} fields @param {string | undefined} closer @param {Field} [elem] That of a map. */
	function members(fields, closer, elem) {
		/** @type {Record<string, unknown>} */
		const object = Object.create(null);
		while (more(closer)) {
			const key = tokens[1] === "=" || tokens[1] === ":" ? unquoted(tokens.splice(0, 2)[0]) : fields?.find((f) => !(f.name in object))?.name;
			if (key === undefined) throw new Error(`${tokens[0]} is one value too many; write key=value, and quote text that has spaces`);
			const field = fieldOf(fields, key);
			object[field?.name ?? key] = value(field ?? elem);
		}
		return object;
	}

	// The game says what is wrong with a name, and which was meant.
	if (!command) return { command: name };
	if (tokens[0] === "(" && tokens.at(-1) === ")") {
		tokens.shift();
		tokens.pop();
	}
	const whole = tokens[0] === "{" && (tokens[1] === "}" || plain(command.args[0])?.type !== "struct" || fieldOf(command.args, unquoted(tokens[1] ?? "")));
	const args = members(command.args, whole ? tokens.shift() && "}" : undefined);
	if (tokens.length > 0) throw new Error(`${tokens[0]} follows the end of the arguments`);
	return { command: command.name, args };
}

/** @param {Field} field */
export const typeName = (field) => plain(field)?.values?.join(" | ") ?? (field.format || plain(field)?.type) ?? "";

/** Returns what could take the place of the last word of a line, and where that word starts. @param {Command[]} commands @param {string} line */
export function complete(commands, line) {
	const word = /[^\s=(,]*$/.exec(line)?.[0] ?? "", start = line.length - word.length, before = line.slice(0, start);
	const command = findCommand(commands, before.match(token)?.[0] ?? ""), field = plain(fieldOf(command?.args, /(\w+)\s*=\s*$/.exec(before)?.[1] ?? ""));
	/** @type {Offer[]} */
	let offers = [];
	if (before.trim() === "") offers = commands.filter((c) => !c.privileged).map((c) => ({ text: `${c.name} `, kind: "", doc: c.doc }));
	else if (field?.type === "entity") offers = [{ text: "$ ", kind: "", doc: "The selected entity. Or give a name." }];
	else if (field) offers = (field.values ?? (field.type === "bool" ? ["true", "false"] : [])).map((text) => ({ text: `${text} `, kind: "", doc: field.doc }));
	else if (command && !/[{["'][^}\]"']*$/.test(before.replace(/"(?:\\.|[^"\\])*"|'[^']*'/g, ""))) {
		offers = command.args.filter((f) => !before.includes(` ${f.name}=`)).map((f) => ({ text: `${f.name}=`, kind: typeName(f), doc: f.doc }));
	}
	const place = (/** @type {Offer} */ o) => o.text.toLowerCase().indexOf(word.toLowerCase());
	return { start, offers: offers.filter((o) => place(o) >= 0).sort((a, b) => Math.sign(place(a)) - Math.sign(place(b))) };
}
