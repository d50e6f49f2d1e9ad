// Loads a game and runs it. What Go sees of the page is the global "weft", and a file system.
import { Progress, cover, uncover } from "./cover.js";
import { Files, Entry } from "./files.js";
import { Remote, counted, get } from "./remote.js";
import { Storage } from "./storage.js";

/** @typedef {{url: string, size: number}} Fetched */

/** @type {{name: string, program: Fetched, pack: Fetched | null, modules: string[] | null}} */
const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
const home = "/game", data = "/data", keptOutput = 20_000;

const weft = {
	canvas: document.querySelector("canvas"),
	/** @type {WebAssembly.Memory | undefined} */
	memory: undefined,
	/** The window calls this once it has drawn. */
	started: uncover,
	/** The end of what the game has printed, to standard output and to standard error. */
	output: ["", ""],
	files: new Files(home, print),
	/** The game's exit status, once it has ended. @type {number | undefined} */
	status: undefined,
};
Object.assign(globalThis, { weft });

/** What each stream has printed since its last line end. */
const unfinished = ["", ""];

/** @param {number} stream 0 is standard output. @param {string} text */
function print(stream, text) {
	weft.output[stream] = (weft.output[stream] + text).slice(-keptOutput);
	const lines = (unfinished[stream] + text).split("\n");
	unfinished[stream] = lines.pop() ?? "";
	if (lines.length) (stream ? console.warn : console.log)(lines.join("\n"));
}

/** Returns the flags in the address's "args". Anyone can write a link, so none may name a file outside the game's own folder. */
function flags() {
	const args = (new URLSearchParams(location.search).get("args") ?? "").split(" ").filter(Boolean);
	for (const [i, arg] of args.entries()) {
		const relay = /^--?relay$/.test(args[i - 1]) ? arg : /^--?relay=(.*)$/s.exec(arg)?.[1];
		if (relay !== undefined) checkRelay(relay);
		else if (/(^|=)\s*[/\\]|\.\.|:|^-+data-dir/.test(arg)) throw new Error(`"${arg}" in the address is refused: a file must be beside the page.`);
	}
	return args;
}

/** Nor may a link send the player to a stranger's relay. @param {string} relay */
function checkRelay(relay) {
	const host = /^(?:(?:ws|http)s?:\/\/)?(\w[\w.-]*|\[[\d:a-f]+\])(?::\d+)?(?:\/[\w-]+)*\/?$/i.exec(relay)?.[1].toLowerCase() ?? "?";
	if (![location.hostname, "localhost", "127.0.0.1", "[::1]"].includes(host)) {
		throw new Error(`"${relay}" in the address is refused: a relay must be on the page's own host, or on this machine.`);
	}
}

/** Fetches the files that flags name for the game to read. @param {string[]} args */
async function fetchInputs(args) {
	for (const [, path] of args.join(" ").matchAll(/(?:^| )--?(?:replay|input)[ =](\S+)/g)) {
		const url = path.split("/").map(encodeURIComponent).join("/");
		weft.files.put(path, new Entry(new Uint8Array(await (await get(url)).arrayBuffer())));
	}
}

/** Adds each package's module to "weft", and returns what the browser lacks for one of them. */
async function addModules() {
	const names = manifest.modules ?? [], modules = await Promise.all(names.map((name) => import(`./${name}.web.js`)));
	for (const [i, name] of names.entries()) {
		if (name in weft) throw new Error(`${name}.web.js: the page has that name already`);
		const part = await modules[i].default(weft), lacking = await part?.lacks?.();
		if (lacking) return lacking;
		Object.assign(weft, { [name]: part });
	}
	return "";
}

/** Runs the program to its end, which can be one that Go never sees, such as the end of the browser's stack. @param {any} go @param {WebAssembly.Instance} instance */
function play(go, instance) {
	const resume = go._resume.bind(go);
	return new Promise((ended) => {
		/** @param {any} error */
		const trapped = (error) => {
			print(1, `${error.stack ?? error}\n`);
			ended((weft.status = 2));
		};
		go._resume = () => {
			try {
				if (weft.status === undefined) resume();
			} catch (error) {
				trapped(error);
			}
			// Timers and promises can outlive the program, and Go's script resumes it for as long as a timer is listed.
			if (weft.status !== undefined) go._scheduledTimeouts.clear();
		};
		go.run(instance).then(ended, trapped);
	});
}

async function run() {
	const args = flags(), lacking = await addModules();
	if (lacking) return cover(lacking);

	const progress = new Progress(), { files } = weft;
	if (manifest.pack) files.put("assets.pack", new Entry(new Remote(manifest.pack.url, manifest.pack.size, progress)));
	// Go takes these up as it starts.
	Object.assign(globalThis, { fs: files.forGo() });
	Object.assign(/** @type {any} */ (globalThis).process, {
		cwd: () => files.home, chdir: (/** @type {string} */ path) => (files.home = files.find(path).path), umask: () => 0,
	});
	Object.assign(/** @type {any} */ (globalThis).path, { resolve: (/** @type {string} */ path) => files.resolve(path) });
	const go = new (/** @type {any} */ (globalThis).Go)();
	Object.assign(go, { argv: [manifest.name, ...args], env: { XDG_DATA_HOME: data, TMPDIR: "/tmp" }, exit: (/** @type {number} */ code) => (weft.status = code) });

	progress.expect(manifest.program.size);
	const body = counted(await get(manifest.program.url), progress);
	const [{ instance }] = await Promise.all([
		// Not every server knows the type.
		WebAssembly.instantiateStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }), go.importObject),
		Storage.open(`weft:${new URL(".", location.href).pathname}`, files, data),
		fetchInputs(args),
	]);
	weft.memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
	const given = new Set(files.below(home).map(([path]) => path));
	await play(go, instance);
	document.exitPointerLock?.();

	await files.storage?.flush().catch(() => {});
	/** @type {[string, Blob][]} */
	const written = files.below(home).flatMap(([path, entry]) => (given.has(path) || !entry.bytes ? [] : [[path.slice(home.length + 1), new Blob([entry.contents()])]]));
	if (weft.status) cover("The game has stopped with an error.", weft.output[1], written);
	else cover("The game has ended.", weft.output[0], written);
}

run().catch((error) => {
	weft.status = -1;
	cover("The game could not be started.", error.message, []);
});
