// The log: problems, announcements, and what systems and scripts write.

import { coalesce, fill, h, setText } from "../dom.js";
import { count, filterBox, glyphButton, matcher, press, shows } from "./parts.js";

/** @typedef {{number: number, first: number, tick: number, level: string, source: string, text: string, repeats: number}} Line */

const kept = 2000;
const levels = [["error", "Errors"], ["warn", "Warnings"], ["info", "Info"], ["debug", "Debug"]];

/** Folds away all but the first line, as of a stack trace. @param {string} text */
function words(text) {
	const [first, ...rest] = text.trimEnd().split("\n");
	return rest.length > 0 ? h("details", { class: "grow" }, h("summary", null, first), rest.join("\n").replace(/^\n+/, "")) : h("span", { class: "grow" }, first);
}

/** @type {import("./index.js").Mount} */
export function mountLog(element, editor) {
	/** @type {{line: Line, row: HTMLElement}[]} */
	let lines = [];
	let after = 0;
	/** @type {Set<string>} */
	const muted = new Set();

	const filter = filterBox("Filter the log", render), list = h("div", { role: "log" }), note = h("div", { class: "empty" });
	const well = h("div", { class: "dock-scroll dock-text" }, list, note), tallies = levels.map(() => h("b"));
	const toggles = levels.map(([level, title], i) => h("button", { class: `flat log-level level-${level}`, onclick: () => mute(level) }, title, tallies[i]));
	const clear = glyphButton("clear", "Clear the log", async () => {
		await editor.call("log", { clear: true }).catch(() => {});
		lines = [];
		fill(list);
		render();
	});
	fill(element, h("div", { class: "bar dock-bar" }, clear, h("i", { class: "dock-rule" }), toggles, h("span", { class: "grow" }), filter), well);

	/** @param {string} level */
	function mute(level) {
		if (!muted.delete(level)) muted.add(level);
		render();
	}

	function render() {
		const matches = matcher(filter);
		for (const { line, row } of lines) row.hidden = muted.has(line.level) || !matches(`${line.source} ${line.text}`);
		levels.forEach(([level], i) => {
			press(toggles[i], !muted.has(level));
			setText(tallies[i], count(lines.filter(({ line }) => line.level === level).length));
		});
		note.hidden = lines.some(({ row }) => !row.hidden);
		setText(note, lines.length > 0 ? "No line matches." : "Problems, and what the game logs, appear here.");
	}

	/** @param {Line} line */
	const rowOf = ({ tick, level, source, text, repeats }) => h("div", { class: `log-line level-${level}` },
		h("span", { class: "log-tick", title: "Tick" }, tick), h("span", { class: "log-source clip", title: source }, source),
		words(text), repeats > 0 && h("span", { class: "dock-chip", title: "Times in a row" }, `× ${count(repeats + 1)}`));

	const fetchLines = coalesce(async () => {
		if (!shows(element) || after >= editor.state.log) return;
		/** @type {Line[]} */
		const fresh = await editor.call("log", { after }).catch(() => []);
		const following = well.scrollHeight - well.scrollTop - well.clientHeight < 30;
		for (const line of fresh) {
			if (lines.at(-1)?.line.first === line.first) lines.pop()?.row.remove();
			lines.push({ line, row: list.appendChild(rowOf(line)) });
			after = line.number;
		}
		for (const { row } of lines.splice(0, Math.max(lines.length - kept, 0))) row.remove();
		render();
		if (following) well.scrollTop = well.scrollHeight;
	});

	new ResizeObserver(() => fetchLines()).observe(element);
	render();
	return { update: () => void fetchLines() };
}
