// A console for the commands that scripts call.

import { fill, h } from "../dom.js";
import { glyph } from "./glyphs.js";
import { glyphButton, reason } from "./parts.js";
import { complete, findCommand, parse, typeName } from "./syntax.js";

const keptLines = 500, keptHistory = 200, longest = 20000, storageKey = "weft.console";

const greeting = `Type a command with its arguments, as in: package.command key=value, or with JSON.
An entity is its name, its id, or $ for the selected one. Tab completes, and "help" lists the commands.`;

/** @returns {string[]} */
function recall() {
	try {
		return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
	} catch {
		return [];
	}
}

/** @type {import("./index.js").Mount} */
export function mountConsole(element, editor) {
	const history = recall();
	let past = history.length, draft = "", marked = -1;
	/** @type {ReturnType<typeof complete>} */
	let completion = { start: 0, offers: [] };
	/** @returns {import("./syntax.js").Command[]} */
	const commands = () => editor.registry.commands;

	const output = h("div", { class: "dock-scroll dock-text", role: "log" }), menu = h("div", { class: "console-menu", role: "listbox", hidden: true });
	const input = h("input", {
		class: "grow", "aria-label": "Command", placeholder: "Command", spellcheck: "false", autocomplete: "off", onkeydown, oninput: () => suggest(input.value !== ""), onblur: () => suggest(false),
	});
	fill(element, output, menu, h("div", { class: "bar console-prompt" }, glyph("chevron"), input, glyphButton("clear", "Clear the console", () => fill(output))));

	/** An answer goes under its question, though others have been asked since. @param {string} kind @param {string} text @param {Element} [asked] */
	function print(kind, text, asked) {
		const line = h("div", { class: `console-line console-${kind}` }, text.length > longest ? `${text.slice(0, longest)}…` : text);
		output.insertBefore(line, asked?.nextSibling ?? null);
		if (output.childElementCount > keptLines) output.firstElementChild?.remove();
		output.scrollTop = output.scrollHeight;
		return line;
	}

	/** @param {boolean} wanted */
	function suggest(wanted) {
		completion = wanted ? complete(commands(), input.value.slice(0, input.selectionStart ?? undefined)) : { start: 0, offers: [] };
		menu.hidden = completion.offers.length === 0;
		fill(menu, completion.offers.map(({ text, kind, doc }, i) => {
			const onpointerdown = (/** @type {Event} */ event) => {
				event.preventDefault();
				accept(i);
			};
			return h("div", { role: "option", title: doc, onpointerdown }, h("code", null, text.trim()), kind && h("span", { class: "dock-note clip" }, kind), h("span", { class: "muted clip grow" }, doc));
		}));
		mark(-1);
	}

	/** @param {number} index */
	function mark(index) {
		marked = index;
		[...menu.children].forEach((option, i) => option.setAttribute("aria-selected", String(i === marked)));
		menu.children[Math.max(marked, 0)]?.scrollIntoView({ block: "nearest" });
	}

	/** @param {number} index */
	function accept(index) {
		input.setRangeText(completion.offers[index].text, completion.start, input.selectionStart ?? 0, "end");
		suggest(true);
	}

	/** @param {string} topic */
	function help(topic) {
		const command = findCommand(commands(), topic), listed = commands().filter((c) => !c.privileged && c.name.toLowerCase().includes(topic.toLowerCase()));
		const table = (/** @type {string[][]} */ rows) => rows.map(([name, doc]) => `${name.padEnd(Math.max(...rows.map(([n]) => n.length)))}  ${doc}`).join("\n");
		if (!command) return table(listed.map((c) => [c.name, c.doc])) || `No command has "${topic}" in its name.`;
		return `${command.name}: ${command.doc}\n${table(command.args.map((f) => [`  ${f.name}`, `${f.doc} (${typeName(f)})`]))}`.trim();
	}

	/** @param {string} line */
	async function submit(line) {
		if (line !== history.at(-1)) history.push(line);
		history.splice(0, history.length - keptHistory);
		[past, input.value] = [history.length, ""];
		suggest(false);
		const asked = print("asked", line), [word, topic = ""] = line.split(/\s+/);
		try {
			sessionStorage.setItem(storageKey, JSON.stringify(history));
		} catch {
			// The history then lasts only as long as the page.
		}
		if (word === "clear") return fill(output);
		if (word === "help") return print("result", help(topic));
		try {
			const result = await editor.change("call", () => parse(commands(), line, editor.state.selection[0])), short = JSON.stringify(result, null, 1).replace(/\n */g, " ");
			if (result === null) print("note", "done", asked);
			else print("result", short.length <= 120 ? short : JSON.stringify(result, null, 2), asked);
		} catch (error) {
			print("error", reason(error), asked);
		}
	}

	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		const { key } = event, step = { ArrowUp: -1, ArrowDown: 1 }[key], offered = completion.offers.length;
		if (event.isComposing) return;
		if (offered > 0 && ((key === "Tab" && !event.shiftKey) || (key === "Enter" && marked >= 0))) accept(Math.max(marked, 0));
		else if (key === "Enter" && input.value.trim()) submit(input.value.trim());
		else if (key === " " && event.ctrlKey) suggest(true);
		else if (key === "Escape" && offered > 0) suggest(false);
		else if (step && offered > 0) mark(step > 0 ? (marked + 1) % offered : (marked > 0 ? marked : offered) - 1);
		else if (step && past + step >= 0 && past + step <= history.length) {
			if (past === history.length) draft = input.value;
			input.value = history[(past += step)] ?? draft;
		} else return;
		event.preventDefault();
		event.stopPropagation();
	}

	print("note", greeting);
	output.addEventListener("click", () => getSelection()?.isCollapsed && input.focus());
	return { update() {} };
}
