struct Wave {
	number: vec2f,
	phase: f32,
	height: f32,
}

struct Sea {
	waves: array<Wave, 8>,
	// From 0 in a calm to 1 in a gale.
	breeze: f32,
	mirrors: u32,
	// The pixels by which a reflection moves for each radian.
	sway: f32,
}

@group(2) @binding(0) var<uniform> sea: Sea;
// What mirror.wgsl makes.
@group(2) @binding(1) var mirror_soil: texture_2d<f32>;
@group(2) @binding(2) var mirror_way: texture_2d<f32>;
@group(2) @binding(3) var clamping: sampler;

// The slope that drops of rain give the surface: each square of half a metre has a ring that spreads and dies away.
fn rain_rings(place: vec2f) -> vec2f {
	let cell = bitcast<vec2u>(vec2i(floor(place * 2.0))) & vec2u(8191u);
	let clock = scene.time * 1.25 + air_hash(cell);
	let drop = cell + vec2u(8192u * u32(clock), 0u);
	let away = fract(place * 2.0) - 0.35 - 0.3 * vec2f(air_hash(drop), air_hash(drop.yx));
	let age = fract(clock);
	let ring = (length(away) - age * 0.3) * 16.0;
	return away / max(length(away), 0.02) * sin(ring * 4.0) * saturate(1.0 - ring * ring) * (1.0 - age) * (1.0 - age);
}

// The surface's slope, and the variance of the slopes that are too small to see. Every speed of a pattern comes round in
// the hour after which scene.time does.
fn ruffle(p: Plane, depth: f32) -> vec3f {
	let gusts = pattern(grain, p, vec2f(5.0, 3.0), scene.time * vec2f(0.0025, 0.0));
	let drift = pattern(grain, p, vec2f(-19.0, 31.0), scene.time * vec2f(0.005, 0.0025));
	// Bending the crests hides how few trains of them there are.
	let at = p.at + gusts.xy * 14.0 + drift.xy * 2.6;
	var slope = vec2f(0.0);
	for (var i = 0u; i < 8u; i++) {
		let w = sea.waves[i];
		let seen = saturate(1.4 - 0.9 * (abs(dot(w.number, p.right)) + abs(dot(w.number, p.down))));
		slope += w.number * (w.height * seen * cos(dot(w.number, at) + w.phase));
	}
	slope *= saturate(0.6 + gusts.z * 1.5 + drift.z * 1.5);
	let a = pattern(grain, p, vec2f(409.0, 233.0), scene.time * vec2f(0.035, 0.01)).xy;
	let b = pattern(grain, p, vec2f(-131.0, 167.0), scene.time * vec2f(0.0225, -0.005)).xy;
	let chop = (0.05 + 0.4 * sea.breeze) * saturate(0.65 + gusts.z * 3.0);
	slope += (unturned(a, vec2f(409.0, 233.0)) + unturned(b, vec2f(-131.0, 167.0)) + drift.xy * 0.35) * chop;
	let width = length(p.right) + length(p.down);
	if width < 0.1 {
		slope += unturned(pattern(grain, p, vec2f(1013.0, -1409.0), scene.time * vec2f(-0.09, 0.05)).xy, vec2f(1013.0, -1409.0)) * (0.08 + chop * 0.5) * (1.0 - width * 10.0);
	}
	if scene.wet > 0.5 && width < 0.08 {
		let place = p.at + p.eye;
		slope += (rain_rings(place) + rain_rings(place.yx + 100.25)) * (scene.wet - 0.5) * saturate(1.0 - width / 0.08);
	}
	return vec3f(slope * (0.4 + 0.6 * saturate(depth)), (chop * chop * 0.05 + 0.012 * sea.breeze * sea.breeze) * saturate(width));
}

// What is seen in a direction from a pixel of the surface. Where still water would show the sky, waves show what it
// would a little higher or lower in the picture.
fn mirrored(pixel: vec2f, start: vec3f, direction: vec3f, view: vec3f) -> vec3f {
	let cloud = clouds_towards(direction);
	let sky = air_color(direction) * (1.0 - cloud.a) + cloud.rgb;
	if sea.mirrors == 0u || direction.y > 0.95 {
		return sky;
	}
	let turned = direction - vec3f(-view.x, view.y, -view.z);
	let at = (pixel + vec2f(dot(turned, scene.right) * 0.6, turned.y * min(0.15 + view.y * 3.0, 0.5)) * sea.sway) / scene.size;
	let soil = textureSampleLevel(mirror_soil, clamping, at, 0.0);
	if soil.a < 0.004 {
		return sky;
	}
	let way = textureSampleLevel(mirror_way, clamping, at, 0.0).xy / soil.a;
	let position = start + vec3f(-view.x, view.y, -view.z) * way.y;
	let light = ambient_light(vec3f(0.0, 1.0, 0.0)) + scene.sun_color * way.x * past_hills(position) * (1.0 - 0.6 * scene.cloud_shadow);
	let color = mix(soil.rgb / soil.a, snow_tint, scene.snow * 0.8) * light * 0.85;
	return mix(sky, color, soil.a * (1.0 - fog_amount(position)));
}

// Foam: lace along the shore, lines of it that run in over the shallows, and in a strong wind the crests.
fn foam_at(p: Plane, depth: f32, slope: vec2f) -> f32 {
	let caps = saturate((length(slope) - 0.3) * 5.0) * sea.breeze;
	if depth > 0.9 && caps == 0.0 {
		return 0.0;
	}
	let uneven = pattern(grain, p, vec2f(61.0, 83.0), scene.time * vec2f(0.005, 0.0)).z;
	let lace = pattern(cells, p, vec2f(1507.0, 701.0), slope * 0.15 + scene.time * vec2f(0.01, 0.0)).w + 0.5;
	let surge = fract(depth * 2.2 + scene.time * 0.15 + uneven * 1.6);
	let lines = smoothstep(0.0, 0.08, surge) * (1.0 - smoothstep(0.08, 0.55, surge)) * saturate(1.0 - depth / 0.9);
	let bubbles = pattern(grain, p, vec2f(2111.0, -1303.0), slope * 0.2).z;
	let amount = max((lines * 0.7 + saturate(1.0 - depth / 0.16) * 0.6) * (0.6 + 0.7 * sea.breeze + uneven), caps);
	return saturate((amount * (1.0 + bubbles * 2.5) - lace * 1.2 - 0.08) * 1.6);
}

// From below, the sky shows in a circle overhead, and the rest mirrors the depths.
fn from_below(position: vec3f, normal: vec3f) -> vec4f {
	let through = refract(normalize(position), -normal, 1.33);
	let sun = scene.sun_color * pow(saturate(dot(through, scene.to_sun)), 80.0) * 2.0;
	let color = mix(deep_water() * max(3.0 + 22.0 * dot(normal.xz, normalize(position).xz), 0.5), air_color(through) + sun, smoothstep(0.0, 0.45, through.y));
	return vec4f(submerged(color, position), 1.0);
}

// The water at a pixel: its premultiplied colour, and how far it bends what is seen through it.
struct Film {
	color: vec4f,
	bend: vec2f,
}

// The position is on the surface, and right and down are how it changes from pixel to pixel.
fn film_at(pixel: vec2f, position: vec3f, right: vec3f, down: vec3f) -> Film {
	let p = Plane(position.xz, scene.eye.xz, right.xz * 0.7, down.xz * 0.5);
	let spot = spot_at(p.at);
	if !spot.found {
		return Film();
	}
	let depth = max(-height_at(spot), 0.0);
	let waves = ruffle(p, depth);
	let normal = normalize(vec3f(-waves.x, 1.0, -waves.y));
	// Asking the uniform instead would make lavapipe compile the shader again for every draw.
	if position.y > 0.0 {
		return Film(from_below(position, normal), vec2f(0.0));
	}
	let view = to_eye(position);
	let rough = sqrt(waves.z);
	// Of waves that are too small to see, a low eye sees the faces that lean towards it.
	let fresnel = 0.02 + 0.98 * fifth_power(1.0 - saturate(max(dot(normal, view), 0.0) + rough * 0.8));
	var ray = reflect(-view, normal);
	ray.y = abs(ray.y) + rough * 0.25;
	let sunlit = sunlight(position, vec3f(0.0, 1.0, 0.0));

	// The bottom is drawn already. What hides it is the water on the way there, which refraction keeps from being very long.
	let murk = 1.0 - exp(-depth * 0.2 / (0.45 + 0.55 * view.y));
	var color = deep_water() * (0.65 + 0.35 * sunlit) * murk * (1.0 - fresnel) + reflection(pixel, position, normalize(ray), view) * fresnel;
	var alpha = mix(murk, 1.0, fresnel);

	var gloss = surface(position, normal, vec3f(0.0));
	gloss.roughness = sqrt(0.0025 + rough * 0.9);
	// Far off, single glints would merge into a sheet of white, so the wider they spread, the lower they are held.
	let glint = scene.sun_color * sunlit * reflected(gloss, view, scene.to_sun) + lamp_light(gloss, view);
	color += glint * 0.3 / (1.0 + dot(glint, vec3f(0.1)) * (0.06 + rough * 9.0));

	let foam = foam_at(p, depth, waves.xy) * 0.85;
	color = mix(color, 0.75 * (ambient_light(normal) + scene.sun_color * sunlit * saturate(scene.to_sun.y)), foam);
	alpha = mix(alpha, 1.0, foam);

	// The water's edge creeps up the sand and back.
	let lap = 0.035 + 0.03 * sin(scene.time * 0.9424778 + land_noise(p.at + p.eye, 16.0) * 9.0);
	let edge = saturate((depth - lap) * 25.0);
	return Film(vec4f(mix(color, air_color(-view) * alpha, fog_amount(position)), alpha) * edge, waves.xy * min(depth, 2.0) * 0.3);
}
