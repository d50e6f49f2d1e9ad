// What a press of the pointer in the viewport leads to.

import { follow } from "../dom.js";
import { gesture } from "../editor.js";
import { preferences } from "../preferences.js";
import { toggled } from "../session.js";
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
	let begun = false, failed = false, sent = "";
	return {
		move(to, _, event) {
			const { args, text, idle } = measure(to, preferences.snap !== (event.ctrlKey || event.metaKey), event.shiftKey);
			viewport.sketch = (c) => drawLabel(c, to, text);
			if (failed || !(begun ||= !idle) || sent === (sent = JSON.stringify(args))) return;
			session.change("transform", { ...args, merge }).catch((error) => ((failed = true), session.complain(error)));
		},
		end: (cancelled) => cancelled && begun && session.abandon(merge),
	};
}

/** @param {Viewport} viewport @param {Point} from @param {boolean} adding @returns {Gesture} */
function marquee(viewport, from, adding) {
	const { session, picture } = viewport;
	return {
		move: (to) => void (viewport.sketch = (c) => drawMarquee(c, from, to)),
		end(cancelled, to) {
			if (cancelled) return;
			const a = picture.toPicture(from), b = picture.toPicture(to);
			const box = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
			session.select(async () => [...(adding ? session.state.selection : []), ...(await picture.pick(box)).entities]);
		},
	};
}

/** Selects what is nearest, or what is behind the one that is selected. @param {Viewport} viewport @param {Point} at @param {boolean} adding */
function pick({ session, picture }, at, adding) {
	const pixel = picture.toPicture(at);
	session.select(async () => {
		/** @type {string[]} */
		const found = (await picture.pick(pixel)).entities, { selection } = session.state;
		if (adding) return found.length ? toggled(selection, found[0]) : selection;
		const next = selection.length === 1 ? found.indexOf(selection[0]) + 1 : 0;
		return found.length ? [found[next % found.length]] : [];
	});
}
