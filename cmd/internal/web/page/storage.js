// Keeps one folder of the game's files in IndexedDB.
import { Entry } from "./files.js";

const store = "files";
/** How long a change that nothing waits for, such as a line of the log, can stay in memory only. */
const lazyMilliseconds = 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

export class Storage {
	/** The paths that are not known to be stored as they are, each with the number of its last change. @type {Map<string, number>} */
	changed = new Map();
	changes = 0;
	/** @type {ReturnType<typeof setTimeout> | undefined} */
	timer;
	/** @type {IDBDatabase | undefined} */
	database;

	/** @param {import("./files.js").Files} files @param {string} folder */
	constructor(files, folder) {
		this.files = files;
		this.folder = folder;
	}

	/**
	 * Reads what was stored into a folder, and keeps its changes from then on.
	 * @param {string} name @param {import("./files.js").Files} files @param {string} folder
	 */
	static async open(name, files, folder) {
		const storage = new Storage(files, folder);
		files.put(folder, new Entry());
		try {
			const opening = indexedDB.open(name, 1);
			opening.onupgradeneeded = () => opening.result.createObjectStore(store, { keyPath: "path" });
			const database = await result(opening);
			for (const { path, bytes, modified } of await result(database.transaction(store).objectStore(store).getAll())) {
				files.put(path, Object.assign(new Entry(bytes), { modified }));
			}
			storage.database = database;
		} catch (error) {
			console.warn(`weft: this browser lets the page store nothing, so saving will fail: ${error}`);
		}
		files.storage = storage;
		addEventListener("pagehide", () => storage.flush().catch(() => {}));
	}

	/** @param {string} path */
	keeps(path) {
		return `${path}/`.startsWith(`${this.folder}/`);
	}

	/** @param {string} path */
	note(path) {
		if (!this.keeps(path)) return;
		this.changed.set(path, ++this.changes);
		this.timer ??= setTimeout(() => this.flush().catch(() => {}), lazyMilliseconds);
	}

	/** Stores every change so far, all or none. */
	async flush() {
		clearTimeout(this.timer);
		this.timer = undefined;
		if (!this.database) throw Object.assign(new Error("there is no storage"), { code: "EROFS" });
		// What an earlier flush is still storing goes in again, since that one may fail.
		const taken = new Map(this.changed);
		try {
			const transaction = this.database.transaction(store, "readwrite");
			for (const path of taken.keys()) {
				const entry = this.files.entries.get(path);
				if (entry) transaction.objectStore(store).put({ path, bytes: entry.bytes && entry.contents(), modified: entry.modified });
				else transaction.objectStore(store).delete(path);
			}
			transaction.commit();
			await new Promise((oncomplete, reject) => Object.assign(transaction, { oncomplete, onabort: () => reject(transaction.error) }));
		} catch (error) {
			throw Object.assign(new Error(String(error)), { code: String(error).includes("Quota") ? "ENOSPC" : "EIO" });
		}
		for (const [path, change] of taken) {
			if (this.changed.get(path) === change) this.changed.delete(path);
		}
	}
}
