@group(0) @binding(4) var view_clouds: texture_2d<f32>;
@group(0) @binding(5) var view_clouds_sampler: sampler;

// The sky in a unit direction, as the fog has it: below the horizon it stays the horizon's colour.
fn air_color(direction: vec3f) -> vec3f {
	let low = 1.0 - saturate(direction.y);
	let haze = low * low * low * low;
	let sunward = dot(direction, scene.to_sun) * 0.5 + 0.5;
	let wide = sunward * sunward * sunward * sunward;
	let tight = wide * wide * wide * wide;
	return mix(scene.zenith, scene.horizon, haze) + scene.glow * (wide * (0.04 + 0.7 * haze * haze) + tight * tight * (0.12 + 0.3 * haze));
}

// What a mirror shows of a unit direction.
fn sky_color(direction: vec3f) -> vec3f {
	return mix(scene.ground, air_color(direction), smoothstep(-0.12, 0.0, direction.y));
}

// The light that the sky and the ground shed on a white matte surface.
fn ambient_light(normal: vec3f) -> vec3f {
	let above = mix(scene.horizon, scene.zenith, 0.7 + 0.2 * normal.y) + scene.glow * 0.1 * (1.0 + dot(normal, scene.to_sun));
	return mix(scene.ground, above, normal.y * 0.5 + 0.5) * scene.ambient;
}

// How much of what is at a position the fog hides.
fn fog_amount(position: vec3f) -> f32 {
	// The fog's mean thickness along the way, from its thickness at the lower end.
	let rise = max(abs(position.y) * scene.fog_thinning, 1e-3);
	let lowest = exp(min(-(scene.eye.y + min(position.y, 0.0)) * scene.fog_thinning, 8.0));
	var clear = exp(-scene.fog * length(position) * lowest * (1.0 - exp(-rise)) / rise);
	if holds_at(scene.fog_end > 0.0, position) {
		clear *= 1.0 - smoothstep(0.6, 1.0, length(position.xz) / scene.fog_end);
	}
	return 1.0 - clear;
}

// The premultiplied clouds in a unit direction. They are known only inside the view, and fade out beyond its edges.
fn clouds_towards(direction: vec3f) -> vec4f {
	let focal = select(scene.focal, scene.size.y, scene.orthographic > 0.0);
	let at = vec2f(dot(direction, scene.right), -dot(direction, scene.up)) * focal / (max(dot(direction, scene.forward), 1e-3) * scene.size);
	return textureSampleLevel(view_clouds, view_clouds_sampler, at + 0.5, 0.0) * saturate(6.0 - 10.0 * max(abs(at.x), abs(at.y)));
}

// An opaque colour at a position, as it reaches the eye.
fn fogged(color: vec3f, position: vec3f) -> vec3f {
	let direction = -to_eye(position);
	var seen = mix(color, air_color(direction), fog_amount(position));
	// Or a mountain that has faded away would still hide the clouds behind it.
	if scene.fog_end > 0.0 && dot(position.xz, position.xz) > 0.49 * scene.fog_end * scene.fog_end {
		let cloud = clouds_towards(direction) * smoothstep(0.7, 1.0, length(position.xz) / scene.fog_end);
		seen = seen * (1.0 - cloud.a) + cloud.rgb;
	}
	return seen;
}

fn air_hash(cell: vec2u) -> f32 {
	var h = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca77u);
	h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
	return f32(((h ^ (h >> 13u)) * 0x297a2d39u) >> 8u) / 16777216.0;
}

// Smooth noise from 0 to 1 over the land. The cell, in metres, must be a power of two, so that it repeats as scene.eye does.
fn land_noise(place: vec2f, cell: f32) -> f32 {
	let at = place / cell;
	let wrap = vec2u(u32(4096.0 / cell) - 1u);
	let low = bitcast<vec2u>(vec2i(floor(at))) & wrap;
	let high = (low + 1u) & wrap;
	let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
	return mix(mix(air_hash(low), air_hash(vec2u(high.x, low.y)), t.x), mix(air_hash(vec2u(low.x, high.y)), air_hash(high), t.x), t.y);
}

// Above zero under a cloud. It repeats as scene.eye does. The sky's clouds.wgsl has the same, and builds its clouds on it.
fn cloud_field(place: vec2f, cover: f32) -> f32 {
	let p = place * (6.28318531 / 4096.0);
	let bend = 1.1 * sin(p.x * vec2f(1.0, 3.0) + p.y * vec2f(3.0, -2.0));
	let waves = sin(p.x * vec4f(2.0, -1.0, 3.0, 5.0) + p.y * vec4f(1.0, 2.0, -3.0, 6.0) + bend.xyxy + vec4f(0.0, 2.0, 4.0, 1.0));
	let more = cover - 0.5;
	return dot(waves, vec4f(0.32, 0.32, 0.23, 0.13)) + more * (1.0 + 4.8 * more * more);
}

// The part of the sun's light that the clouds let through to a position.
fn past_clouds(position: vec3f) -> f32 {
	if holds_at(scene.cloud_shadow <= 0.0, position) {
		return 1.0;
	}
	return 1.0 - 0.75 * smoothstep(0.02, 0.12, cloud_field(position.xz + scene.eye.xz - scene.cloud_offset, scene.cloud_shadow));
}
