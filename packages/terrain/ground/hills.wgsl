@group(0) @binding(0) var<uniform> to_sun: vec4f;
@group(0) @binding(1) var shadows: texture_storage_2d<rgba16float, write>;

// For each texel, looks towards the sun for the land whose shadow passes highest over it.
@compute @workgroup_size(8, 8)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
	let start = (vec2f(id.xy) + 0.5 - vec2f(textureDimensions(shadows)) / 2.0) * 16.0 + 128.0 - land.eye;
	let level = max(length(to_sun.xz), 1e-3);
	let rise = max(to_sun.y, 0.0) / level;
	var top = -400.0;
	var away = 0.0;
	// What is nearer than two texels is left to the cascades and to the slope's own shading.
	var t = 32.0;
	for (var i = 0u; i < 48u && 1400.0 - t * rise > top; i++) {
		let spot = spot_at(start + to_sun.xz * (t / level));
		if !spot.found {
			break;
		}
		// A shadow sinks away before the land that casts it is dropped, so that it does not pop.
		let sunk = smoothstep(0.75, 1.0, t / land.distance) * 500.0;
		let edge = height_at(spot) - t * rise - sunk;
		if edge > top {
			top = edge;
			away = t;
		}
		t = t * 1.07 + 8.0;
	}
	textureStore(shadows, id.xy, vec4f(top - 2.0, 1.0 / (5.0 + away * 0.03), 0.0, 0.0));
}
