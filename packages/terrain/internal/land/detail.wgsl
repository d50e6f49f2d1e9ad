@group(1) @binding(2) var grain: texture_2d<f32>;
@group(1) @binding(3) var cells: texture_2d<f32>;
@group(1) @binding(4) var tiling: sampler;

// A point of a plane, relative to the eye, with the eye's own and how the point changes from pixel to pixel.
struct Plane {
	at: vec2f,
	eye: vec2f,
	right: vec2f,
	down: vec2f,
}

// Reads a pattern that is laid over a plane, about zero. In 4,096 m along X it moves on by whole numbers of tiles, and
// along Z by those turned through a right angle, so it does not jump when scene.eye wraps.
fn pattern(picture: texture_2d<f32>, p: Plane, tiles: vec2f, shift: vec2f) -> vec4f {
	let turn = mat2x2f(tiles.x, tiles.y, -tiles.y, tiles.x) * (1.0 / 4096.0);
	return textureSampleGrad(picture, tiling, turn * p.at + fract(turn * p.eye) + shift, turn * p.right, turn * p.down) - 0.5;
}

// Turns a slope that was read from a pattern back onto its plane.
fn unturned(slope: vec2f, tiles: vec2f) -> vec2f {
	let axis = normalize(tiles);
	return vec2f(dot(slope, axis), slope.y * axis.x - slope.x * axis.y);
}

// The light that deep water sends back.
fn deep_water() -> vec3f {
	return vec3f(0.004, 0.032, 0.046) * (ambient_light(vec3f(0.0, 1.0, 0.0)) + scene.sun_color * saturate(scene.to_sun.y) * 0.7);
}

// A colour as it reaches an eye that is under water.
fn submerged(color: vec3f, position: vec3f) -> vec3f {
	let glow = deep_water() * (2.6 + 1.8 * normalize(position).y) * exp(scene.eye.y * 0.04);
	return mix(glow, color, exp(-length(position) * vec3f(0.14, 0.05, 0.045)));
}
