struct Fragment {
	@builtin(position) clip: vec4f,
	@location(0) position: vec3f,
	// In cells from the chunk's corner.
	@location(1) in_chunk: vec2f,
	@location(2) @interpolate(flat) slot: u32,
}

// With distance, each vertex that the next level lacks slides onto one that it has. Where it ends up depends on nothing
// but which vertex it is, so patches of any two levels meet without a crack, and one replaces four without a change.
fn placed(vertex: u32, piece: u32) -> Fragment {
	let corner = vec2u(piece & 255u, (piece >> 8u) & 255u) * 16u;
	let chunk = corner & vec2u(~127u);
	let slot = piece >> 18u;
	var level = (piece >> 16u) & 3u;
	var place = corner + (vec2u(vertex % 17u, vertex / 17u) << vec2u(level));
	var goal = place;
	var slid = 0.0;
	for (; level < 3u; level++) {
		goal = place & vec2u(~((2u << level) - 1u));
		slid = saturate(length(from_window(place)) / (land.detail * f32(1u << level)) * 2.0 - 2.0);
		if slid < 1.0 {
			break;
		}
		place = goal;
	}
	let start = vec3f(from_window(place), vertices[vertex_index(slot, place - chunk)].height).xzy;
	let end = vec3f(from_window(goal), vertices[vertex_index(slot, goal - chunk)].height).xzy;
	let position = start + (end - start) * slid - vec3f(0.0, scene.eye.y, 0.0);
	return Fragment(to_clip(position), position, mix(vec2f(place - chunk), vec2f(goal - chunk), slid), slot);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) piece: u32) -> Fragment {
	return placed(vertex, piece);
}

@vertex
fn depth_main(@builtin(vertex_index) vertex: u32, @location(0) piece: u32) -> @builtin(position) vec4f {
	return placed(vertex, piece).clip;
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
	let right = dpdx(in.position);
	let down = dpdy(in.position);
	let cell = clamp(floor(in.in_chunk), vec2f(0.0), vec2f(127.0));
	let spot = Spot(true, vertex_index(in.slot, vec2u(cell)), saturate(in.in_chunk - cell));
	let color = ground_light(ground_surface(spot, in.position, right, down));
	if land.submerged != 0u {
		return vec4f(submerged(color, in.position), 1.0);
	}
	return vec4f(fogged(color, in.position), 1.0);
}
