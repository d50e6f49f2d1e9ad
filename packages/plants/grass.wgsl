// An instance is a square of 4 m, in which each blade and flower has a place that follows from its number. Further away
// only the first few are drawn, and wider.
struct Turf {
	corner: vec2f,
	seed: u32,
	// The distance at which the grass ends.
	reach: f32,
	// Of each of three by three vertices: its height, and its colour's root with how much grass it has.
	ground: array<vec2u, 9>,
}

const most_blades = 4608.0;
const blades_per_flower = 24u;

struct Root {
	position: vec3f,
	normal: vec3f,
	color: vec3f,
	luck: vec4f,
	// From 0 to 1: how much of its height it has.
	grown: f32,
	// In the distances up to which every blade is drawn.
	away: f32,
}

fn root_of(turf: u32, number: u32, rank: f32) -> Root {
	var h = (turfs[turf].seed + number) * 0x9e3779b1u;
	h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
	h = (h ^ (h >> 13u)) * 0x297a2d39u;
	let luck = unpack4x8unorm(h ^ (h >> 16u));
	// However many are drawn, these steps spread them evenly.
	let even = vec2f((turfs[turf].seed + number * vec2u(0xc13fa9a9u, 0x91e10da5u)) >> vec2u(8u)) / 16777216.0;
	let at = min(fract(even + luck.zw * 0.06) * 2.0, vec2f(1.9999));
	let first = u32(at.y) * 3u + u32(at.x);
	let t = fract(at);
	let a = turfs[turf].ground[first];
	let b = turfs[turf].ground[first + select(1u, 3u, t.x < t.y)];
	let c = turfs[turf].ground[first + 4u];
	let weights = vec3f(1.0 - max(t.x, t.y), abs(t.x - t.y), min(t.x, t.y));
	let heights = bitcast<vec3f>(vec3u(a.x, b.x, c.x));
	let cover = mat3x4f(unpack4x8unorm(a.y), unpack4x8unorm(b.y), unpack4x8unorm(c.y)) * weights;
	let rises = heights.yz - heights.xy;
	let slope = select(rises, rises.yx, t.x < t.y);
	let place = turfs[turf].corner + at * 2.0;
	let position = vec3f(place.x, dot(heights, weights) - scene.eye.y, place.y);
	let away = length(position) * 11.0 / turfs[turf].reach;
	let drawn = most_blades * cover.a / max(away * away, 1.0);
	let grown = saturate(4.0 - 4.0 * (rank + 0.5) / max(drawn, 1e-3)) * saturate(3.0 - away * (3.0 / 11.0)) * saturate(1.0 - scene.snow * 1.3);
	return Root(position, normalize(vec3f(-slope.x, 2.0, -slope.y)), cover.rgb * cover.rgb, luck, grown, away);
}

struct Blade {
	@builtin(position) clip: vec4f,
	@location(0) @interpolate(perspective, centroid) color: vec3f,
}

// A blade's corners are the root, two at the bend, and the tip. In the distance the bend sinks to the root, which is left out.
@vertex
fn blade_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) turf: u32) -> Blade {
	return blade_corner(vertex, turf);
}

fn blade_corner(vertex: u32, turf: u32) -> Blade {
	let r = root_of(turf, vertex / 4u, f32(vertex / 4u));
	if r.grown <= 0.0 {
		return Blade(nowhere, vec3f(0.0));
	}
	let corner = vertex & 3u;
	let curved = saturate(3.0 - r.away * 2.0);
	let t = select(0.42 * curved, f32(corner / 3u), corner % 3u == 0u);
	let lush = land_noise(r.position.xz + scene.eye.xz, 2.0);
	let height = (0.17 + 0.3 * lush * lush) * (0.6 + r.luck.x * r.luck.x) * r.grown;
	let angle = r.luck.y * 50.0;
	let way = vec3f(cos(angle), 0.0, sin(angle));
	let bend = way * (0.15 + 0.95 * r.luck.z) + lean(r.position, r.luck.w * 0.4) * 1.1;
	let view = to_eye(r.position);
	let side = normalize(vec3f(view.z, 0.0, -view.x) + vec3f(way.z, 0.0, -way.x) * 0.6 + 1e-4);
	let width = 0.009 * max(r.away, 1.25 - 0.2 * r.away) * pow(turfs[turf].reach / 64.0, 0.25) * f32(corner % 3u != 0u) * min(r.grown * 2.0, 1.0);
	let rise = vec3f(0.0, t * (1.45 - 0.45 * t) * inverseSqrt(1.0 + 0.6 * dot(bend, bend)), 0.0);
	let position = r.position + (rise + bend * t * t * 0.8) * height + side * (width * (f32(corner & 1u) * 2.0 - 1.0));

	// On average a blade is the colour of the ground, which takes over in the distance.
	let stark = saturate(1.15 - r.away / 10.0);
	let own = mix(vec3f(0.55, 0.8, 0.8), vec3f(1.4, 1.15, 1.1), saturate(r.luck.w * r.luck.w * 0.8 + 0.45 - 0.6 * lush));
	let color = snowed(r.color * mix(vec3f(1.0), own * (0.45 + 1.0 * t), stark), t, 1.0);
	let normal = normalize(r.normal - way * (0.55 * stark));
	let l = light_at(position, sunlight(position + vec3f(0.0, 0.05, 0.0), r.normal));
	let sun = saturate(dot(normal, scene.to_sun)) + vec3f(1.1, 1.05, 0.45) * ((0.1 + 0.6 * l.behind) * t * stark);
	return Blade(to_clip(position), color * (l.sun * sun + l.above + l.scattered * stark) + l.fog);
}

@fragment
fn blade_fragment(in: Blade) -> @location(0) vec4f {
	return vec4f(in.color, 1.0);
}

struct Flower {
	@builtin(position) clip: vec4f,
	@location(0) at: vec2f,
	@location(1) @interpolate(flat) petal: vec4f,
	@location(2) @interpolate(flat) eye: vec3f,
}

// A flower's corners are four of its head, and three of its stalk.
@vertex
fn flower_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) turf: u32) -> Flower {
	return flower_corner(vertex, turf);
}

fn flower_corner(vertex: u32, turf: u32) -> Flower {
	let r = root_of(turf, vertex / 8u + 5000u, f32(vertex / 8u * blades_per_flower));
	let place = r.position.xz + scene.eye.xz;
	// They come in drifts, and only where the ground is a bright green.
	let drift = land_noise(place, 8.0) * smoothstep(0.09, 0.14, r.color.g) * smoothstep(0.0, 0.03, r.color.g - r.color.r);
	if r.grown <= 0.0 || r.luck.x > drift * drift * 2.0 - 0.03 || scene.snow > 0.2 {
		return Flower(nowhere, vec2f(0.0), vec4f(0.0), vec3f(0.0));
	}
	let which = land_noise(place + 1000.0, 16.0) + (r.luck.y - 0.5) * 0.45;
	var petal = vec4f(0.85, 0.85, 0.8, 5.5);
	if which > 0.52 {
		petal = vec4f(0.9, 0.62, 0.02, 2.5);
	} else if which < 0.16 {
		petal = vec4f(0.16, 0.22, 0.8, 3.5);
	} else if which < 0.26 {
		petal = vec4f(0.7, 0.22, 0.5, 2.5);
	}
	let corner = vertex & 7u;
	let view = to_eye(r.position);
	let side = normalize(vec3f(view.z, 0.0, -view.x) + 1e-4);
	let tilt = vec3f(r.luck.z - 0.5, 0.0, r.luck.w - 0.5);
	let head = r.position + (vec3f(0.0, 1.0, 0.0) + tilt * 0.4 + lean(r.position, r.luck.w) * 0.6) * ((0.26 + 0.28 * r.luck.z) * r.grown);
	let size = (0.016 + 0.01 * r.luck.w) * max(pow(r.away, 0.65), 1.0) * r.grown * pow(turfs[turf].reach / 64.0, 0.25);
	let l = light_at(head, sunlight(head, r.normal));
	let light = l.sun * (0.3 + 0.5 * saturate(scene.to_sun.y)) + l.above + l.scattered;
	if corner < 4u {
		let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
		let facing = normalize(vec3f(0.0, 0.9, 0.0) + view * 0.8 + tilt);
		let across = normalize(cross(facing, cross(side, facing)));
		return Flower(to_clip(head + (across * at.x + cross(facing, across) * at.y) * size), at, vec4f(petal.rgb * light + l.fog, petal.a), vec3f(0.8, 0.45, 0.02) * light + l.fog);
	}
	let stalk = select(r.position + side * (size * 0.15 * (f32(corner & 1u) * 2.0 - 1.0)), head - vec3f(0.0, size * 0.2, 0.0), corner == 6u);
	return Flower(to_clip(stalk), vec2f(0.01), vec4f(0.0), r.color * light + l.fog);
}

// Above zero inside a flower's petals, of which there are twice as many as lobes.
fn flower_shape(at: vec2f, lobes: f32) -> f32 {
	return 0.55 + 0.42 * sqrt(abs(cos(atan2(at.y, at.x + 1e-6) * lobes))) - length(at);
}

fn flower_color(at: vec2f, petal: vec3f, eye: vec3f) -> vec3f {
	return mix(eye, petal, smoothstep(0.2, 0.3, length(at)));
}

@fragment
fn flower_fragment(in: Flower) -> Cutout {
	let samples = covered_samples(flower_shape(in.at, in.petal.a), 0.0);
	if samples == 0u {
		discard;
	}
	return Cutout(vec4f(flower_color(in.at, in.petal.rgb, in.eye), 1.0), samples);
}
