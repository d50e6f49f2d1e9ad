@group(0) @binding(0) var<storage, read> models: array<Model>;
@group(2) @binding(0) var drawn: texture_2d<f32>;
@group(2) @binding(1) var<uniform> atlas_size: vec4f;

const pictures = board_sides * board_heights;

struct Posed {
	@builtin(position) clip: vec4f,
	// With what alpha is multiplied by.
	@location(0) uv: vec3f,
	@location(1) color: vec3f,
	@location(2) second: vec3f,
	@location(3) normal: vec4f,
	@location(4) within: vec2f,
	// The organ, and whether this picture is of normals.
	@location(5) @interpolate(flat) kind: vec2u,
}

// An instance is a picture of a model at its lowest level, which is what the billboard takes over from.
@vertex
fn pose_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Posed {
	let m = models[instance / 256u];
	let picture = instance % 256u;
	let quad = vertex / 6u;
	let leaf = quad >= m.solid.y;
	let c = corner_of(select(m.solid.x + quad, m.leaves.x + quad - m.solid.y, leaf), (0x312210u >> (vertex % 6u * 4u)) & 3u);
	let position = select(c.position, resized(c, enlargement(m, f32(m.leaves.y)), 1.0), leaf) * m.extent - vec3f(0.0, m.middle, 0.0);

	let side = f32(picture % board_sides) * 6.2831853 / f32(board_sides);
	let height = f32(picture % pictures / board_sides) * board_step;
	let back = vec3f(sin(side) * cos(height), sin(height), cos(side) * cos(height));
	let right = vec3f(cos(side), 0.0, -sin(side));
	let basis = mat3x3f(right, cross(back, right), back);
	let seen = position * basis;
	let within = seen.xy / board_half(m, back.y);
	let cell = vec2f(f32(picture % board_sides), f32(picture / board_sides));
	let at = (cell + 0.5 + within * vec2f(0.5, -0.5)) / vec2f(f32(board_sides), f32(board_heights * 2u));
	let clip = vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.5 + 0.4 * seen.z / (m.radius + m.half_height), 1.0);
	return Posed(clip, vec3f(c.uv, select(1.0, solidity(c, dot(c.face, back)), leaf)), c.color, c.second, vec4f(c.normal * basis, c.open), within, vec2u(select(0u, c.kind, leaf), picture / pictures));
}

// Colours are stored as their roots. A normal is its X and Y in the picture's own axes, then how open the place is, and
// whether it is foliage.
@fragment
fn pose_fragment(in: Posed) -> @location(0) vec4f {
	let texel = select(textureSample(sheet, linear_sampler, in.uv.xy), vec4f(0.42, 0.0, 0.0, 1.0), in.kind.x == 0u);
	if texel.a * in.uv.z < 0.5 || max(abs(in.within.x), abs(in.within.y)) > 1.0 {
		discard;
	}
	if in.kind.y == 0u {
		return vec4f(sqrt(leaf_color(texel, in.color, in.second)), 1.0);
	}
	let normal = normalize(in.normal.xyz + vec3f(0.0, 0.0, 1e-3));
	return vec4f(normal.xy * 0.5 + 0.5, in.normal.w, f32(in.kind.x != 0u));
}

struct Shrunk {
	@builtin(position) clip: vec4f,
	// In pictures of what was drawn.
	@location(0) at: vec2f,
	@location(1) @interpolate(flat) size: u32,
}

// An instance is one size of one picture, in its place in the atlas.
@vertex
fn shrink_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Shrunk {
	let picture = instance % 256u / board_levels;
	let level = instance % 256u % board_levels;
	let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
	let at = (models[instance / 256u].board + board_corner(picture, level) + corner * f32(board_size >> level)) / atlas_size.xy;
	return Shrunk(vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0), vec2f(f32(picture % board_sides), f32(picture / board_sides)) + corner, board_size >> level);
}

// What was not drawn on is zero, so the mean is premultiplied.
@fragment
fn shrink_fragment(in: Shrunk) -> @location(0) vec4f {
	let side = textureDimensions(drawn).x / board_sides;
	let span = side / in.size;
	let first = vec2u(in.at * f32(in.size)) * span;
	var sum = vec4f(0.0);
	for (var i = 0u; i < span * span; i++) {
		sum += textureLoad(drawn, first + vec2u(i % span, i / span), 0);
	}
	return sum / f32(span * span);
}
