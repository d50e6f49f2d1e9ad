// Every position in a 3D shader is relative to the view's eye, in the Shadow phase too.
struct Scene {
	// By rows. Use to_clip.
	clip: mat4x4f,
	shadow_clips: array<mat4x4f, 4>,
	shadow_ends: vec4f,
	shadow_texels: vec4f,
	// The eye's place, with X and Z wrapped at 4,096 m: add it to a position for a pattern that repeats in that distance.
	eye: vec3f,
	// Simulated seconds, wrapped at 3,600.
	time: f32,
	right: vec3f,
	// The pixels that a metre covers, a metre away.
	focal: f32,
	up: vec3f,
	orthographic: f32,
	forward: vec3f,
	// For each pixel: 1 or 4, and 0 in the Shadow phase.
	samples: u32,
	to_sun: vec3f,
	cascades: u32,
	// Times its intensity.
	sun_color: vec3f,
	lights: u32,
	zenith: vec3f,
	ambient: f32,
	horizon: vec3f,
	fog: f32,
	ground: vec3f,
	fog_thinning: f32,
	glow: vec3f,
	fog_end: f32,
	// In pixels.
	size: vec2f,
	wind: vec2f,
	cloud_offset: vec2f,
	cloud_shadow: f32,
	wet: f32,
	depth_bands: vec2f,
	shadow_cells: vec2f,
	snow: f32,
	near: f32,
	far: f32,
	shadow_size: f32,
	// The corner of the map of the hills' shadows, and one over its size; or zeros.
	hills: vec4f,
	// Premultiplied.
	background: vec4f,
	// For temporal smoothing: the last frame's clip, how far the eye has moved since, this frame's share of the mixture,
	// and the pixels by which its picture is moved.
	last_clip: mat4x4f,
	moved: vec3f,
	freshness: f32,
	jitter: vec2f,
	backdrop: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;

// A condition on uniforms, made to seem to depend on a position. Lavapipe compiles a shader again for every draw if one
// of its branches depends on uniforms alone.
fn holds_at(condition: bool, position: vec3f) -> bool {
	return condition && position.y < 1e30;
}

fn to_clip(position: vec3f) -> vec4f {
	return vec4f(position, 1.0) * scene.clip;
}

// The unit vector from a position towards whoever sees it.
fn to_eye(position: vec3f) -> vec3f {
	return select(-normalize(position), -scene.forward, scene.orthographic > 0.0);
}

// The unit direction that is seen at a pixel, such as a fragment's @builtin(position).
fn seen_at(pixel: vec2f) -> vec3f {
	let focal = select(scene.focal, scene.size.y, scene.orthographic > 0.0);
	let at = (pixel - scene.jitter - scene.size / 2.0) / focal;
	return normalize(scene.forward + scene.right * at.x - scene.up * at.y);
}

// A corner, 0 to 2, of a triangle that fills the view behind everything.
fn behind_all(vertex: u32) -> vec4f {
	return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// What a fragment shader returns to leave holes with smooth edges, as in leaves.
struct Cutout {
	@location(0) color: vec4f,
	@builtin(sample_mask) samples: u32,
}

// The samples of a Cutout that keep what has an alpha above a threshold; discard if there are none.
// It takes a derivative, so call it outside any branch.
fn covered_samples(alpha: f32, threshold: f32) -> u32 {
	let coverage = saturate((alpha - threshold) / max(fwidth(alpha), 1e-4) + 0.5);
	return (1u << u32(coverage * f32(max(scene.samples, 1u)) + 0.5)) - 1u;
}
