@group(0) @binding(2) var shadow_maps: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
@group(0) @binding(6) var hill_shadows: texture_2d<f32>;

fn past_hills(position: vec3f) -> f32 {
	if holds_at(scene.hills.z == 0.0, position) {
		return 1.0;
	}
	let edge = textureSampleLevel(hill_shadows, view_clouds_sampler, (position.xz - scene.hills.xy) * scene.hills.z, 0.0);
	return saturate((position.y + scene.eye.y - edge.r) * edge.g + 0.5);
}

fn lit_in_cascade(cascade: u32, position: vec3f, normal: vec3f) -> f32 {
	// The filter reaches two texels along the surface, so it is read from far enough above that to clear it.
	let facing = dot(normal, scene.to_sun);
	let lifted = position + (normal * (0.3 + 2.2 * sqrt(saturate(1.0 - facing * facing))) + scene.to_sun * 0.5) * scene.shadow_texels[cascade];
	let clip = vec4f(lifted, 1.0) * scene.shadow_clips[cascade];
	let cell = vec2f(f32(cascade & 1u), f32(cascade >> 1u));
	let at = (clip.xy * vec2f(0.5, -0.5) + 0.5 + cell) * scene.shadow_size;

	// A box three texels wide, in four reads that each mix two texels by two.
	let corner = floor(at - 0.5);
	let past = at - 0.5 - corner;
	let first = 2.0 - past;
	let second = 1.0 + past;
	let scale = 1.0 / (scene.shadow_size * scene.shadow_cells);
	let a = (corner - 0.5 + 1.0 / first) * scale;
	let b = (corner + 1.5 + past / second) * scale;
	return (first.y * (first.x * textureSampleCompareLevel(shadow_maps, shadow_sampler, a, clip.z) +
		second.x * textureSampleCompareLevel(shadow_maps, shadow_sampler, vec2f(b.x, a.y), clip.z)) +
		second.y * (first.x * textureSampleCompareLevel(shadow_maps, shadow_sampler, vec2f(a.x, b.y), clip.z) +
		second.x * textureSampleCompareLevel(shadow_maps, shadow_sampler, b, clip.z))) / 9.0;
}

// The part of the sun's light that reaches a position, past shadows and clouds. The normal is that of the surface's lit side.
fn sunlight(position: vec3f, normal: vec3f) -> f32 {
	let depth = dot(position, scene.forward);
	var lit = 0.0;
	var share = 1.0;
	let count = select(0u, scene.cascades, depth < scene.far);
	for (var cascade = 0u; cascade < count && share > 0.0; cascade++) {
		// Each fades into the next over the last tenth of its depth.
		let own = share * saturate(10.0 - 10.0 * depth / scene.shadow_ends[cascade]);
		if own > 0.0 {
			lit += own * lit_in_cascade(cascade, position, normal);
			share -= own;
		}
	}
	return (lit + share) * past_clouds(position) * past_hills(position);
}
