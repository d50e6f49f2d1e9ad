// The tile brush's panel: which map, layer and tile it paints, and how.

import { coalesce, fill, h, setText } from "../dom.js";
import { Refusal } from "../editor.js";
import { brushTool } from "./brush.js";
import { drawInk, makePalette } from "./palette.js";
import { glyphButton, offer, press, reason, shows } from "./parts.js";

/** @typedef {import("./palette.js").Ink} Ink */
/** @typedef {import("./brush.js").Mode} Mode */
/** @typedef {{name: string, cells: boolean, orientation: string, values: {value: number, name: string}[] | null}} Layer */

const flipX = 2 ** 31, flipY = 2 ** 30, transpose = 2 ** 29, turn120 = 2 ** 28;

/** @type {[Mode, string, string][]} */
const modes = [["brush", "b", "Paint (B). Shift paints a rectangle"], ["erase", "e", "Erase (E). Shift erases a rectangle"], ["block", "r", "Rectangle (R)"], ["pick", "i", "Pick a tile from the map (I, or Alt)"]];

/** @param {unknown} error */
const pictureless = (error) => (Refusal.passing(error) ? Promise.reject(error) : undefined);

/** Returns flips that are turned clockwise: by a quarter, or among hexagons by a sixth. @param {number} flips @param {boolean} hexagonal */
function turned(flips, hexagonal) {
	if (!hexagonal) return ((flips & flipY ? 0 : flipX) | (flips & flipX ? flipY : 0) | (~flips & transpose)) >>> 0;
	return (flips & turn120 ? flips ^ turn120 ^ flipX ^ flipY : flips & transpose ? flips ^ transpose ^ turn120 : flips | transpose) >>> 0;
}

/** @type {import("./index.js").Mount} */
export function mountTiles(element, editor) {
	/** @type {import("./brush.js").Hand} */
	const hand = { map: "", layer: "", mode: "brush", ink: undefined, flips: 0 };
	/** @type {{layers: Layer[], tilesets: {name: string, first: number, end: number}[]}} */
	let summary = { layers: [], tilesets: [] };
	/** @type {Ink[]} */
	let tiles = [];
	/** The terrains of the tileset that is shown, and those of the map's own component. @type {{colours: Ink[], own: Ink[]}} */
	const terrain = { colours: [], own: [] };
	/** @type {import("../editor.js").Tool | undefined} */
	let tool;
	let seen = "", selected = "", source = "", loaded = "";

	const linked = (/** @type {string} */ name) => editor.registry.commands.some((/** @type {{name: string}} */ c) => c.name === name);
	const run = (/** @type {string} */ command, args = {}) => editor.call("call", { command, args: { map: hand.map, ...args } });
	const layer = () => summary.layers.find((l) => l.name === hand.layer);

	const palette = makePalette(dip);
	const maps = h("select", { "aria-label": "Map", title: "Map", onchange: () => load() });
	const tilesets = h("select", { "aria-label": "Tileset", title: "Tileset", onchange: () => showTileset() });
	const zoom = h("input", { type: "range", min: 16, max: 96, step: 8, value: 40, "aria-label": "Size of the palette's tiles", oninput: () => palette.resize(Number(zoom.value)) });
	const buttons = modes.map(([mode, , title]) => glyphButton(mode, title, () => (tool && hand.mode === mode ? editor.setTool(null) : take(mode))));
	/** @type {Record<string, () => void>} */
	const flippers = {
		x: () => flip(hand.flips ^ flipX), y: () => flip(hand.flips ^ flipY), z: () => flip(turned(hand.flips, layer()?.orientation === "hexagonal")),
	};
	const flipButtons = [glyphButton("flipX", "Flip across (X)", flippers.x), glyphButton("flipY", "Flip upside down (Y)", flippers.y), glyphButton("turn", "Turn clockwise (Z)", flippers.z)];
	const status = h("span", { class: "muted clip grow" });
	const layers = h("div", { class: "dock-scroll tiles-list", role: "listbox", "aria-label": "Layers" });
	const others = h("div", { class: "dock-scroll tiles-list", role: "listbox", "aria-label": "Terrains and values" });
	const bar = h("div", { class: "bar dock-bar" }, maps, h("i", { class: "dock-rule" }), buttons, h("i", { class: "dock-rule" }), flipButtons, status, tilesets, zoom);
	const body = h("div", { class: "dock-columns" }, layers, palette.element, others);
	const note = h("div", { class: "empty" });
	fill(element, bar, body, note);

	/** @param {number} flips */
	function flip(flips) {
		hand.flips = flips >>> 0;
		render();
	}

	/** @param {Mode} mode */
	function take(mode) {
		hand.mode = mode;
		if (!tool) editor.setTool((tool = brushTool(editor, hand, { picked, key, ended })));
		render();
	}

	function ended() {
		tool = undefined;
		render();
	}

	/** @param {string} pressed */
	function key(pressed) {
		const mode = modes.find(([, letter]) => letter === pressed)?.[0], flipper = Object.hasOwn(flippers, pressed) && flippers[pressed];
		if (mode) take(mode);
		else if (flipper) flipper();
		return Boolean(mode || flipper);
	}

	/** @param {Ink | undefined} ink */
	function dip(ink) {
		palette.mark((hand.ink = ink));
		take(hand.mode === "block" ? "block" : "brush");
	}

	/** @param {{tile: number, flips: number, value: number}} cell */
	async function picked({ tile, flips, value }) {
		if (value) return dip({ value });
		if (!tile) return take("erase");
		tilesets.value = String(summary.tilesets.filter((set) => set.first <= tile).length - 1);
		await showTileset();
		hand.flips = flips;
		dip(tiles.find((ink) => ink.tile === tile));
	}

	/** @param {string} label @param {boolean} chosen @param {() => void} onclick @param {Node | false} [picture] */
	const item = (label, chosen, onclick, picture) =>
		h("button", { class: "flat", role: "option", "aria-selected": String(chosen), title: label, onclick }, picture, h("span", { class: "clip" }, label));

	function render() {
		const { ink } = hand, heading = (/** @type {string} */ text) => h("div", { class: "dock-heading" }, text), values = layer()?.values ?? [];
		const terrains = linked("autotile.paint") ? [...terrain.own, ...terrain.colours] : [];
		modes.forEach(([mode], i) => press(buttons[i], Boolean(tool) && hand.mode === mode));
		[flipX, flipY, transpose | turn120].forEach((bits, i) => press(flipButtons[i], (hand.flips & bits) !== 0));
		setText(status, tool ? "Escape puts the brush down" : "Choose a tile to start painting");
		fill(layers, heading("Layers"), [...summary.layers].reverse().map(({ name }) => item(name, name === hand.layer, () => choose(name))));
		others.hidden = terrains.length + values.length === 0;
		fill(others,
			values.length > 0 && heading("Values"), values.map(({ value, name }) => item(`${value}  ${name}`, ink?.value === value, () => dip({ value }))),
			terrains.length > 0 && heading("Terrains"), terrains.map((t) => item(t.terrain ?? "", ink?.terrain === t.terrain, () => dip(t), swatch(t))));
	}

	/** @param {string} name */
	function choose(name) {
		hand.layer = name;
		if (hand.ink?.value !== undefined) hand.ink = undefined;
		render();
	}

	/** @param {Ink} ink */
	function swatch(ink) {
		const canvas = h("canvas", { width: 16, height: 16 });
		drawInk(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), ink, [0, 0, 16, 16]);
		return canvas;
	}

	/** @param {string} text */
	function rest(text) {
		setText(note, text);
		bar.hidden = !hand.map;
		[body.hidden, note.hidden] = [Boolean(text), !text];
		if (text && tool) editor.setTool(null);
	}

	/** A read that did not get through is tried again, and the brush stays in hand. @param {unknown} error */
	function failed(error) {
		if (Refusal.passing(error)) setTimeout(load, 500);
		else rest(reason(error));
	}

	/** Finds the maps, and takes one that has just been selected. */
	async function findMaps() {
		/** @type {{id: string, name: string}[]} */
		const rows = linked("tilemap.cover") ? (await editor.call("hierarchy", { search: "has:tilemap.Map", count: 100 })).rows : [];
		offer(maps, rows.map(({ id, name }) => [id, name || id]));
		const [first] = editor.state.selection, within = rows.find(({ id }) => id === first || id.startsWith(`${first}/`));
		if (first !== selected && within) maps.value = within.id;
		[selected, hand.map] = [first, maps.value];
	}

	async function loadTileset() {
		const wanted = source + tilesets.value;
		if (wanted === loaded) return;
		const list = tilesets.value ? await run("tilemap.palette", { tileset: Number(tilesets.value) }) : {};
		/** @type {Map<string, ImageBitmap | undefined>} */
		const images = new Map();
		for (const { image } of list.tiles ?? []) {
			if (image && !images.has(image)) images.set(image, await editor.blob("thumbnail", { path: image, size: 8192 }).then(createImageBitmap).catch(pictureless));
		}
		tiles = (list.tiles ?? []).map((/** @type {any} */ t) => ({ tile: t.tile, region: t.region, image: images.get(t.image) }));
		palette.show(tiles, list.columns ?? 0);
		terrain.colours = (list.terrains ?? []).map((/** @type {any} */ t) => ({ ...tiles.find((ink) => ink.tile === t.tile), terrain: t.name }));
		loaded = wanted;
	}

	const showTileset = coalesce(() => loadTileset().then(render, failed));

	const load = coalesce(async () => {
		try {
			await findMaps();
			if (!hand.map) return rest(linked("tilemap.cover") ? "This scene has no tile map. Drag one in from Assets to paint on it." : "This game does not link the package tilemap.");
			const [described, [{ components }]] = await Promise.all([run("tilemap.describe"), editor.call("inspect", { entities: [hand.map] })]);
			const valueOf = (/** @type {string} */ type) => components.find((/** @type {any} */ c) => c.type === type)?.value;
			summary = { layers: (described.layers ?? []).filter((/** @type {Layer} */ l) => l.cells), tilesets: described.tilesets ?? [] };
			if (!layer()) hand.layer = summary.layers[0]?.name ?? "";
			offer(tilesets, summary.tilesets.map(({ name }, i) => [String(i), name || `Tileset ${i + 1}`]));
			rest(summary.layers.length > 0 ? "" : "This map has no layer of tiles.");
			source = JSON.stringify([valueOf("tilemap.Map")?.source, summary.tilesets]);
			if (!loaded.startsWith(source)) hand.ink = undefined;
			terrain.own = (valueOf("autotile.Terrains")?.list ?? []).map((/** @type {{name: string}} */ t) => ({ terrain: t.name }));
			await showTileset();
		} catch (error) {
			failed(error);
		}
	});

	/** @param {import("../editor.js").State} state */
	function update(state) {
		// A stroke changes the revision, and nothing that the panel shows.
		const now = JSON.stringify([state.scene, state.mode, state.selection[0], state.entities > 0, /^(Paint|Erase) /.test(state.undo) && hand.map ? 0 : state.revision]);
		if (now !== seen) load();
		seen = now;
	}

	bar.hidden = body.hidden = true;
	new ResizeObserver(() => (shows(element) ? update(editor.state) : tool && editor.setTool(null))).observe(element);
	return { update };
}
