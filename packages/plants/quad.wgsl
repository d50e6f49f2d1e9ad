// Each quad is five elements: what its corners share, and then the corners.
@group(1) @binding(0) var<storage, read> quads: array<vec4u>;
@group(1) @binding(1) var sheet: texture_2d<f32>;
@group(1) @binding(2) var linear_sampler: sampler;

const organ_spray = 1u;
const organ_strip = 2u;

struct Corner {
	position: vec3f,
	middle: vec3f,
	normal: vec3f,
	// The way that the quad itself faces.
	face: vec3f,
	open: f32,
	uv: vec2f,
	color: vec3f,
	second: vec3f,
	// The organ, or the pattern of what is solid.
	kind: u32,
}

fn corner_of(quad: u32, index: u32) -> Corner {
	let whole = quads[quad * 5u];
	let own = quads[quad * 5u + 1u + index];
	let normal = unpack4x8snorm(own.z);
	let color = unpack4x8unorm(whole.z).rgb;
	let second = unpack4x8unorm(whole.w).rgb;
	return Corner(
		vec3f(unpack2x16snorm(own.x), unpack2x16snorm(own.y).x), vec3f(unpack2x16snorm(whole.x), unpack2x16snorm(whole.y).x),
		normal.xyz, vec3f(unpack4x8snorm(whole.y).zw, unpack4x8snorm(whole.w).w), normal.w, unpack2x16unorm(own.w), color * color, second * second, whole.z >> 24u,
	);
}

// Where a corner of foliage is when its card is enlarged, which also draws it into the crown, and then scaled.
fn resized(c: Corner, enlarged: f32, scale: f32) -> vec3f {
	let offset = c.position - c.middle;
	let by = select(enlarged, 1.0, c.kind == organ_strip);
	return c.middle + (offset * by - c.normal * (length(offset) * (by - 1.0) * 0.3)) * scale;
}

// What alpha is multiplied by, for a quad that faces the eye by a cosine. A spray that is seen edge on would be a streak.
fn solidity(c: Corner, facing: f32) -> f32 {
	return select(1.0, saturate(0.3 + 2.6 * abs(facing)), c.kind == organ_spray);
}

fn leaf_color(texel: vec4f, color: vec3f, second: vec3f) -> vec3f {
	return mix(color, second, texel.g) * (texel.r * 2.0);
}
