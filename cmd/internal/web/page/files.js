// The game's file system. Go's os package calls it as it would call Node's, so saves, settings, packs and flags need no other code.

/** @typedef {import("./remote.js").Remote} Remote */

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
let lastNumber = 0;

/** A folder, a file in memory, or a file on the server. */
export class Entry {
	number = ++lastNumber;
	modified = Date.now();
	/** Where it is, or was last. */
	path = "";

	/** @param {Uint8Array | Remote} [contents] A folder has none. */
	constructor(contents) {
		/** It can be longer than the file. @type {Uint8Array | undefined} */
		this.bytes = contents instanceof Uint8Array ? contents : undefined;
		this.remote = contents instanceof Uint8Array ? undefined : contents;
		this.size = this.bytes?.length ?? this.remote?.size ?? 0;
		this.isFolder = !contents;
	}

	/** @returns {Uint8Array<ArrayBuffer>} */
	contents() {
		return (this.bytes ?? new Uint8Array()).slice(0, this.size);
	}

	/** Returns the memory, with room for the new size. @param {number} size @returns {Uint8Array} */
	resize(size) {
		/** @type {Uint8Array} */
		let bytes = this.bytes ?? fail(this.isFolder ? "EISDIR" : "EROFS");
		if (size > bytes.length) {
			bytes = new Uint8Array(Math.max(size, 2 * bytes.length));
			bytes.set(this.contents());
		}
		bytes.fill(0, size, this.size);
		Object.assign(this, { bytes, size, modified: Date.now() });
		return bytes;
	}

	stat() {
		const { size, modified, isFolder } = this;
		return {
			dev: 1, ino: this.number, mode: isFolder ? 0o40777 : 0o100666, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: 0,
			atimeMs: modified, mtimeMs: modified, ctimeMs: modified, isDirectory: () => isFolder,
		};
	}
}

/** @param {string} code @returns {never} */
function fail(code) {
	throw Object.assign(new Error(code), { code });
}

/** @param {string} path */
const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

export class Files {
	/** By their whole paths. @type {Map<string, Entry>} */
	entries = new Map();
	/** @type {Map<number, {entry: Entry, position: number, flags: number}>} */
	opened = new Map();
	lastDescriptor = 2;
	/** @type {import("./storage.js").Storage | undefined} */
	storage;
	decoders = [new TextDecoder(), new TextDecoder()];

	/** @param {string} home The working folder. @param {(stream: number, text: string) => void} print */
	constructor(home, print) {
		this.home = home;
		this.print = print;
		for (const folder of [home, "/tmp"]) this.put(folder, new Entry());
	}

	/** @param {string} path */
	resolve(path) {
		/** @type {string[]} */
		const parts = [];
		for (const part of (path.startsWith("/") ? path : `${this.home}/${path}`).split("/")) {
			if (part === "..") parts.pop();
			else if (part && part !== ".") parts.push(part);
		}
		return `/${parts.join("/")}`;
	}

	/** Adds an entry, and any folders that it needs. @param {string} path @param {Entry} entry */
	put(path, entry) {
		entry.path = this.resolve(path);
		this.entries.set(entry.path, entry);
		if (!this.entries.has(parentOf(entry.path))) this.put(parentOf(entry.path), new Entry());
		this.storage?.note(entry.path);
		return entry;
	}

	/** @param {string} path @param {Entry} entry */
	add(path, entry) {
		if (!this.find(parentOf(this.resolve(path))).isFolder) fail("ENOTDIR");
		return this.put(path, entry);
	}

	/** @param {Entry} entry */
	remove(entry) {
		this.entries.delete(entry.path);
		this.storage?.note(entry.path);
	}

	/** @param {string} path */
	find(path) {
		return this.entries.get(this.resolve(path)) ?? fail("ENOENT");
	}

	/** Returns all that is in a folder, at any depth. @param {string} folder */
	below(folder) {
		return [...this.entries].filter(([path]) => path !== "/" && path.startsWith(folder === "/" ? "/" : `${folder}/`));
	}

	/** @param {number} descriptor */
	file(descriptor) {
		return this.opened.get(descriptor) ?? fail("EBADF");
	}

	/** @param {string} path @param {number} flags */
	open(path, flags) {
		const found = this.entries.get(this.resolve(path));
		if (found && flags & constants.O_EXCL) fail("EEXIST");
		const entry = found ?? (flags & constants.O_CREAT ? this.add(path, new Entry(new Uint8Array())) : fail("ENOENT"));
		if (flags & constants.O_DIRECTORY && !entry.isFolder) fail("ENOTDIR");
		if (flags & (constants.O_WRONLY | constants.O_RDWR)) this.resize(entry, flags & constants.O_TRUNC ? 0 : entry.size);
		this.opened.set(++this.lastDescriptor, { entry, position: 0, flags });
		return this.lastDescriptor;
	}

	/** @param {Entry} entry @param {number} size */
	resize(entry, size) {
		this.storage?.note(entry.path);
		return entry.resize(size);
	}

	/** @param {number} descriptor @param {Uint8Array} into @param {number | null} position */
	read(descriptor, into, position) {
		if (descriptor === 0) return 0;
		const file = this.file(descriptor), { entry } = file, from = position ?? file.position;
		if (position === null) file.position = Math.max(from, Math.min(from + into.length, entry.size));
		if (entry.remote) return entry.remote.read(into, from);
		const part = (entry.bytes ?? fail("EISDIR")).subarray(from, Math.min(from + into.length, entry.size));
		into.set(part);
		return part.length;
	}

	/** @param {number} descriptor @param {Uint8Array} bytes @param {number | null} position */
	write(descriptor, bytes, position) {
		if (descriptor === 1 || descriptor === 2) {
			this.print(descriptor - 1, this.decoders[descriptor - 1].decode(bytes, { stream: true }));
			return bytes.length;
		}
		const file = this.file(descriptor), { entry, flags } = file, at = flags & constants.O_APPEND ? entry.size : (position ?? file.position);
		if (!(flags & (constants.O_WRONLY | constants.O_RDWR))) fail("EBADF");
		this.resize(entry, Math.max(entry.size, at + bytes.length)).set(bytes, at);
		if (position === null) file.position = at + bytes.length;
		return bytes.length;
	}

	/** @param {string} from @param {string} to */
	rename(from, to) {
		const moved = this.find(from), old = moved.path, target = this.resolve(to), there = this.entries.get(target);
		if (there === moved) return;
		if (target.startsWith(`${old}/`)) fail("EINVAL");
		if (there && (there.isFolder || moved.isFolder)) fail(there.isFolder ? "EISDIR" : "ENOTDIR");
		if (!this.find(parentOf(target)).isFolder) fail("ENOTDIR");
		for (const entry of [moved, ...this.below(old).map(([, inner]) => inner)]) {
			this.remove(entry);
			this.put(target + entry.path.slice(old.length), entry);
		}
	}

	/** Returns the object that Go's syscall package expects. */
	forGo() {
		/** @type {Record<string, (...args: any[]) => unknown>} */
		const calls = {
			open: (path, flags) => this.open(path, flags),
			close: (descriptor) => void this.opened.delete(descriptor),
			read: (descriptor, into, _offset, _length, position) => this.read(descriptor, into, position),
			write: (descriptor, bytes, _offset, _length, position) => this.write(descriptor, bytes, position),
			stat: (path) => this.find(path).stat(),
			lstat: (path) => this.find(path).stat(),
			fstat: (descriptor) => this.file(descriptor).entry.stat(),
			fsync: (descriptor) => (this.storage?.keeps(this.file(descriptor).entry.path) ? this.storage.flush() : undefined),
			truncate: (path, size) => void this.resize(this.find(path), size),
			ftruncate: (descriptor, size) => void this.resize(this.file(descriptor).entry, size),
			mkdir: (path) => void (this.entries.has(this.resolve(path)) ? fail("EEXIST") : this.add(path, new Entry())),
			readdir: (path) => {
				const folder = this.find(path).path;
				return this.below(folder).filter(([inner]) => parentOf(inner) === folder).map(([inner]) => inner.slice(inner.lastIndexOf("/") + 1));
			},
			rename: (from, to) => this.rename(from, to),
			unlink: (path) => (this.find(path).isFolder ? fail("EISDIR") : this.remove(this.find(path))),
			rmdir: (path) => {
				const entry = this.find(path);
				if (!entry.isFolder || this.below(entry.path).length) fail(entry.isFolder ? "ENOTEMPTY" : "ENOTDIR");
				this.remove(entry);
			},
			utimes: (path, _accessed, seconds) => void (this.find(path).modified = 1000 * seconds),
			readlink: (path) => this.find(path) && fail("EINVAL"),
		};
		for (const name of ["chmod", "fchmod", "chown", "fchown", "lchown"]) calls[name] = () => {};
		for (const name of ["link", "symlink"]) calls[name] = () => fail("ENOSYS");
		return {
			...Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withCallback(call)])),
			constants,
			writeSync: (/** @type {number} */ descriptor, /** @type {Uint8Array} */ bytes) => this.write(descriptor, bytes, null),
		};
	}
}

/** Answers at once where it can, so that a frame is not cut in two. @param {(...args: any[]) => unknown} call */
const withCallback = (call) => (/** @type {any[]} */ ...args) => {
	const done = args.pop();
	/** @param {any} error */
	const failed = (error) => {
		// Go panics at a code that it does not know.
		if (typeof error.code !== "string") console.warn(`weft: ${error.message}`);
		done({ code: typeof error.code === "string" ? error.code : "EIO" });
	};
	let result;
	try {
		result = call(...args);
	} catch (error) {
		return failed(error);
	}
	if (result instanceof Promise) result.then((value) => done(null, value), failed);
	else done(null, result);
};
