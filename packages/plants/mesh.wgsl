// An instance is a run of up to 16 quads.
struct Run {
	// The foot, and the metres in a stored unit.
	@location(0) place: vec4f,
	@location(1) turn: vec4f,
	// How withered it is, how many quads are kept from here on, over how many they fade, and the enlargement.
	@location(2) state: vec4f,
	// The first quad, the end, the tint and luck, and the sway, bloom and scale of leaves.
	@location(3) ids: vec4u,
}

fn placed(r: Run, own: vec3f) -> vec3f {
	let offset = turned(r.turn, own);
	let bend = unpack4x8unorm(r.ids.w).x * max(offset.y, 0.0) * (offset.y + length(offset.xz)) * 0.5 * inverseSqrt(1.0 + r.place.w * 0.6);
	return r.place.xyz + (offset + lean(r.place.xyz, unpack4x8unorm(r.ids.z).a) * bend) * r.place.w;
}

struct Solid {
	@builtin(position) clip: vec4f,
	@location(0) position: vec3f,
	@location(1) normal: vec4f,
	@location(2) uv: vec2f,
	@location(3) color: vec3f,
	@location(4) @interpolate(flat) kind: vec2u,
}

@vertex
fn solid_vertex(r: Run, @builtin(vertex_index) vertex: u32) -> Solid {
	var out: Solid;
	out.clip = nowhere;
	let quad = r.ids.x + vertex / 4u;
	if quad < r.ids.y {
		let c = corner_of(quad, vertex & 3u);
		let position = placed(r, c.position);
		let color = mix(c.color, vec3f(1.1, 0.95, 0.8) * brightness(c.color), saturate(r.state.x * 2.0));
		out = Solid(to_clip(position), position, vec4f(turned(r.turn, c.normal), c.open), c.uv * 64.0, color, vec2u(c.kind, quad + (r.ids.z >> 24u) * 97u));
	}
	return out;
}

// Noise from 0 to 1 that repeats across, so that it closes round a stem.
fn grain(uv: vec2f, cells: vec2f) -> f32 {
	let at = uv * cells;
	let low = vec2u(at) % vec2u(u32(cells.x), 4096u);
	let high = (low + 1u) % vec2u(u32(cells.x), 4096u);
	let t = fract(at);
	return mix(mix(air_hash(low), air_hash(vec2u(high.x, low.y)), t.x), mix(air_hash(vec2u(low.x, high.y)), air_hash(high), t.x), t.y);
}

// Courses of tiles or stones: the luck of the one at a place, and how far across and up it the place is.
fn courses(uv: vec2f, size: vec2f) -> vec3f {
	let at = uv / size + vec2f(floor(uv.y / size.y) * 0.5, 0.0);
	return vec3f(air_hash(vec2u(at)), fract(at));
}

// What a colour is multiplied by, and the size of the pattern's features.
fn pattern(kind: u32, uv: vec2f) -> vec2f {
	switch kind {
		case 0u: {
			return vec2f(0.5 + 2.0 * min(abs(grain(uv, vec2f(26.0, 3.5)) - 0.5), 0.25) + 0.3 * grain(uv, vec2f(50.0, 30.0)), 0.04);
		}
		case 1u: {
			return vec2f(0.62 + 0.3 * grain(uv, vec2f(6.0, 4.0)) + 0.2 * grain(uv, vec2f(24.0, 50.0)), 0.1);
		}
		case 2u: {
			return vec2f(1.0 - 0.93 * smoothstep(0.62, 0.7, grain(uv, vec2f(4.0, 17.0)) * 0.7 + grain(uv, vec2f(7.0, 2.0)) * 0.3), 0.2);
		}
		case 3u: {
			return vec2f(0.5 + 0.45 * fract(uv.y * 7.0) + 0.3 * grain(uv, vec2f(9.0, 30.0)), 0.14);
		}
		case 4u: {
			return vec2f(0.5 + 0.55 * abs(sin(uv.x * 50.26548)), 0.06);
		}
		case 8u: {
			return vec2f(0.78 + 0.14 * grain(uv / 32.0, vec2f(48.0, 40.0)), 1.0);
		}
		case 9u: {
			return vec2f(0.65 + 0.4 * grain(uv / 32.0, vec2f(700.0, 40.0)), 0.05);
		}
		case 10u: {
			let tile = courses(uv, vec2f(0.26, 0.32));
			return vec2f((0.85 + 0.5 * tile.x) * (1.0 - 0.6 * tile.z * tile.z) * (0.7 + 0.3 * sin(tile.y * 3.14159)), 0.26);
		}
		case 11u: {
			return vec2f(0.55 + 0.45 * grain(uv / 32.0, vec2f(800.0, 70.0)) + 0.2 * grain(uv / 32.0, vec2f(30.0, 60.0)) - 0.12 * fract(uv.y * 1.4), 0.15);
		}
		case 12u: {
			let stone = courses(uv, vec2f(0.46, 0.24));
			return vec2f((0.6 + 0.6 * stone.x) * select(1.0, 0.55, stone.y < 0.06 || stone.z < 0.11), 0.15);
		}
		default: {
			return vec2f(1.0, 1.0);
		}
	}
}

const glass = 13u;

@fragment
fn solid_fragment(in: Solid) -> @location(0) vec4f {
	let footprint = fwidth(in.uv);
	let marks = pattern(in.kind.x, max(in.uv, vec2f(0.0)));
	var s = surface(in.position, normalize(in.normal.xyz), saturate(in.color) * mix(marks.x, 0.85, saturate(max(footprint.x, footprint.y) / marks.y * 1.5 - 0.5)));
	s.occlusion = 0.55 + 0.45 * saturate(in.normal.w);
	s.outdoors = 1.0;
	s.emission = s.color * scattered_sun() * 0.7;
	// A window is four panes in a frame, and most are lit once the sky is dark.
	let pane = abs(abs(in.uv - vec2f(0.42, 0.5)) - vec2f(0.195, 0.235));
	if in.kind.x == glass && pane.x < 0.17 && pane.y < 0.21 {
		s.color = vec3f(0.015, 0.02, 0.025);
		s.roughness = 0.15;
		let dark = 1.0 - smoothstep(0.11, 0.16, brightness(scene.zenith));
		s.emission = vec3f(4.0, 1.9, 0.55) * (dark * saturate(air_hash(in.kind.yy) * 3.0 - 0.4));
	}
	return shade(s);
}

fn leaf_position(r: Run, c: Corner, vertex: u32) -> vec3f {
	let how = unpack4x8unorm(r.ids.w);
	let luck = fract(f32((r.ids.x + vertex / 4u) & 1023u) * 0.618034);
	var scale = saturate((0.7 - r.state.x - luck * 0.3) * 10.0) * saturate((r.state.y - f32(vertex / 4u)) / r.state.z);
	// Flowers are the last to give way to a billboard, since they are the last to show on it.
	scale *= select(how.z, how.y * saturate(how.z * 3.0), c.kind > organ_strip);
	var own = resized(c, r.state.w, scale);
	if c.kind == organ_spray {
		own += cross(own - c.middle, c.normal) * (flutter(luck) * how.x * 0.3);
	}
	return placed(r, own);
}

struct Leaf {
	@builtin(position) clip: vec4f,
	// With what alpha is multiplied by.
	@location(0) uv: vec3f,
	@location(1) color: vec3f,
	@location(2) second: vec3f,
	@location(3) fog: vec3f,
}

@vertex
fn leaf_vertex(r: Run, @builtin(vertex_index) vertex: u32) -> Leaf {
	return leaf_corner(r, vertex);
}

fn leaf_corner(r: Run, vertex: u32) -> Leaf {
	var out: Leaf;
	out.clip = nowhere;
	let quad = r.ids.x + vertex / 4u;
	if quad < r.ids.y {
		let c = corner_of(quad, vertex & 3u);
		let position = leaf_position(r, c, vertex);
		let normal = turned(r.turn, c.normal);
		// The shadow is read clear of the card's own.
		let sun = sunlight(position + scene.to_sun * (r.place.w * 0.1), scene.to_sun);
		let l = light_at(position, sun);
		let light = leaf_light(l, dot(normal, scene.to_sun), normal.y, c.open);
		let color = snowed(withered(c.color * unpack4x8unorm(r.ids.z).rgb * 2.0, r.state.x), normal.y, c.open);
		let solid = solidity(c, dot(turned(r.turn, c.face), to_eye(position)));
		out = Leaf(to_clip(position), vec3f(c.uv, solid), color * light, c.second * light, l.fog);
	}
	return out;
}

@fragment
fn leaf_fragment(in: Leaf) -> Cutout {
	let texel = textureSample(sheet, linear_sampler, in.uv.xy);
	let samples = covered_samples(texel.a * in.uv.z, 0.5);
	if samples == 0u {
		discard;
	}
	// A sliver's pixel centre can lie far outside it, where its colours have run wild.
	return Cutout(vec4f(clamp(leaf_color(texel, in.color, in.second) + in.fog, vec3f(0.0), vec3f(4.0)), 1.0), samples);
}

struct LeafShadow {
	@builtin(position) clip: vec4f,
	@location(0) uv: vec2f,
}

@vertex
fn leaf_shadow_vertex(r: Run, @builtin(vertex_index) vertex: u32) -> LeafShadow {
	let quad = r.ids.x + vertex / 4u;
	if quad >= r.ids.y {
		return LeafShadow(nowhere, vec2f(0.0));
	}
	let c = corner_of(quad, vertex & 3u);
	return LeafShadow(to_clip(leaf_position(r, c, vertex)), c.uv);
}

@fragment
fn leaf_shadow_fragment(in: LeafShadow) {
	if textureSample(sheet, linear_sampler, in.uv).a < 0.5 {
		discard;
	}
}
