import { fill, h } from "./dom.js";
import { call } from "./editor.js";
import { Hierarchy } from "./hierarchy/hierarchy.js";
import { Inspector } from "./inspector/inspector.js";
import { Session } from "./session.js";
import { makeCommands } from "./shell/commands.js";
import { dock } from "./shell/dock.js";
import { guardWork } from "./shell/files.js";
import { layOut } from "./shell/layout.js";
import { listenForShortcuts } from "./shell/shortcuts.js";
import { banners, statusBar } from "./shell/status.js";
import { timeline } from "./shell/timeline.js";
import { menuBar, viewportBar } from "./shell/toolbar.js";
import { Viewport } from "./viewport/viewport.js";

try {
	const session = new Session(...(await Promise.all([call("state"), call("registry")])));
	const viewport = new Viewport(session), hierarchy = new Hierarchy(session), inspector = new Inspector(session);
	const commands = makeCommands(session, viewport, hierarchy, inspector);
	hierarchy.commands = viewport.commands = commands;
	layOut({
		top: [menuBar(session, commands), banners(session)],
		left: hierarchy.element,
		middle: h("section", { class: "panel", id: "stage", "aria-label": "Scene" }, viewportBar(session, commands, viewport), viewport.element, timeline(session)),
		dock: dock(session),
		right: inspector.element,
		bottom: statusBar(session, viewport),
	});
	listenForShortcuts(commands, viewport);
	guardWork(session);
	session.follow();
} catch (error) {
	fill(document.body, h("p", { class: "empty", role: "alert" }, `The editor cannot start: ${/** @type {Error} */ (error).message}`));
	throw error;
}
