// The land round a view is a window of 32 by 32 chunks. A place in it is counted in cells from its north-west corner.
struct Land {
	// In metres from the corner of its own chunk, which is in column and row 16.
	eye: vec2f,
	detail: f32,
	distance: f32,
	// Whether there is water, and whether the eye is under it.
	flooded: u32,
	submerged: u32,
	// One more than each chunk's slot, or zero if it has no mesh.
	slots: array<u32, 1024>,
}

struct Vertex {
	height: f32,
	shape: u32,
	cover: u32,
}

// As a uniform it would make the water's the fourth in its shader, and lavapipe 22.3 can crash on a branch that reads that one.
@group(1) @binding(0) var<storage, read> land: Land;
@group(1) @binding(1) var<storage, read> vertices: array<Vertex>;

// Where a vertex is on the level, relative to the eye. Every chunk that has the vertex gets the very same numbers.
fn from_window(place: vec2u) -> vec2f {
	return vec2f(vec2i(place) - 2048) * 2.0 - land.eye;
}

fn vertex_index(slot: u32, in_chunk: vec2u) -> u32 {
	return (slot * 129u + in_chunk.y) * 129u + in_chunk.x;
}

// A place in a mesh: the first vertex of its cell, and how far it is towards the next.
struct Spot {
	found: bool,
	index: u32,
	past: vec2f,
}

fn spot_at(position: vec2f) -> Spot {
	let place = (position + land.eye) * 0.5;
	let cell = vec2u(clamp(vec2i(floor(place)) + 2048, vec2i(0), vec2i(4095)));
	let slot = land.slots[(cell.y >> 7u) * 32u + (cell.x >> 7u)];
	return Spot(slot != 0u, vertex_index(max(slot, 1u) - 1u, cell & vec2u(127u)), fract(place));
}

// The height of the triangle at a spot.
fn height_at(s: Spot) -> f32 {
	let first = vertices[s.index].height;
	let corner = vertices[s.index + select(1u, 129u, s.past.x < s.past.y)].height;
	return first + max(s.past.x, s.past.y) * (corner - first) + min(s.past.x, s.past.y) * (vertices[s.index + 130u].height - corner);
}

struct Soil {
	normal: vec3f,
	// The height up to which there is sand.
	shore: f32,
	color: vec3f,
	temperature: f32,
}

fn packed_shape(index: u32) -> vec3f {
	let shape = vertices[index].shape;
	return vec3f(vec3u(shape & 4095u, (shape >> 12u) & 4095u, shape >> 24u));
}

fn unpacked_soil(shape: vec3f, cover: vec4f) -> Soil {
	let tilt = shape.xy / 2047.0 - 1.0;
	return Soil(vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)), tilt.y), shape.z / 100.0, cover.rgb * cover.rgb, cover.a);
}

// What lies at a spot, mixed from the corners of its cell. It is the same whatever the level of detail, so no light pops.
fn soil_at(s: Spot) -> Soil {
	let i = s.index;
	let shape = mix(mix(packed_shape(i), packed_shape(i + 1u), s.past.x), mix(packed_shape(i + 129u), packed_shape(i + 130u), s.past.x), s.past.y);
	let north = mix(unpack4x8unorm(vertices[i].cover), unpack4x8unorm(vertices[i + 1u].cover), s.past.x);
	let south = mix(unpack4x8unorm(vertices[i + 129u].cover), unpack4x8unorm(vertices[i + 130u].cover), s.past.x);
	return unpacked_soil(shape, mix(north, south, s.past.y));
}

fn across(edge: f32, blend: f32, x: f32) -> f32 {
	let t = saturate((x - edge) / (2.0 * blend) + 0.5);
	return t * t * (3.0 - 2.0 * t);
}

// How much sand, snow and rock lie over the soil, each over the last. Noise about zero frays their edges.
fn covers(soil: Soil, height: f32, fray: f32) -> vec3f {
	return vec3f(
		1.0 - across(soil.shore, sand_blend, height + fray * min(soil.shore, 0.8)),
		(1.0 - across(snow_temperature, snow_blend, soil.temperature + fray * 0.08)) * across(0.0, sand_blend, height),
		1.0 - across(rock_level - snow_grip * max(snow_temperature - soil.temperature, 0.0), rock_blend, soil.normal.y + fray * 0.26));
}

fn shore_tint(height: f32) -> vec3f {
	return mix(silt_tint, sand_tint, across(-silt_depth / 2.0, silt_depth / 2.0, height));
}
