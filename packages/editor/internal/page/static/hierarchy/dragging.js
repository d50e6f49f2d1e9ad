// Dragging in the hierarchy: onto a row to go under it, or onto its edge to go beside it.

import { assetType, entitiesType } from "../editor.js";

/** @typedef {import("./hierarchy.js").Hierarchy} Hierarchy */
/** @typedef {{at?: import("./hierarchy.js").Shown, zone: "before" | "into" | "after"}} Spot */

/** How long, in milliseconds, a drag rests on a row before that opens. */
const opensAfter = 700;

/** @param {Hierarchy} hierarchy */
export function allowDrags(hierarchy) {
	const { tree, session } = hierarchy;
	/** @type {HTMLElement | undefined} */
	let marked, since = 0;
	/** @param {HTMLElement} [element] @param {string} [zone] */
	const mark = (element, zone) => {
		if (element !== marked) since = performance.now();
		delete marked?.dataset.drop;
		if ((marked = element)) marked.dataset.drop = zone;
	};
	/** @param {DragEvent} event @returns {Spot} */
	const spotOf = (event) => {
		const at = hierarchy.rowAt(event), box = at?.element.getBoundingClientRect();
		const part = box && event.dataTransfer?.types.includes(entitiesType) && !hierarchy.search.value ? (event.clientY - box.top) / box.height : 0.5;
		// Below an open row is its first child's place.
		return { at, zone: part < 0.25 ? "before" : part > 0.75 && at?.element.ariaExpanded !== "true" ? "after" : "into" };
	};

	tree.addEventListener("dragstart", (event) => {
		const id = hierarchy.rowAt(event)?.row.id, { selection } = session.state;
		if (id) event.dataTransfer?.setData(entitiesType, JSON.stringify(selection.includes(id) ? selection : [id]));
	});
	tree.addEventListener("dragover", (event) => {
		if (!event.dataTransfer?.types.some((type) => type === entitiesType || type === assetType)) return;
		event.preventDefault();
		const { at, zone } = spotOf(event);
		mark(at?.element ?? tree, zone);
		if (zone === "into" && at?.element.ariaExpanded === "false" && performance.now() - since > opensAfter) hierarchy.expand(at.row.id, true);
	});
	tree.addEventListener("dragleave", (event) => tree.contains(/** @type {Node} */ (event.relatedTarget)) || mark());
	tree.addEventListener("drop", (event) => {
		event.preventDefault();
		mark();
		const spot = spotOf(event), asset = event.dataTransfer?.getData(assetType), dragged = event.dataTransfer?.getData(entitiesType);
		tree.focus();
		if (asset) return session.act("create", { asset, parent: spot.at?.row.id });
		const entities = JSON.parse(dragged || "[]");
		if (!entities.length || entities.includes(spot.at?.row.id)) return;
		session.act("reparent", async () => {
			const place = await placeOf(hierarchy, spot, entities);
			if (place.parent) hierarchy.expanded.add(place.parent);
			return { entities, ...place };
		});
	});
}

/** @param {Hierarchy} hierarchy @param {Spot} spot @param {string[]} moved @returns {Promise<{parent?: string, before?: string}>} */
async function placeOf(hierarchy, { at, zone }, moved) {
	if (!at) return { before: "end" };
	if (zone === "into") return { parent: at.row.id };
	const { ancestors, rows } = await hierarchy.list({ locate: at.row.id, from: at.index + (zone === "after" ? 1 : 0), count: 100 });
	// Only the scene's own entities have a place in its order.
	const next = rows.find((row) => row.depth <= at.row.depth && row.origin === "scene" && !moved.includes(row.id));
	return { parent: ancestors?.[0], before: next?.depth === at.row.depth ? next.id : "end" };
}
