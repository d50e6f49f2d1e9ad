@group(1) @binding(0) var<uniform> sky: Sky;

// Both are larger than life, as they are remembered.
const sun_radius = 0.017;
const moon_radius = 0.03;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
	return behind_all(vertex);
}

fn sun(direction: vec3f) -> vec3f {
	let away = distance(direction, sky.sun);
	let disc = saturate((sun_radius - away) / sky.pixel + 0.5);
	let aureole = saturate(1.0 - away / 0.3);
	return sky.sunlight * (14.0 * disc + aureole * aureole * 0.05 / (away + 0.004));
}

// Premultiplied: the dark side hides the stars.
fn moon(direction: vec3f) -> vec4f {
	let away = distance(direction, sky.moon);
	let halo = saturate(1.0 - away / 0.3);
	var color = vec3f(0.55, 0.7, 1.0) * halo * halo * (0.004 + 0.003 * sky.moon_lit_by.y) / max(away, moon_radius);
	let disc = saturate((moon_radius - away) / sky.pixel + 0.5);
	if disc > 0.0 {
		let across = normalize(cross(sky.moon, vec3f(0.0, 1.0, 0.0)));
		let face = vec2f(dot(direction, across), dot(direction, cross(across, sky.moon))) / moon_radius;
		let lit = smoothstep(-0.05, 0.2, dot(vec2f(-face.x, sqrt(saturate(1.0 - dot(face, face)))), sky.moon_lit_by));
		let seas = smoothstep(0.35, 0.7, 0.7 * land_noise(face * 2.1 + 9.0, 1.0) + 0.3 * land_noise(face * 6.0 + 9.0, 1.0));
		color += disc * vec3f(1.0, 0.98, 0.9) * mix(0.95, 0.5, seas) * (0.03 + lit);
	}
	return vec4f(color * sky.moonlight, disc);
}

// One star in each cell of a grid on a cube, most of them too faint to see.
fn stars(direction: vec3f) -> vec3f {
	const cells = 56.0;
	let fixed = direction * sky.to_fixed_sky;
	let size = abs(fixed);
	let facing = select(select(fixed, fixed.yzx, size.x > size.z), fixed.zxy, size.y > max(size.x, size.z));
	let at = facing.xy / facing.z * cells + cells + select(select(0.0, 256.0, size.x > size.z), 512.0, size.y > max(size.x, size.z));
	let chance = air_hash(vec2u(at) + select(0u, 1024u, facing.z < 0.0));
	let own = fract(chance * vec3f(61.0, 523.0, 4099.0));
	// In pixels, so that a star neither flickers nor swells.
	let offset = (fract(at) - 0.25 - 0.5 * own.xy) * abs(facing.z) / (cells * sky.pixel);
	let slant = dot(offset, facing.xy);
	let shape = saturate(1.0 - (dot(offset, offset) - slant * slant) * 0.45);
	// Cells are smaller towards the cube's corners, so their stars are fainter.
	let rank = chance / abs(facing.z * facing.z * facing.z);
	let bright = 0.01 / (rank * rank + 0.4 * rank + 0.005) * (0.8 + 0.2 * sin(3.0 * sky.twinkle + 40.0 * own.x));
	return mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), own.z) * bright * shape * shape * min(0.002 / sky.pixel, 1.0);
}

@fragment
fn fragment_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
	return sky_at(pixel.xy);
}

fn sky_at(pixel: vec2f) -> vec4f {
	let direction = seen_at(pixel);
	let cloud = textureSampleLevel(view_clouds, view_clouds_sampler, pixel / scene.size, 0.0);
	var bodies = vec3f(0.0);
	if direction.y * sky.starlight > 0.0 {
		bodies = stars(direction) * sky.starlight * saturate(direction.y * 4.0);
	}
	if dot(direction, sky.moon) > 0.955 {
		let seen = moon(direction);
		bodies = bodies * (1.0 - seen.a) + seen.rgb;
	}
	if dot(direction, sky.sun) > 0.955 {
		bodies += sun(direction);
	}
	// Far clouds fade into the haze, but still hide what is behind them.
	let through = saturate(1.0 - 1.4 * cloud.a);
	return vec4f(air_color(direction) * (1.0 - cloud.a) + bodies * (through * through * saturate(direction.y * 50.0)) + cloud.rgb, 1.0);
}
