import { tabs } from "../controls.js";
import { coalesce, h } from "../dom.js";
import { panels } from "../panels/index.js";
import { prefer, preferences } from "../preferences.js";

/** Makes the tabs at the bottom. A panel is mounted when it is first shown. @param {import("../session.js").Session} session */
export function dock(session) {
	/** @type {Map<string, {element: HTMLElement, update(state: import("../editor.js").State): void}>} */
	const mounted = new Map(), body = h("div", { class: "pages" });
	const update = coalesce(async () => {
		mounted.get(preferences.tab)?.update(session.state);
		await new Promise((resolve) => setTimeout(resolve, 100));
	});
	const { element } = tabs("Panels", panels, preferences.tab, (tab) => {
		prefer({ tab });
		for (const [id, page] of mounted) page.element.hidden = id !== tab;
		const panel = panels.find(({ id }) => id === tab);
		if (panel && !mounted.has(tab)) {
			const element = body.appendChild(h("div", { class: "page", role: "tabpanel", "aria-label": panel.title }));
			// The panel may measure itself, so it waits until the page is laid out.
			mounted.set(tab, { element, update() {} });
			queueMicrotask(() => {
				const made = panel.mount(element, session);
				mounted.set(tab, { element, update: (state) => made.update(state) });
				update();
			});
		} else {
			update();
		}
	});
	session.watch(() => update());
	return h("section", { class: "panel", id: "dock", "aria-label": "Panels" }, h("div", { class: "heading" }, element), body);
}
