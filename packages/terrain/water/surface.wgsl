struct Fragment {
	@builtin(position) clip: vec4f,
	@location(0) position: vec3f,
	@location(1) @interpolate(flat) depths: u32,
}

// First a triangle that hides the sky from an eye under water. Then the surface: four that meet under the eye, where
// their positions are then most exact.
@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> Fragment {
	if vertex < 3u {
		return Fragment(behind_all(vertex), vec3f(0.0), 1u);
	}
	let corner = (vertex / 3u + vertex % 3u) & 3u;
	let side = vec2f(vec2u((corner + 1u) & 2u, corner & 2u)) - 1.0;
	let at = select(side * land.distance, vec2f(0.0), vertex % 3u == 0u);
	let position = vec3f(at.x, -scene.eye.y, at.y);
	return Fragment(to_clip(position), position, 0u);
}

fn reflection(pixel: vec2f, start: vec3f, direction: vec3f, view: vec3f) -> vec3f {
	return mirrored(pixel, start, direction, view);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
	let right = dpdx(in.position);
	let down = dpdy(in.position);
	if in.depths != 0u {
		return vec4f(submerged(vec3f(0.0), seen_at(in.clip.xy) * 1e4), 1.0);
	}
	return film_at(in.clip.xy, in.position, right, down).color;
}
