struct Sight {
	planes: array<vec4f, 30>,
	// Where each list starts, and its room.
	lists: array<vec4u, 19>,
	texels: vec4f,
	to_sun: vec3f,
	focal: f32,
	back: vec3f,
	orthographic: f32,
	right: vec3f,
	// The pixels across at which a tree has become a billboard.
	board_pixels: f32,
}

// What a vertex shader is given: a run of quads, or a billboard.
struct Piece {
	a: vec4f,
	b: vec4f,
	c: vec4f,
	d: vec4u,
}

// The quads in a piece of a mesh.
const run = 16u;
