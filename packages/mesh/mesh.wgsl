// Where a mesh's vertices go. The constants is_unlit, is_textured, is_lines and is_blended are added to each program.

struct Eye {
	cell: vec3i,
	within: vec3f,
}

struct Instance {
	// From the corner of its cell.
	matrix: mat3x4f,
	cell: vec3i,
	// An index in poses. The top bit is set if it has a finish.
	pose: u32,
	tint: vec2u,
	// Three halves of floats for the emission, and a byte each for metal and roughness.
	finish: vec2u,
}

const cell_size = 16.0;

@group(1) @binding(0) var<uniform> mesh_eye: Eye;
@group(1) @binding(1) var<storage, read> instances: array<Instance>;
// A pose is the numbers of its joints and of its morphs; a matrix for each joint; and then each morph's index and weight, three to a matrix.
@group(1) @binding(2) var<storage, read> poses: array<mat3x4f>;
// The numbers of vertices and of morphs; each vertex's joints and weights; and then for each morph, each vertex's move and turn.
@group(3) @binding(0) var<storage, read> deforms: array<vec4u>;

struct Vertex {
	@builtin(vertex_index) index: u32,
	@location(0) slot: u32,
	@location(1) position: vec3f,
	// W is -1 and 1 at the ends of the line that stands for a point.
	@location(2) normal: vec4f,
	@location(3) tangent: vec4f,
	@location(4) color: vec4f,
	@location(5) uvs: vec4f,
}

struct Fragment {
	@builtin(position) clip: vec4f,
	@location(0) position: vec3f,
	// Zero where the geometry has none.
	@location(1) normal: vec3f,
	@location(2) tangent: vec4f,
	@location(3) color: vec4f,
	@location(4) uvs: vec4f,
	@location(5) @interpolate(flat) emission: vec3f,
	@location(6) @interpolate(flat) metal_rough: vec2f,
}

// A vertex after morphing, with the matrix that skinning gives it.
struct Posed {
	position: vec3f,
	normal: vec3f,
	matrix: mat3x4f,
}

fn rigid(v: Vertex) -> Posed {
	return Posed(v.position, v.normal.xyz, instances[v.slot].matrix);
}

fn deformed(v: Vertex) -> Posed {
	var p = rigid(v);
	let head = instances[v.slot].pose & 0x7fffffffu;
	let counts = vec2u(poses[head][0].xy);
	let sizes = deforms[0].xy;
	for (var i = 0u; i < counts.y; i++) {
		let morph = poses[head + 1u + counts.x + i / 3u][i % 3u];
		if u32(morph.x) < sizes.y {
			let change = deforms[1u + sizes.x * (1u + u32(morph.x)) + v.index];
			let turn = (vec3u(change.w) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
			p.position += morph.y * bitcast<vec3f>(change.xyz);
			p.normal += morph.y * (vec3f(turn) - 512.0) * (2.0 / 511.0);
		}
	}
	let skin = deforms[1u + v.index];
	if counts.x > 0u && (skin.z | skin.w) != 0u {
		let joints = vec4u(skin.x & 0xffffu, skin.x >> 16u, skin.y & 0xffffu, skin.y >> 16u);
		let given = vec4f(unpack2x16unorm(skin.z), unpack2x16unorm(skin.w));
		let weights = given / dot(given, vec4f(1.0));
		var matrix = mat3x4f();
		for (var i = 0; i < 4; i++) {
			if joints[i] >= counts.x {
				matrix += p.matrix * weights[i];
			} else if weights[i] > 0.0 {
				matrix += poses[head + 1u + joints[i]] * weights[i];
			}
		}
		p.matrix = matrix;
	}
	return p;
}

fn from_eye(p: Posed, slot: u32) -> vec3f {
	return vec4f(p.position, 1.0) * p.matrix + (vec3f(instances[slot].cell - mesh_eye.cell) * cell_size - mesh_eye.within);
}

fn unit_or_zero(v: vec3f) -> vec3f {
	let square = dot(v, v);
	return v * select(0.0, inverseSqrt(max(square, 1e-36)), square > 1e-36);
}

fn placed(v: Vertex, p: Posed) -> Fragment {
	var out: Fragment;
	out.position = from_eye(p, v.slot);
	out.clip = to_clip(out.position);
	if is_lines {
		out.clip.x += v.normal.w * out.clip.w / scene.size.x;
	}
	// The cofactors keep a normal at right angles to its surface under any stretch.
	let a = p.matrix[0].xyz;
	let b = p.matrix[1].xyz;
	let c = p.matrix[2].xyz;
	let hand = select(1.0, -1.0, dot(a, cross(b, c)) < 0.0);
	out.normal = unit_or_zero(p.normal * mat3x3f(cross(b, c), cross(c, a), cross(a, b))) * hand;
	if is_textured {
		out.tangent = vec4f(unit_or_zero(v.tangent.xyz * mat3x3f(a, b, c)), v.tangent.w * hand);
		out.uvs = v.uvs;
	}
	let tint = instances[v.slot].tint;
	out.color = paint.color * v.color * vec4f(unpack2x16unorm(tint.x), unpack2x16unorm(tint.y));
	out.emission = paint.emission;
	out.metal_rough = saturate(paint.metal_rough);
	if (instances[v.slot].pose >> 31u) != 0u {
		let finish = instances[v.slot].finish;
		out.emission = bitcast<vec3f>(vec3u(finish.x & 0xffff0000u, finish.x << 16u, finish.y & 0xffff0000u));
		out.metal_rough = unpack4x8unorm(finish.y).yx;
	}
	return out;
}

@vertex
fn vertex_main(v: Vertex) -> Fragment {
	return placed(v, rigid(v));
}

@vertex
fn vertex_deformed(v: Vertex) -> Fragment {
	return placed(v, deformed(v));
}

@vertex
fn shadow_main(v: Vertex) -> @builtin(position) vec4f {
	return to_clip(from_eye(rigid(v), v.slot));
}

@vertex
fn shadow_deformed(v: Vertex) -> @builtin(position) vec4f {
	return to_clip(from_eye(deformed(v), v.slot));
}
