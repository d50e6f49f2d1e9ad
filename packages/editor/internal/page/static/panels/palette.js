// A tileset's tiles, laid out as in their sheet. One canvas shows the part that is scrolled to, so their number costs nothing.

import { clamp, h } from "../dom.js";
import { colour, readied } from "./parts.js";

/**
 * An Ink is what a brush paints: a tile, a terrain or a value. It may have a tile's picture.
 * @typedef {{tile?: number, terrain?: string, value?: number, image?: ImageBitmap, region?: [number, number, number, number]}} Ink
 */

/** Draws an ink's picture in the middle of a box. @param {CanvasRenderingContext2D} context @param {Ink} ink @param {number[]} box */
export function drawInk(context, { image, region }, [x, y, width, height]) {
	if (!region) return;
	const scale = Math.min(width / region[2], height / region[3]), w = region[2] * scale, tall = region[3] * scale;
	[context.imageSmoothingEnabled, context.fillStyle] = [scale < 1, "#fff"];
	if (image) context.drawImage(image, ...region, x + (width - w) / 2, y + (height - tall) / 2, w, tall);
	else context.fillRect(x, y, width, height);
}

/** @param {(ink: Ink) => void} onchoose */
export function makePalette(onchoose) {
	/** @type {Ink[]} */
	let inks = [];
	/** @type {Ink | undefined} */
	let chosen;
	let sheetColumns = 0, columns = 1, side = 40;
	const canvas = h("canvas", { onpointerdown, onpointermove: (/** @type {PointerEvent} */ event) => (canvas.title = titleOf(inkAt(event))) });
	const room = h("div", { class: "palette-room" }, canvas);
	const element = h("div", { class: "dock-scroll palette", tabindex: 0, "aria-label": "Palette", onscroll: draw, onkeydown }, room);

	const titleOf = (/** @type {Ink | undefined} */ ink) => (ink ? `Tile ${ink.tile}` : "");

	/** @param {PointerEvent} event */
	function inkAt({ offsetX, offsetY }) {
		const column = Math.floor((offsetX + element.scrollLeft) / (side + 1));
		return column < columns ? inks[Math.floor((offsetY + element.scrollTop) / (side + 1)) * columns + column] : undefined;
	}

	/** @param {PointerEvent} event */
	function onpointerdown(event) {
		const ink = inkAt(event);
		if (ink) onchoose(ink);
	}

	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
		if (move === undefined || inks.length === 0) return;
		event.preventDefault();
		event.stopPropagation();
		onchoose(inks[clamp((chosen ? inks.indexOf(chosen) : -1) + move, 0, inks.length - 1)]);
	}

	function draw() {
		const width = element.clientWidth, height = element.clientHeight, pitch = side + 1;
		columns = sheetColumns || Math.max(Math.floor(width / pitch), 1);
		Object.assign(room.style, { width: `${columns * pitch}px`, height: `${Math.ceil(inks.length / columns) * pitch}px` });
		Object.assign(canvas.style, { width: `${Math.min(width, room.clientWidth)}px`, height: `${Math.min(height, room.clientHeight)}px` });
		const context = readied(canvas), left = element.scrollLeft, top = element.scrollTop, [ground, accent] = [colour("--raised"), colour("--accent")];
		for (let i = Math.floor(top / pitch) * columns; i < Math.min(Math.ceil((top + height) / pitch) * columns, inks.length); i++) {
			const x = (i % columns) * pitch - left, y = Math.floor(i / columns) * pitch - top;
			if (x < -pitch || x > width) continue;
			context.fillStyle = ground;
			context.fillRect(x, y, side, side);
			drawInk(context, inks[i], [x, y, side, side]);
			if (inks[i] !== chosen) continue;
			[context.strokeStyle, context.lineWidth] = [accent, 2];
			context.strokeRect(x + 1, y + 1, side - 2, side - 2);
		}
	}

	new ResizeObserver(draw).observe(element);
	return {
		element,
		/** @param {Ink[]} tiles @param {number} inRow Zero fills the width. */
		show(tiles, inRow) {
			[inks, sheetColumns] = [tiles, inRow];
			draw();
		},
		/** @param {number} pixels */
		resize(pixels) {
			side = pixels;
			draw();
		},
		/** Marks an ink, and scrolls to it. @param {Ink | undefined} ink */
		mark(ink) {
			const at = (chosen = ink) ? inks.indexOf(ink) : -1, pitch = side + 1, x = (at % columns) * pitch, y = Math.floor(at / columns) * pitch;
			if (at >= 0) element.scrollTo(clamp(element.scrollLeft, x + pitch - element.clientWidth, x), clamp(element.scrollTop, y + pitch - element.clientHeight, y));
			draw();
		},
	};
}
