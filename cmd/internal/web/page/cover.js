// What the page shows over the game: progress before it starts, and a message if it cannot or has ended.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Adds up all that is being fetched. */
export class Progress {
	done = 0;
	total = 0;

	/** @param {number} bytes */
	expect(bytes) {
		this.total += bytes;
		this.advance(0);
	}

	/** @param {number} bytes */
	advance(bytes) {
		this.done += bytes;
		const resting = this.done >= this.total, value = resting ? 1 : this.done / this.total;
		for (const id of ["loading", "streaming"]) Object.assign(element(id), { value });
		element("streaming").hidden = resting;
		if (!element("loading").hidden) element("status").textContent = resting ? "Starting…" : `${megabytes(this.done)} of ${megabytes(this.total)} MB`;
		if (resting) this.done = this.total = 0;
	}
}

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export function uncover() {
	element("cover").hidden = true;
}

/**
 * @param {string} message @param {string} details
 * @param {[name: string, contents: Blob][]} [files] What the game has written, to download. With this, a link starts the game again.
 */
export function cover(message, details = "", files) {
	element("cover").hidden = false;
	element("loading").hidden = true;
	element("status").textContent = message;
	Object.assign(element("details"), { textContent: details, hidden: !details });
	if (!files) return;
	/** @param {Partial<HTMLAnchorElement>} fields */
	const link = (fields) => Object.assign(document.createElement("a"), fields);
	element("links").replaceChildren(
		link({ textContent: "Start again", href: "" }),
		...files.map(([name, contents]) => link({ textContent: name, download: name, href: URL.createObjectURL(contents) })),
	);
}
