// The tabs of the bottom dock. docs/editor-panels.md describes them.

import { mountAssets } from "./assets.js";
import { mountConsole } from "./console.js";
import { mountLog } from "./log.js";
import { mountProfiler } from "./profiler.js";
import { mountSchedule } from "./schedule.js";
import { mountTables } from "./tables.js";
import { mountTiles } from "./tiles.js";

/**
 * A panel fills an element, and is told of each new state while it shows.
 * @typedef {(element: HTMLElement, editor: import("../editor.js").Editor) => {update: (state: import("../editor.js").State) => void}} Mount
 */

/** @type {{id: string, title: string, mount: Mount}[]} */
export const panels = [
	{ id: "assets", title: "Assets", mount: mountAssets },
	{ id: "tiles", title: "Tiles", mount: mountTiles },
	{ id: "log", title: "Log", mount: mountLog },
	{ id: "console", title: "Console", mount: mountConsole },
	{ id: "profiler", title: "Profiler", mount: mountProfiler },
	{ id: "schedule", title: "Schedule", mount: mountSchedule },
	{ id: "tables", title: "Tables", mount: mountTables },
];
