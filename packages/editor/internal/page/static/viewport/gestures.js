// What a press of the pointer in the viewport leads to.

import { coalesce, follow } from "../dom.js";
import { gesture } from "../editor.js";
import { preferences } from "../preferences.js";
import { itemsOf } from "../shell/commands.js";
import { menu } from "../shell/popups.js";
import { Handles } from "./handles.js";
import { drawLabel, drawMarquee } from "./overlay.js";

/** @typedef {import("../editor.js").Point} Point */
/** @typedef {import("./viewport.js").Viewport} Viewport */

/**
 * A Gesture is told of moves only once the pointer has left the place of the press; otherwise it is a click.
 * @typedef {{move?(to: Point, by: Point, event: PointerEvent): void, end?(cancelled: boolean, to: Point): void, click?(): void, always?(): void}} Gesture
 */

/** @param {Viewport} viewport @param {PointerEvent} press */
export function begin(viewport, press) {
	const from = viewport.pixelOf(press), chosen = choose(viewport, press, from);
	let last = from, moved = false;
	viewport.dragging = true;
	follow(press, (event) => {
		const to = viewport.pixelOf(event);
		if (!(moved ||= Math.hypot(to.x - from.x, to.y - from.y) > 3)) return;
		chosen.move?.(to, { x: to.x - last.x, y: to.y - last.y }, event);
		last = to;
		viewport.draw();
	}, (cancelled) => {
		viewport.dragging = false;
		viewport.sketch = undefined;
		chosen.always?.();
		if (moved) chosen.end?.(cancelled, last);
		else if (!cancelled) chosen.click?.();
		viewport.draw();
	});
}

/** @param {Viewport} viewport @param {PointerEvent} press @param {Point} from @returns {Gesture} */
function choose(viewport, press, from) {
	const { navigator, picture, session } = viewport, { solid } = picture.camera, { tool } = session;
	/** @type {Gesture} */
	const pan = { move: (_, by) => navigator.pan(by) };
	const context = () => menu({ x: press.clientX, y: press.clientY }, itemsOf(viewport.commands, "create addComponent - rename duplicate delete - frame home"));
	if (press.button === 2 && solid) {
		const land = navigator.fly();
		return { move: (_, by) => navigator.turn(by, 0), always: land, click: () => land() || context() };
	}
	if (press.button === 2) return { ...pan, click: context };
	if (press.button !== 0 || viewport.spaceHeld) return pan;
	if (tool) {
		tool.down?.(viewport.pointerOf(press));
		return { always: () => tool.up?.({ ...(viewport.pointer ?? viewport.pointerOf(press)), buttons: 0 }) };
	}
	const adding = press.shiftKey || press.ctrlKey || press.metaKey, click = () => pick(viewport, from, adding);
	if (solid) return { click, move: (_, by) => (press.shiftKey ? navigator.pan(by) : navigator.turn(by, navigator.reach)) };
	const handles = Handles.of(picture), part = handles?.partAt(from) ?? (handles?.tool === "move" && handles.covers(from) ? "both" : undefined);
	return { click, ...(handles && part ? transform(viewport, handles.drag(part, from)) : marquee(viewport, from, adding)) };
}

/** @param {Viewport} viewport @param {ReturnType<Handles["drag"]>} measure @returns {Gesture} */
function transform(viewport, measure) {
	const { session } = viewport, merge = gesture();
	let changed = false, stopped = false, sent = "", sending = Promise.resolve();
	const send = coalesce(async (/** @type {object} */ args, /** @type {boolean} */ idle) => {
		if (stopped || (idle && !changed)) return;
		if (await session.act("transform", { ...args, merge })) changed = !idle;
		else stopped = true;
	});
	return {
		move(to, _, event) {
			const { args, text, idle } = measure(to, preferences.snap !== (event.ctrlKey || event.metaKey), event.shiftKey);
			viewport.sketch = (c) => drawLabel(c, to, text);
			if (sent !== (sent = JSON.stringify(args))) sending = send(args, idle);
		},
		async end(cancelled) {
			if (!cancelled) return;
			stopped = true;
			await sending;
			if (changed) session.act("undo");
		},
	};
}

/** @param {Viewport} viewport @param {Point} from @param {boolean} adding @returns {Gesture} */
function marquee(viewport, from, adding) {
	const { session, picture } = viewport;
	return {
		move: (to) => void (viewport.sketch = (c) => drawMarquee(c, from, to)),
		async end(cancelled, to) {
			if (cancelled) return;
			const a = picture.toPicture(from), b = picture.toPicture(to);
			const found = await session.act("pick", { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) });
			if (found) session.select([...(adding ? session.state.selection : []), ...found.entities]);
		},
	};
}

/** Selects what is nearest, or what is behind the one that is selected. @param {Viewport} viewport @param {Point} at @param {boolean} adding */
async function pick({ session, picture }, at, adding) {
	/** @type {string[] | undefined} */
	const found = (await session.act("pick", picture.toPicture(at)))?.entities, { selection } = session.state;
	if (!found) return;
	if (adding) return found.length && session.toggle(found[0]);
	const next = selection.length === 1 ? found.indexOf(selection[0]) + 1 : 0;
	session.select(found.length ? [found[next % found.length]] : []);
}
