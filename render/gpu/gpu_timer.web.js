// Times submissions and their passes with timestamp queries, as Device.StartTiming and Device.TimePasses describe.

const maxPasses = 256, timingsKept = 65536, untakenSubmits = 16;

export class Timer {
	/** Each submission's nanoseconds, once timing has started. @type {number[] | undefined} */
	totals;
	perPass = false;
	/** Each submission's finished passes. @type {{labels: string[], submitted: number, stamps: BigUint64Array}[]} */
	finished = [];
	/** The passes that are being recorded. @type {string[]} */
	labels = [];
	/** Settles when the times of all submissions so far are in. @type {Promise<unknown>} */
	arrived = Promise.resolve();
	/** @type {{querySet: GPUQuerySet, resolved: GPUBuffer} | undefined} */
	queries;

	/** @param {GPUDevice} device */
	constructor(device) {
		this.device = device;
	}

	prepare() {
		if (this.device.features.has("timestamp-query")) {
			this.queries ??= {
				querySet: this.device.createQuerySet({ type: "timestamp", count: 2 * maxPasses }),
				resolved: this.device.createBuffer({ size: 16 * maxPasses, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC }),
			};
		}
		return Boolean(this.queries);
	}

	start() {
		if (this.prepare()) this.totals = [];
		return Boolean(this.totals);
	}

	/** @param {boolean} on */
	timePasses(on) {
		return (this.perPass = on && this.prepare());
	}

	begin() {
		this.labels = [];
	}

	/** Returns where a pass writes its times. One past the most only moves the end of the last. @param {string} label */
	stamp(label) {
		if (!this.queries || (!this.totals && !this.perPass)) return undefined;
		const own = this.labels.length < maxPasses && this.labels.push(label), end = 2 * this.labels.length - 1;
		return { querySet: this.queries.querySet, beginningOfPassWriteIndex: own ? end - 1 : undefined, endOfPassWriteIndex: end };
	}

	/** Records the fetching of the times, and returns what to call after the submission. @param {GPUCommandEncoder} encoder */
	resolve(encoder) {
		const { labels, totals, perPass, queries } = this, size = 16 * labels.length, submitted = performance.now();
		/** @param {number} total */
		const keep = (total) => totals && totals.push(total) > timingsKept && totals.shift();
		if (!queries || !size) return () => void (totals && (this.arrived = this.arrived.then(() => keep(0))));
		const staging = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
		encoder.resolveQuerySet(queries.querySet, 0, 2 * labels.length, queries.resolved, 0);
		encoder.copyBufferToBuffer(queries.resolved, 0, staging, 0, size);
		return () => {
			this.arrived = Promise.all([staging.mapAsync(GPUMapMode.READ), this.arrived]).then(() => {
				const stamps = new BigUint64Array(staging.getMappedRange()).slice();
				keep(between(stamps[0], stamps[stamps.length - 1]));
				if (perPass && this.finished.length < untakenSubmits) this.finished.push({ labels, submitted, stamps });
			}, () => {}).finally(() => staging.destroy());
		};
	}

	/** Returns each finished pass as its label, the nanoseconds since it was submitted, its start and its end. */
	takePasses() {
		return this.finished.splice(0).flatMap(({ labels, submitted, stamps }) => labels.map((label, i) => {
			const start = between(stamps[0], stamps[2 * i]);
			return [label, (performance.now() - submitted) * 1e6, start, start + between(stamps[2 * i], stamps[2 * i + 1])];
		}));
	}
}

/** A GPU's clock can be reset between two timestamps. @param {bigint} from @param {bigint} to */
const between = (from, to) => Math.max(Number(to - from), 0);
