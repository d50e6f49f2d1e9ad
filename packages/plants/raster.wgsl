// A rasteriser for foliage. Its quads are thin and lie many layers deep, which is the worst case for fragment shaders.
// Here each becomes a Facet, and a job for each block of pixels that it may touch. Jobs keep the nearest facet of each
// pixel, and then each pixel is shaded once. The corners come from the functions that the vertex shaders use.

struct Facet {
	// Three for each triangle. Their dot products with a pixel, from the box's corner, are the corners' weights over its distance.
	edges: array<vec3f, 6>,
	uvs: array<vec2f, 4>,
	// Of each corner: two colours, as halves.
	colors: array<vec3u, 4>,
	fog: vec3f,
	kind: u32,
	// The first and the last pixel that it may touch.
	box: vec2u,
	// For a leaf, its mip level and what alpha is multiplied by. For a flower, its lobes. For a billboard, its piece.
	own: vec2f,
}

struct Jobs {
	facets: atomic<u32>,
	count: atomic<u32>,
	// A facet's number, with a block's above it.
	list: array<u32>,
}

@group(3) @binding(0) var<uniform> sight: Sight;
@group(3) @binding(1) var<storage, read> pieces: array<Piece>;
@group(3) @binding(2) var<storage, read> draws: array<u32>;
@group(3) @binding(3) var<storage, read> turfs: array<Turf>;
@group(3) @binding(4) var<storage, read_write> facets: array<Facet>;
@group(3) @binding(5) var<storage, read_write> jobs: Jobs;
// Of each pixel: how near, and below that which facet. Facet 0 is none.
@group(3) @binding(6) var<storage, read_write> nearest: array<atomic<u32>>;
@group(3) @binding(7) var<storage, read_write> shaded: array<vec2u>;

const facet_bits = 18u;
const facet_mask = 0x3ffffu;
const block = 32u;

const plain_facet = 0u;
const leaf_facet = 1u;
const flower_facet = 2u;
const board_facet = 3u;

// Fourteen bits of one over a distance, which tell 1/16 m to 4 km apart to a part in a thousand.
fn nearness(inverse: f32) -> u32 {
	return ((bitcast<u32>(clamp(inverse, 0.000245, 15.99)) - (115u << 23u)) >> 13u) << facet_bits;
}

fn filter_pixel(p: Pixel) -> vec4f {
	return p.color;
}

// The ground has been drawn, and hides what is behind it.
@compute @workgroup_size(8, 8)
fn clear_main(@builtin(global_invocation_id) id: vec3u) {
	if all(id.xy == vec2u(0u)) {
		atomicStore(&jobs.facets, 1u);
		atomicStore(&jobs.count, 0u);
	}
	if all(id.xy < vec2u(scene.size)) {
		atomicStore(&nearest[id.y * u32(scene.size.x) + id.x], nearness(1.0 / dot(pixel_at(vec2i(id.xy)).position, scene.forward)));
	}
}

// The facet that this invocation is making, and its corners in pixels times their distance, with the distance.
var<private> making: Facet;
var<private> corners: array<vec3f, 4>;

fn set_corner(i: u32, clip: vec4f, uv: vec2f, color: vec3f, second: vec3f) {
	corners[i] = vec3f((clip.xy * vec2f(0.5, -0.5) + 0.5 * clip.w) * scene.size, clip.w);
	making.uvs[i] = uv;
	making.colors[i] = vec3u(pack2x16float(vec2f(color.r, second.r)), pack2x16float(vec2f(color.g, second.g)), pack2x16float(vec2f(color.b, second.b)));
}

// Sets a triangle's edges, and returns twice its area in pixels, which is vast if it reaches behind the eye.
fn set_edges(first: u32, a: vec3f, b: vec3f, c: vec3f) -> f32 {
	let volume = dot(a, cross(b - a, c - a));
	let area = abs(volume) / (max(a.z, 1e-4) * max(b.z, 1e-4) * max(c.z, 1e-4));
	making.edges[first] = vec3f(0.0, 0.0, -1.0);
	if area > 1e-3 {
		making.edges[first] = cross(b, c - b) / volume;
		making.edges[first + 1u] = cross(c, a - c) / volume;
		making.edges[first + 2u] = cross(a, b - a) / volume;
	}
	return area;
}

fn add_facet(kind: u32) {
	// The box holds the corners in front of the near plane, and where the sides cross it.
	var least = vec2f(1e9);
	var most = vec2f(-1e9);
	for (var i = 0u; i < 16u; i++) {
		let a = corners[i & 3u];
		let b = corners[i >> 2u];
		if a.z >= scene.near {
			let p = mix(a, b, select(0.0, (a.z - scene.near) / max(a.z - b.z, 1e-9), b.z < scene.near));
			least = min(least, p.xy / p.z);
			most = max(most, p.xy / p.z);
		}
	}
	least = max(ceil(least - 0.5), vec2f(0.0));
	most = min(floor(most - 0.5), floor(scene.size) - 1.0);
	if !all(least <= most) {
		return;
	}
	for (var i = 0u; i < 4u; i++) {
		corners[i] -= vec3f((least + 0.5) * corners[i].z, 0.0);
	}
	let area = set_edges(0u, corners[0], corners[1], corners[2]) + set_edges(3u, corners[2], corners[1], corners[3]);
	if !(area > 1e-3) {
		return;
	}
	if kind == leaf_facet {
		let texels = abs(making.uvs[3] - making.uvs[0]) * vec2f(textureDimensions(sheet));
		making.own.x = 0.5 * log2(2.0 * texels.x * texels.y / area);
	}
	let number = atomicAdd(&jobs.facets, 1u);
	if number > facet_mask {
		return;
	}
	making.kind = kind;
	making.box = vec2u(u32(least.x) | (u32(least.y) << 16u), u32(most.x) | (u32(most.y) << 16u));
	facets[number] = making;
	let blocks = vec2u(most - least) / block + 1u;
	let first = atomicAdd(&jobs.count, blocks.x * blocks.y);
	for (var i = 0u; i < blocks.x * blocks.y && first + i < arrayLength(&jobs.list); i++) {
		jobs.list[first + i] = number | ((i % blocks.x) << facet_bits) | ((i / blocks.x) << (facet_bits + 7u));
	}
}

// Each row of workgroups shares out one of the three lists.
@compute @workgroup_size(64)
fn leaves_main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
	let list = 1u + id.y;
	for (var i = id.x; i < draws[list * 5u + 1u] * run; i += groups.x * 64u) {
		let p = pieces[sight.lists[list].x + i / run];
		if p.d.x + i % run < p.d.y {
			for (var corner = 0u; corner < 4u; corner++) {
				let c = leaf_corner(Run(p.a, p.b, p.c, p.d), i % run * 4u + corner);
				set_corner(corner, c.clip, c.uv.xy, c.color, c.second);
				making.fog = c.fog;
				making.own.y = c.uv.z;
			}
			add_facet(leaf_facet);
		}
	}
}

fn board_of(piece: u32) -> Board {
	let p = pieces[piece];
	return Board(p.a, p.b, p.c, p.d);
}

@compute @workgroup_size(64)
fn boards_main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
	let list = 4u + id.y;
	for (var i = id.x; i < draws[list * 5u + 1u]; i += groups.x * 64u) {
		let b = board_of(sight.lists[list].x + i);
		let up = cross(to_eye(b.place.xyz), normalize(b.span.xyz));
		for (var corner = 0u; corner < 4u; corner++) {
			set_corner(corner, to_clip(board_position(b, board_vertex_corner(corner), up)), board_vertex_corner(corner), vec3f(0.0), vec3f(0.0));
		}
		making.own.x = f32(sight.lists[list].x + i);
		add_facet(board_facet);
	}
}

// Each row of workgroups is a turf.
@compute @workgroup_size(64)
fn blades_main(@builtin(global_invocation_id) id: vec3u) {
	for (var corner = 0u; corner < 4u; corner++) {
		let c = blade_corner(id.x * 4u + corner, id.y);
		if all(c.clip == nowhere) {
			return;
		}
		set_corner(corner, c.clip, vec2f(0.0), c.color, c.color);
	}
	add_facet(plain_facet);
}

// A flower has two invocations: its head's, and its stalk's.
@compute @workgroup_size(64)
fn flowers_main(@builtin(global_invocation_id) id: vec3u) {
	for (var corner = 0u; corner < 4u; corner++) {
		let c = flower_corner(id.x * 4u + min(corner, 3u - (id.x & 1u)), id.y);
		if all(c.clip == nowhere) {
			return;
		}
		set_corner(corner, c.clip, c.at, c.petal.rgb, c.eye);
		making.own.x = c.petal.a;
	}
	add_facet(flower_facet);
}

// The edges as two matrices, by which a pixel is multiplied.
struct Edges {
	first: mat3x3f,
	second: mat3x3f,
}

fn edges_of(f: u32) -> Edges {
	return Edges(mat3x3f(facets[f].edges[0], facets[f].edges[1], facets[f].edges[2]), mat3x3f(facets[f].edges[3], facets[f].edges[4], facets[f].edges[5]));
}

// The four corners' weights over the distance. If the pixel is outside, one is below zero.
fn weights_at(e: Edges, pixel: vec2u) -> vec4f {
	let at = vec3f(vec2f(pixel), 1.0);
	let a = at * e.first;
	let b = at * e.second;
	return select(vec4f(0.0, b.y, b.x, b.z), vec4f(a, 0.0), min(a.x, min(a.y, a.z)) >= min(0.0, min(b.x, min(b.y, b.z))));
}

fn uvs_of(f: u32) -> mat4x2f {
	return mat4x2f(facets[f].uvs[0], facets[f].uvs[1], facets[f].uvs[2], facets[f].uvs[3]);
}

fn pixel_of(packed_pixel: u32) -> vec2u {
	return vec2u(packed_pixel & 0xffffu, packed_pixel >> 16u);
}

fn covers(kind: u32, own: vec2f, uv: vec2f) -> bool {
	if kind == leaf_facet {
		return textureSampleLevel(sheet, linear_sampler, uv, own.x).a * own.y >= 0.5;
	} else if kind == board_facet {
		let b = board_of(u32(own.x));
		let state = board_state(b);
		let alpha = board_texel(board_uv(b, uv), state.z).a;
		var form = vec4f(0.0);
		if state.x < 1.0 || state.y > 0.0 {
			form = board_form(board_uv(b, uv), state, alpha);
		}
		return board_coverage(alpha, form, state) >= 0.5;
	}
	return kind == plain_facet || flower_shape(uv, own.x) >= 0.0;
}

@compute @workgroup_size(8, 8)
fn cover_main(@builtin(workgroup_id) workgroup: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_id) lane: vec3u) {
	let count = min(atomicLoad(&jobs.count), arrayLength(&jobs.list));
	let width = u32(scene.size.x);
	for (var i = workgroup.x; i < count; i += groups.x) {
		let job = jobs.list[i];
		let f = job & facet_mask;
		let origin = pixel_of(facets[f].box.x);
		let start = vec2u((job >> facet_bits) & 127u, job >> (facet_bits + 7u)) * block;
		let last = min(start + (block - 1u), pixel_of(facets[f].box.y) - origin);
		let edges = edges_of(f);
		let uvs = uvs_of(f);
		let kind = facets[f].kind;
		let own = facets[f].own;
		for (var y = start.y + lane.y; y <= last.y; y += 8u) {
			for (var x = start.x + lane.x; x <= last.x; x += 8u) {
				let weights = weights_at(edges, vec2u(x, y));
				let inverse = dot(weights, vec4f(1.0));
				if all(weights >= vec4f(0.0)) && inverse > 0.0 && inverse * scene.near <= 1.0 {
					let key = nearness(inverse) | f;
					let at = (origin.y + y) * width + origin.x + x;
					if key > atomicLoad(&nearest[at]) && covers(kind, own, uvs * weights / inverse) {
						atomicMax(&nearest[at], key);
					}
				}
			}
		}
	}
}

fn facet_color(f: u32, weights: vec4f) -> vec3f {
	let uv = uvs_of(f) * weights;
	let own = facets[f].own;
	let kind = facets[f].kind;
	if kind == board_facet {
		let card = card_at(board_of(u32(own.x)), uv);
		let texel = board_texel(card.uv, card.state.z);
		return board_color(card, texel, board_form(card.uv, card.state, texel.a));
	}
	var both = mat3x2f();
	for (var i = 0u; i < 4u; i++) {
		let c = facets[f].colors[i];
		both += mat3x2f(unpack2x16float(c.x), unpack2x16float(c.y), unpack2x16float(c.z)) * weights[i];
	}
	let colors = transpose(both);
	if kind == leaf_facet {
		return leaf_color(textureSampleLevel(sheet, linear_sampler, uv, own.x), colors[0], colors[1]) + facets[f].fog;
	}
	return flower_color(uv, colors[0], colors[1]);
}

// Leaves each pixel's depth, or zero, and its colour with an exponent, for merge.wgsl.
@compute @workgroup_size(8, 8)
fn shade_main(@builtin(global_invocation_id) id: vec3u) {
	if any(id.xy >= vec2u(scene.size)) {
		return;
	}
	let at = id.y * u32(scene.size.x) + id.x;
	let f = atomicLoad(&nearest[at]) & facet_mask;
	var result = vec2u(0u);
	if f != 0u {
		let weights = max(weights_at(edges_of(f), id.xy - pixel_of(facets[f].box.x)), vec4f(0.0));
		let inverse = max(dot(weights, vec4f(1.0)), 1e-9);
		let color = clamp(facet_color(f, weights / inverse), vec3f(1e-5), vec3f(16.0));
		let exponent = ceil(8.0 * log2(max(color.r, max(color.g, color.b))));
		let depth = saturate(scene.near * (scene.far * inverse - 1.0) / (scene.far - scene.near));
		result = vec2u(bitcast<u32>(depth), pack4x8unorm(vec4f(color * exp2(-exponent / 8.0), (exponent + 160.0) / 255.0)));
	}
	shaded[at] = result;
}
