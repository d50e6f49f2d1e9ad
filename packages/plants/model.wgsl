// A shape, whose corners are stored from -1 to 1, in units of its extent.
struct Model {
	// Of each part: its first quad, how many the lowest level has, and how many there are.
	solid: vec3u,
	extent: f32,
	leaves: vec3u,
	youth: f32,
	// The upright cylinder that holds it at every level, in metres.
	middle: f32,
	half_height: f32,
	radius: f32,
	// What its size on the screen is measured by, in metres.
	size: f32,
	// Where its billboards are in the atlas, in pixels, or -1.
	board: vec2f,
	sway: f32,
	variety: f32,
}

// A billboard is seen from six sides at three heights. Each picture has its smaller copies to its right, and below all
// the colours are all the normals.
const board_sides = 6u;
const board_heights = 3u;
const board_step = 0.56;
const board_size = 96u;
const board_levels = 5u;

fn board_corner(picture: u32, level: u32) -> vec2f {
	var corner = vec2u(picture % board_sides * (board_size * 3u / 2u), picture / board_sides * board_size);
	if level > 0u {
		corner += vec2u(board_size, board_size - (board_size >> (level - 1u)));
	}
	return vec2f(corner);
}

// Half the width and the height of a model's picture, from a height with the given sine.
fn board_half(m: Model, rise: f32) -> vec2f {
	let across = m.half_height * sqrt(saturate(1.0 - rise * rise));
	let along = m.radius * abs(rise);
	return vec2f(m.radius, (across + along + length(vec2f(across, along))) / 2.0) * 1.03;
}

// Sprays grow as they get fewer, so that the crown stays as full.
fn enlargement(m: Model, kept: f32) -> f32 {
	return pow(f32(max(m.leaves.z, 1u)) / max(kept, 1.0), 0.36);
}

fn turned(turn: vec4f, v: vec3f) -> vec3f {
	return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}
