struct Lamp {
	position: vec3f,
	reach: f32,
	color: vec3f,
	cone_scale: f32,
	direction: vec3f,
	cone_bias: f32,
}

struct Lights {
	// A bit for each lamp, in two vectors, for each of 32 bands across, 32 up and 32 in depth.
	bins: array<vec4u, 192>,
	lamps: array<Lamp, 256>,
}

@group(0) @binding(1) var<uniform> lights: Lights;

// The light that a surface sends towards the eye from the point lights.
fn lamp_light(s: Surface, view: vec3f) -> vec3f {
	var sum = vec3f(0.0);
	if holds_at(scene.lights == 0u, s.position) {
		return sum;
	}
	let clip = to_clip(s.position);
	let band = scene.depth_bands.x * log2(max(dot(s.position, scene.forward), scene.near)) + scene.depth_bands.y;
	let bin = 2u * vec3u(clamp(vec3f((clip.xy / clip.w + 1.0) * 16.0, band), vec3f(0.0), vec3f(31.0))) + vec3u(0u, 64u, 128u);
	// Lavapipe compiles a shader again for every use if a loop's end depends on uniforms alone.
	let count = select(0u, scene.lights, clip.w > 0.0);
	for (var word = 0u; word * 32u < count; word++) {
		let at = bin + word / 4u;
		var left = (lights.bins[at.x] & lights.bins[at.y] & lights.bins[at.z])[word % 4u];
		while left != 0u {
			let lamp = lights.lamps[word * 32u + firstTrailingBit(left)];
			left &= left - 1u;
			let offset = lamp.position - s.position;
			let squared = max(dot(offset, offset), 1e-4);
			let part = squared / (lamp.reach * lamp.reach);
			if part < 1.0 {
				let to_light = offset * inverseSqrt(squared);
				let shape = (1.0 - part * part) * saturate(lamp.cone_bias - dot(to_light, lamp.direction) * lamp.cone_scale);
				sum += lamp.color * (shape * shape / squared) * reflected(s, view, to_light);
			}
		}
	}
	return sum;
}
