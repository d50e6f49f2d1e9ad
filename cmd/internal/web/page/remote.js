// Reads parts of a file on the server, as the game asks for them.

/** @typedef {import("./cover.js").Progress} Progress */

const blockSize = 256 << 10, keptBlocks = 64, tries = 3;
/** A file up to this size is fetched whole, beside the program. */
const small = 4 << 20;

/** Like fetch, but any failure is an error that names the file. @param {string} url @param {HeadersInit} [headers] */
export async function get(url, headers) {
	const name = url.split("?")[0];
	const response = await fetch(url, { headers }).catch((error) => {
		throw new Error(`${name}: ${error.message}`);
	});
	if (!response.ok) throw new Error(`${name}: the server answers ${response.status} ${response.statusText}`);
	return response;
}

/** Returns a response's body, which counts as progress as it is read. @param {Response} response @param {{advance(bytes: number): void}} progress */
export const counted = (response, progress) => response.body?.pipeThrough(new TransformStream({
	transform(chunk, next) {
		progress.advance(chunk.length);
		next.enqueue(chunk);
	},
}));

export class Remote {
	/** The most recently used is last. @type {Map<number, Promise<Uint8Array>>} */
	blocks = new Map();
	/** All of the file, once it is known that it is to be fetched whole. @type {Promise<Uint8Array> | undefined} */
	whole;

	/** @param {string} url @param {number} size @param {Progress} progress */
	constructor(url, size, progress) {
		this.url = url;
		this.size = size;
		this.progress = progress;
		if (size <= small) this.fetchWhole().catch(() => {}); // A read tries again.
	}

	/** Fills a buffer from a position, as far as the file goes, and returns how far. @param {Uint8Array} into @param {number} position */
	async read(into, position) {
		const end = Math.min(position + into.length, this.size);
		if (end <= position) return 0;
		const first = Math.floor(position / blockSize), blocks = await Promise.all(this.span(first, Math.ceil(end / blockSize)));
		blocks.forEach((block, i) => {
			const start = (first + i) * blockSize;
			into.set(block.subarray(Math.max(position - start, 0), end - start), Math.max(start - position, 0));
		});
		return end - position;
	}

	/** Returns the blocks from one up to another, and asks for all that are missing at once. @param {number} first @param {number} last */
	span(first, last) {
		const numbers = Array.from({ length: last - first }, (_, i) => first + i), missing = numbers.filter((n) => !this.blocks.has(n));
		const from = missing[0], fetched = missing.length ? this.range(from * blockSize, Math.min((missing[missing.length - 1] + 1) * blockSize, this.size)) : undefined;
		fetched?.catch(() => missing.forEach((n) => this.blocks.delete(n)));
		const blocks = numbers.map((n) => {
			const block = this.blocks.get(n) ?? /** @type {Promise<Uint8Array>} */ (fetched).then((bytes) => bytes.slice((n - from) * blockSize, (n - from + 1) * blockSize));
			this.blocks.delete(n);
			this.blocks.set(n, block);
			return block;
		});
		for (const n of [...this.blocks.keys()].slice(0, -keptBlocks)) this.blocks.delete(n);
		return blocks;
	}

	/** @param {number} start @param {number} end */
	async range(start, end) {
		const part = this.size <= small || this.whole ? undefined : await this.download(end - start, { Range: `bytes=${start}-${end - 1}` });
		return part ?? (await this.fetchWhole()).subarray(start, end);
	}

	fetchWhole() {
		return (this.whole ??= this.download(this.size).then((bytes) => /** @type {Uint8Array} */ (bytes), (error) => {
			this.whole = undefined;
			throw error;
		}));
	}

	/** Returns nothing if a range is asked for and the server does not give ranges. @param {number} size @param {{Range: string}} [headers] */
	async download(size, headers) {
		for (let attempt = 1; ; attempt++) {
			let left = size;
			this.progress.expect(size);
			try {
				const response = await get(this.url, headers);
				if (headers && (response.status !== 206 || response.headers.has("Content-Encoding"))) return void response.body?.cancel();
				const body = counted(response, { advance: (bytes) => this.progress.advance(left - (left = Math.max(left - bytes, 0))) });
				const bytes = new Uint8Array(await new Response(body).arrayBuffer());
				if (bytes.length !== size) throw new Error(`${this.url}: ${bytes.length} bytes came, and not ${size}; is it of another build?`);
				return bytes;
			} catch (error) {
				if (attempt === tries) throw error;
			} finally {
				this.progress.advance(left);
			}
			await new Promise((resume) => setTimeout(resume, 400 * attempt));
		}
	}
}
