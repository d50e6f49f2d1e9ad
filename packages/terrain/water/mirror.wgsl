struct Lens {
	// Right and up span the whole picture.
	right: vec3f,
	height: f32,
	up: vec3f,
	orthographic: f32,
	forward: vec3f,
	to_sun: vec3f,
}

@group(0) @binding(0) var<uniform> lens: Lens;
// The land's colour, and 1; or zeros where there is sky.
@group(0) @binding(1) var soil_picture: texture_storage_2d<rgba16float, write>;
// How squarely it faces the sun, and how far it is from the water.
@group(0) @binding(2) var way_picture: texture_storage_2d<rgba16float, write>;

fn clearance(start: vec2f, direction: vec3f, t: f32) -> f32 {
	let spot = spot_at(start + direction.xz * t);
	return select(1e4, direction.y * t - vertices[spot.index].height, spot.found);
}

// How far a ray from the surface goes until it meets the land, or -1.
fn trace(start: vec2f, direction: vec3f) -> f32 {
	var clear = 0.0;
	var t = 1.0;
	for (var i = 0u; i < 96u && direction.y * t < 1400.0 && length(start + direction.xz * t) < land.distance; i++) {
		let gap = clearance(start, direction, t);
		if gap < 0.0 {
			for (var halving = 0u; halving < 4u; halving++) {
				let middle = (clear + t) * 0.5;
				if clearance(start, direction, middle) < 0.0 {
					t = middle;
				} else {
					clear = middle;
				}
			}
			return t;
		}
		clear = t;
		t += clamp(gap * 1.5, 1.5 + t * 0.035, 20.0 + t * 0.2);
	}
	return -1.0;
}

@compute @workgroup_size(8, 8)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
	let size = textureDimensions(soil_picture);
	if id.x >= size.x || id.y >= size.y {
		return;
	}
	let at = (vec2f(id.xy) + 0.5) / vec2f(size) - 0.5;
	let aside = lens.right * at.x - lens.up * at.y;
	let origin = aside * lens.orthographic;
	let seen = normalize(lens.forward + aside - origin);
	// Waves near the horizon look up pixels that are just above it.
	let direction = vec3f(seen.x, max(-seen.y, 1e-4), seen.z);
	let start = origin.xz + seen.xz * min((lens.height + origin.y) / direction.y, land.distance * 0.98);
	var color = vec4f(0.0);
	var way = vec4f(0.0);
	if seen.y < 0.05 {
		let reach = trace(start, direction);
		if reach >= 0.0 {
			let spot = spot_at(start + direction.xz * reach);
			let soil = soil_at(spot);
			let cover = covers(soil, height_at(spot), 0.0);
			color = vec4f(mix(mix(mix(soil.color, sand_tint, cover.x), snow_tint, cover.y), rock_tint, cover.z), 1.0);
			way = vec4f(saturate(dot(soil.normal, lens.to_sun)), reach, 0.0, 0.0);
		}
	}
	textureStore(soil_picture, id.xy, color);
	textureStore(way_picture, id.xy, way);
}
