// The browser's end of browser_js.go: it holds WebGPU's objects under Go's numbers, and plays Go's lists of commands.
import { formats, indexedStrips, make } from "./gpu_objects.web.js";
import { Timer } from "./gpu_timer.web.js";

/** @typedef {{memory: WebAssembly.Memory, canvas: HTMLCanvasElement}} Page */

/** Go takes a string for an error. @param {unknown} error */
const text = (error) => (error instanceof Error ? error.message : String(error));

class Device {
	/** @type {Map<number, any>} */
	objects = new Map();
	labels = [""];
	lost = false;
	/** The first error that Go has not heard of. */
	problem = "";
	/** The ends of the submissions that may be unfinished, if there is no canvas. @type {Promise<unknown>[]} */
	unfinished = [];

	/** @param {Page} page @param {GPUAdapter} adapter @param {GPUDevice} device @param {boolean} windowed */
	constructor(page, adapter, device, windowed) {
		this.page = page;
		this.device = device;
		this.timer = new Timer(device);
		const format = navigator.gpu.getPreferredCanvasFormat();
		this.viewFormat = /** @type {GPUTextureFormat} */ (`${format}-srgb`);
		this.context = windowed ? page.canvas.getContext("webgpu") : null;
		this.context?.configure({ device, format, viewFormats: [this.viewFormat], alphaMode: "opaque" });
		const { info } = adapter, { limits } = device;
		this.facts = {
			name: info.description || `${info.vendor} ${info.architecture}`.trim() || "an unnamed GPU",
			software: Boolean(info.isFallbackAdapter) || info.architecture === "swiftshader",
			texture: limits.maxTextureDimension2D,
			// Go's words have 32 bits.
			buffer: Math.min(limits.maxBufferSize, 2 ** 31 - 4),
			storage: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, 2 ** 31 - 4),
			format: formats.findIndex(([name]) => name === this.viewFormat),
			canvas: windowed,
		};
		device.onuncapturederror = (event) => (this.problem ||= event.error.message);
		device.lost.then((why) => {
			this.lost = true;
			this.problem = why.message || "the device is lost";
		});
	}

	/**
	 * Makes an object. For a kind whose errors are worth waiting for, it returns a promise.
	 * @param {keyof make} kind @param {number} id @param {string} label @param {any[]} args
	 */
	create(kind, id, label, args) {
		const build = () => void this.objects.set(id, /** @type {Function} */ (make[kind])(this.device, this.objects, label, ...args));
		if (kind === "buffer" || kind === "texture" || kind === "sampler" || kind === "group") {
			return build();
		}
		return this.checked(build).catch(async (error) => {
			const messages = kind === "shader" ? (await this.objects.get(id).getCompilationInfo()).messages : [];
			const first = messages.find((/** @type {GPUCompilationMessage} */ m) => m.type === "error");
			if (!first) return error;
			const line = args[0].split("\n")[first.lineNum - 1] ?? "", [cause, ...more] = first.message.split("\n");
			// This is the form of wgpu-native's errors, which materials read.
			return `parsing error: ${cause}\n  ┌─ ${label || "wgsl"}:${first.lineNum}:${first.linePos}\n${first.lineNum} │ ${line}\n${more.join("\n")}`.trim();
		});
	}

	/** Runs some work, and fails if WebGPU finds fault with it. @param {() => void} work */
	async checked(work) {
		this.device.pushErrorScope("validation");
		let problem = "";
		try {
			work();
		} catch (error) {
			problem = text(error);
		}
		problem ||= (await this.device.popErrorScope().catch((error) => ({ message: text(error) })))?.message ?? "";
		if (problem) throw problem;
	}

	/**
	 * Plays two lists of words in Go's memory, and returns any error so far.
	 * @param {number} writes @param {number} writeCount @param {number} commands @param {number} commandCount
	 */
	run(writes, writeCount, commands, commandCount) {
		try {
			if (writeCount) this.play(writes, writeCount);
			if (commandCount) this.play(commands, commandCount);
		} catch (error) {
			this.problem ||= text(error);
		}
		const { problem } = this;
		if (!this.lost) this.problem = "";
		return problem;
	}

	/** @param {number} address @param {number} count */
	play(address, count) {
		const memory = this.page.memory.buffer, { queue } = this.device;
		const words = new Int32Array(memory, address, count), floats = new Float32Array(memory, address, count);
		let at = 0;
		const word = () => words[at++];
		const object = () => this.objects.get(word());
		const view = () => this.attachment(word());
		const bytes = () => {
			const length = word(), elsewhere = word() >>> 0, here = address + 4 * at;
			if (!elsewhere) at += (length + 3) >> 2;
			return new Uint8Array(memory, elsewhere || here, length);
		};
		/** @type {GPUCommandEncoder | undefined} */
		let begun;
		const encoder = () => (begun ??= this.begin());
		/** Go keeps the two kinds apart. @type {any} */
		let pass;
		let pipeline = {}, indexFormat = /** @type {GPUIndexFormat} */ ("uint16");
		const indexed = () => {
			const strips = indexedStrips.get(pipeline);
			if (strips) pass.setPipeline(strips(indexFormat));
			return pass;
		};
		const operations = [
			() => queue.writeBuffer(object(), word(), bytes()),
			() => {
				const { texture, pixelSize } = object(), mipLevel = word(), origin = [word(), word()], size = [word(), word()];
				queue.writeTexture({ texture, mipLevel, origin }, bytes(), { bytesPerRow: size[0] * pixelSize }, size);
			},
			() => encoder().copyBufferToBuffer(object(), word(), object(), word(), word()),
			() => encoder().copyTextureToTexture({ texture: object().texture }, { texture: object().texture }, [word(), word()]),
			() => (pass = this.beginRender(encoder(), this.labels[word()], view(), view(), view(), word(), [...floats.subarray(at, (at += 4))])),
			() => {
				const label = this.labels[word()];
				pass = encoder().beginComputePass({ label, timestampWrites: this.timer.stamp(label) });
			},
			() => pass.end(),
			() => pass.setPipeline((pipeline = object())),
			() => pass.setBindGroup(word(), object()),
			() => pass.setVertexBuffer(word(), object(), word()),
			() => pass.setIndexBuffer(object(), (indexFormat = word() ? "uint32" : "uint16")),
			() => pass.setScissorRect(word(), word(), word(), word()),
			() => pass.setViewport(word(), word(), word(), word(), 0, 1),
			() => pass.draw(word(), word(), word(), word()),
			() => indexed().drawIndexed(word(), word(), word(), word(), word()),
			() => pass.drawIndirect(object(), word()),
			() => indexed().drawIndexedIndirect(object(), word()),
			() => pass.dispatchWorkgroups(word(), word(), word()),
			() => this.submit(encoder()),
			() => {
				const id = word(), gone = this.objects.get(id);
				this.objects.delete(id);
				(gone?.texture ?? gone)?.destroy?.();
			},
		];
		while (at < count) operations[word()]();
	}

	begin() {
		this.timer.begin();
		return this.device.createCommandEncoder();
	}

	/** @param {number} id 0 is the canvas, and -1 is none. @returns {GPUTextureView | undefined} */
	attachment(id) {
		return id ? this.objects.get(id)?.firstLevel : this.context?.getCurrentTexture().createView({ format: this.viewFormat });
	}

	/**
	 * @param {GPUCommandEncoder} encoder @param {string} label @param {GPUTextureView | undefined} view
	 * @param {GPUTextureView | undefined} depth @param {GPUTextureView | undefined} resolveTarget
	 * @param {number} flags 1 clears, and 2 discards. @param {number[]} clearValue
	 */
	beginRender(encoder, label, view, depth, resolveTarget, flags, clearValue) {
		const loadOp = flags & 1 ? "clear" : "load", storeOp = flags & 2 ? "discard" : "store";
		return encoder.beginRenderPass({
			label,
			colorAttachments: view ? [{ view, resolveTarget, loadOp, storeOp, clearValue }] : [],
			depthStencilAttachment: depth && { view: depth, depthLoadOp: loadOp, depthStoreOp: storeOp, depthClearValue: 0 },
			timestampWrites: this.timer.stamp(label),
		});
	}

	/** @param {GPUCommandEncoder} encoder */
	submit(encoder) {
		const submitted = this.timer.resolve(encoder);
		this.device.queue.submit([encoder.finish()]);
		submitted();
		if (!this.context) this.unfinished = [...this.unfinished.slice(-15), this.device.queue.onSubmittedWorkDone()];
	}

	/** Waits until at most some submissions are unfinished. @param {number} most */
	async finish(most) {
		await (most ? this.unfinished.at(-most - 1) : Promise.all([this.device.queue.onSubmittedWorkDone(), this.timer.arrived]))?.catch(() => {});
		if (this.lost) throw this.problem;
	}

	async timings() {
		await this.finish(0);
		return this.timer.totals ?? "timing was not started";
	}

	/** @param {number} size @param {(encoder: GPUCommandEncoder, staging: GPUBuffer) => void} record */
	async readBack(size, record) {
		const staging = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
		try {
			await this.checked(() => {
				const encoder = this.device.createCommandEncoder();
				record(encoder, staging);
				this.device.queue.submit([encoder.finish()]);
			});
			await staging.mapAsync(GPUMapMode.READ);
			return new Uint8Array(staging.getMappedRange()).slice();
		} catch (error) {
			throw text(error);
		} finally {
			staging.destroy();
		}
	}

	/** @param {number} id @param {number} offset @param {number} length */
	async readBuffer(id, offset, length) {
		const start = offset - (offset % 4), size = Math.ceil((offset + length) / 4) * 4 - start;
		const bytes = await this.readBack(size, (encoder, staging) => encoder.copyBufferToBuffer(this.objects.get(id), start, staging, 0, size));
		return bytes.subarray(offset - start);
	}

	/** @param {number} id */
	async readTexture(id) {
		const { texture, pixelSize } = this.objects.get(id), { width, height } = texture;
		const row = width * pixelSize, bytesPerRow = Math.ceil(row / 256) * 256;
		const bytes = await this.readBack(bytesPerRow * height, (encoder, buffer) =>
			encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]));
		for (let y = 1; y < height; y++) bytes.copyWithin(y * row, y * bytesPerRow, y * bytesPerRow + row);
		return bytes.subarray(0, row * height);
	}

	/** @param {number} to @param {number} from */
	copyLevels(to, from) {
		const encoder = this.device.createCommandEncoder(), { texture } = this.objects.get(from);
		for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++) {
			const size = [Math.max(texture.width >> mipLevel, 1), Math.max(texture.height >> mipLevel, 1)];
			encoder.copyTextureToTexture({ texture, mipLevel }, { texture: this.objects.get(to).texture, mipLevel }, size);
		}
		this.device.queue.submit([encoder.finish()]);
	}

	/** @param {number} width @param {number} height */
	resize(width, height) {
		Object.assign(this.page.canvas, { width, height });
	}

	close() {
		this.context?.unconfigure();
		this.device.destroy();
	}
}

const requestAdapter = async () => (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" })) ?? null;

/** @param {Page} page */
export default (page) => ({
	/** Says what the browser lacks, before the game is fetched. */
	async lacks() {
		if (!isSecureContext) return "This game needs WebGPU, which browsers offer only to pages that are served over HTTPS or from localhost.";
		if (!navigator.gpu) return "This game needs WebGPU, which this browser does not have. Try a recent Chrome, Edge, Safari or Firefox.";
		if (!(await requestAdapter())) {
			return "This game needs WebGPU, and this browser has found no graphics card for it. Turn on hardware acceleration in its settings, or update the graphics driver.";
		}
		return "";
	},

	/** @param {boolean} windowed */
	async open(windowed) {
		try {
			const adapter = await requestAdapter();
			if (!adapter) return "the browser offers no WebGPU adapter";
			/** @type {Record<string, number>} */
			const requiredLimits = {};
			for (const name in adapter.limits) requiredLimits[name] = /** @type {any} */ (adapter.limits)[name];
			/** @type {GPUFeatureName[]} */
			const requiredFeatures = adapter.features.has("timestamp-query") ? ["timestamp-query"] : [];
			return new Device(page, adapter, await adapter.requestDevice({ requiredLimits, requiredFeatures }), windowed);
		} catch (error) {
			return text(error);
		}
	},
});
