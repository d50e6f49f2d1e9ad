const side = 129u;
const stride = side + 2u;

struct Samples {
	// With one more on every side, so that a normal on an edge is the neighbour's too.
	heights: array<f32, stride * stride>,
	slot: u32,
	covers: array<u32, side * side>,
	// Four to a word.
	shores: array<u32, (side * side + 3u) / 4u>,
}

struct Vertex {
	height: f32,
	shape: u32,
	cover: u32,
}

@group(0) @binding(0) var<storage, read> samples: Samples;
@group(0) @binding(1) var<storage, read_write> vertices: array<Vertex>;

@compute @workgroup_size(8, 8)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
	if id.x >= side || id.y >= side {
		return;
	}
	let at = (id.y + 1u) * stride + id.x + 1u;
	let normal = normalize(vec3f(samples.heights[at - 1u] - samples.heights[at + 1u], 4.0, samples.heights[at - stride] - samples.heights[at + stride]));
	let tilt = vec2u(normal.xz * 2047.0 + 2047.5);
	let index = id.y * side + id.x;
	let shore = (samples.shores[index / 4u] >> (index % 4u * 8u)) & 255u;
	vertices[samples.slot * side * side + index] = Vertex(samples.heights[at], tilt.x | (tilt.y << 12u) | (shore << 24u), samples.covers[index]);
}
