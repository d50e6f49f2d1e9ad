// Makes WebGPU's objects from the arguments of browser_resource_js.go. The tables are in the order of Go's constants.

/** @typedef {{texture: GPUTexture, pixelSize: number, allLevels: GPUTextureView, firstLevel: GPUTextureView}} Texture */
/** @typedef {Map<number, any>} Objects */

/** Each has the bytes of a pixel. @type {[GPUTextureFormat, number][]} */
export const formats = [
	["rgba8unorm", 4], ["rgba8unorm-srgb", 4], ["bgra8unorm", 4], ["bgra8unorm-srgb", 4], ["r8unorm", 1],
	["rgba16float", 8], ["r32float", 4], ["rgba32float", 16], ["depth32float", 4],
];

/** @type {GPUVertexFormat[]} */
const vertexFormats = [
	"uint32", "float32", "float32x2", "float32x3", "float32x4", "unorm8x4",
	"uint32x2", "uint32x4", "uint8x4", "uint16x4", "unorm16x4", "snorm8x4", "snorm16x4",
];

/** @type {GPUCullMode[]} */
const culls = ["none", "back", "front"];

/** By Wrap. @type {GPUAddressMode[]} */
const wraps = ["clamp-to-edge", "repeat", "mirror-repeat"];

/** @type {GPUPrimitiveTopology[]} */
const topologies = ["triangle-list", "triangle-strip", "line-list"];

/** @param {GPUBlendFactor} srcFactor @param {GPUBlendFactor} dstFactor */
const sum = (srcFactor, dstFactor) => ({ srcFactor, dstFactor });
const over = sum("one", "one-minus-src-alpha"), keep = sum("zero", "one");
const blends = [
	undefined,
	{ color: over, alpha: over },
	{ color: sum("one", "one"), alpha: keep },
	{ color: sum("dst", "one-minus-src-alpha"), alpha: keep },
	{ color: sum("one", "one-minus-src"), alpha: over },
];

const bindTexture = 3, bindStorageTexture = 5, depthWrite = 2, depthIgnore = 3;

/** Translates a set of Go's flags, given WebGPU's for each bit from the lowest. @param {number} set @param {number[]} each */
const flags = (set, ...each) => each.reduce((all, flag, bit) => (set & (1 << bit) ? all | flag : all), 0);

/** @param {GPUDevice} device @param {Objects} objects @param {number[]} layouts */
const pipelineLayout = (device, objects, layouts) => device.createPipelineLayout({ bindGroupLayouts: layouts.map((id) => objects.get(id)) });

/** For each pipeline of strips, the way to the one that draws them from indices of a format. @type {WeakMap<object, (format: GPUIndexFormat) => GPURenderPipeline>} */
export const indexedStrips = new WeakMap();

/** @param {GPUDevice} device @param {GPURenderPipelineDescriptor} descriptor */
function newRenderPipeline(device, descriptor) {
	const pipeline = device.createRenderPipeline(descriptor), topology = descriptor.primitive?.topology;
	/** @type {Partial<Record<GPUIndexFormat, GPURenderPipeline>>} */
	const indexed = {};
	if (topology === "triangle-strip") {
		indexedStrips.set(pipeline, (stripIndexFormat) =>
			(indexed[stripIndexFormat] ??= device.createRenderPipeline({ ...descriptor, primitive: { ...descriptor.primitive, stripIndexFormat } })));
	}
	return pipeline;
}

export const make = {
	/** @param {GPUDevice} device @param {Objects} _ @param {string} label @param {number} size @param {number} usage */
	buffer(device, _, label, size, usage) {
		const u = GPUBufferUsage;
		return device.createBuffer({ label, size, usage: flags(usage, u.VERTEX, u.INDEX, u.UNIFORM, u.STORAGE, u.INDIRECT) | u.COPY_SRC | u.COPY_DST });
	},

	/**
	 * @param {GPUDevice} device @param {Objects} _ @param {string} label @param {number} width @param {number} height
	 * @param {number} mipLevelCount @param {number} format @param {number} usage @param {number} sampleCount
	 * @returns {Texture}
	 */
	texture(device, _, label, width, height, mipLevelCount, format, usage, sampleCount) {
		const u = GPUTextureUsage;
		const texture = device.createTexture({
			label, size: [width, height], mipLevelCount, sampleCount, format: formats[format][0],
			usage: flags(usage, u.TEXTURE_BINDING, u.RENDER_ATTACHMENT, u.STORAGE_BINDING) | u.COPY_SRC | u.COPY_DST,
		});
		return { texture, pixelSize: formats[format][1], allLevels: texture.createView(), firstLevel: texture.createView({ mipLevelCount: 1 }) };
	},

	/**
	 * @param {GPUDevice} device @param {Objects} _ @param {string} label @param {boolean} nearest @param {number} u @param {number} v
	 * @param {boolean} anisotropic @param {boolean} compares
	 */
	sampler(device, _, label, nearest, u, v, anisotropic, compares) {
		const filter = nearest ? "nearest" : "linear";
		return device.createSampler({
			label, magFilter: filter, minFilter: filter, mipmapFilter: filter, addressModeU: wraps[u], addressModeV: wraps[v],
			maxAnisotropy: anisotropic ? 8 : 1, compare: compares ? "greater-equal" : undefined,
		});
	},

	/** @param {GPUDevice} device @param {Objects} _ @param {string} label @param {string} code */
	shader: (device, _, label, code) => device.createShaderModule({ label, code }),

	/** @param {GPUDevice} device @param {Objects} _ @param {string} label @param {[kind: number, stages: number, format: number][]} bindings */
	layout: (device, _, label, bindings) => device.createBindGroupLayout({
		label,
		entries: bindings.map(([kind, stages, number], binding) => {
			const [format] = formats[number], s = GPUShaderStage;
			/** @type {Partial<GPUBindGroupLayoutEntry>[]} */
			const kinds = [
				{ buffer: { type: "uniform" } },
				{ buffer: { type: "read-only-storage" } },
				{ buffer: { type: "storage" } },
				{ texture: { sampleType: format.endsWith("32float") ? "unfilterable-float" : "float" } },
				{ sampler: {} },
				{ storageTexture: { format } },
				{ texture: { sampleType: "depth" } },
				{ sampler: { type: "comparison" } },
			];
			return { ...kinds[kind], binding, visibility: flags(stages, s.VERTEX, s.FRAGMENT, s.COMPUTE) };
		}),
	}),

	/** @param {GPUDevice} device @param {Objects} objects @param {string} label @param {number} layout @param {[kind: number, id: number][]} resources */
	group: (device, objects, label, layout, resources) => device.createBindGroup({
		label,
		layout: objects.get(layout),
		entries: resources.map(([kind, id], binding) => {
			const o = objects.get(id);
			return { binding, resource: kind < bindTexture ? { buffer: o } : kind === bindStorageTexture ? o.firstLevel : (o.allLevels ?? o) };
		}),
	}),

	/**
	 * @param {GPUDevice} device @param {Objects} objects @param {string} label @param {number} shader @param {number[]} layouts
	 * @param {string} vertex @param {string} fragment
	 * @param {[stride: number, perInstance: boolean, attributes: [location: number, offset: number, format: number][]][]} buffers
	 * @param {number} topology @param {number} format @param {number} blend @param {number} depth
	 * @param {number} cull @param {number} count
	 */
	renderPipeline: (
		device, objects, label, shader, layouts, vertex, fragment, buffers, topology, format, blend, depth, cull, count,
	) => newRenderPipeline(device, {
		label,
		layout: pipelineLayout(device, objects, layouts),
		vertex: {
			module: objects.get(shader),
			entryPoint: vertex,
			buffers: buffers.map(([arrayStride, perInstance, attributes]) => ({
				arrayStride,
				stepMode: /** @type {GPUVertexStepMode} */ (perInstance ? "instance" : "vertex"),
				attributes: attributes.map(([shaderLocation, offset, kind]) => ({ shaderLocation, offset, format: vertexFormats[kind] })),
			})),
		},
		primitive: { topology: topologies[topology], cullMode: culls[cull] },
		depthStencil: depth ? {
			format: "depth32float", depthCompare: depth === depthIgnore ? "always" : "greater-equal",
			depthWriteEnabled: depth === depthWrite,
		} : undefined,
		multisample: { count },
		fragment: fragment ? {
			module: objects.get(shader),
			entryPoint: fragment,
			targets: formats[format][0] === "depth32float" ? [] : [{ format: formats[format][0], blend: blends[blend] }],
		} : undefined,
	}),

	/** @param {GPUDevice} device @param {Objects} objects @param {string} label @param {number} shader @param {number[]} layouts @param {string} entryPoint */
	computePipeline: (device, objects, label, shader, layouts, entryPoint) =>
		device.createComputePipeline({ label, layout: pipelineLayout(device, objects, layouts), compute: { module: objects.get(shader), entryPoint } }),
};
