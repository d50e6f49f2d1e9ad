// How far a position is behind what the picture shows in its place.
fn hidden_by(position: vec3f) -> f32 {
	let at = clamp(place_of(position), vec2f(0.0), scene.size - 1.0);
	return dot(position - position_at(at, textureLoad(filter_depth, vec2i(at), 0).r), scene.forward);
}

// Follows a ray from the surface through the picture, to mirror plants and meshes too. The alpha is how sure the result is.
fn pictured(start: vec3f, direction: vec3f) -> vec4f {
	var clear = 0.0;
	var t = 0.25 + 0.004 * length(start);
	for (var i = 0u; i < 40u && t < land.distance; i++) {
		let position = start + direction * t;
		let off = abs(place_of(position) / scene.size - 0.5);
		if dot(position, scene.forward) < scene.near || max(off.x, off.y) > 0.5 {
			break;
		}
		// What is much nearer than the ray only stands in front of it.
		let behind = hidden_by(position);
		if behind > 0.0 && behind < (t - clear) * 1.5 + 0.5 {
			for (var halving = 0u; halving < 4u; halving++) {
				let middle = (clear + t) * 0.5;
				if hidden_by(start + direction * middle) > 0.0 {
					t = middle;
				} else {
					clear = middle;
				}
			}
			let met = pixel_at(vec2i(place_of(start + direction * t)));
			let dry = !met.far && !met.blank && met.position.y > start.y;
			return vec4f(met.color.rgb, select(0.0, saturate(10.0 - 20.0 * max(off.y, off.x - 0.03)), dry));
		}
		clear = t;
		t = t * 1.2 + 0.3;
	}
	return vec4f(0.0);
}

fn reflection(pixel: vec2f, start: vec3f, direction: vec3f, view: vec3f) -> vec3f {
	let traced = mirrored(pixel, start, direction, view);
	// Seen from steeply above, water mirrors too little to be worth the search.
	if sea.mirrors == 0u || view.y > 0.6 {
		return traced;
	}
	let still = vec3f(-view.x, view.y, -view.z);
	let found = pictured(start, normalize(mix(still, direction, min(0.15 + view.y * 3.0, 0.5))));
	return mix(traced, found.rgb, found.a * saturate(6.0 - 10.0 * view.y));
}

fn filter_pixel(p: Pixel) -> vec4f {
	// The pixel's ray runs from the near plane to what it shows.
	let start = position_at(p.at, 1.0);
	let above = start.y + scene.eye.y;
	let beneath = p.position.y + scene.eye.y;
	var film = Film();
	var position = start;
	if above * beneath < 0.0 {
		position = mix(start, p.position, above / (above - beneath));
		let steps = footprint(position, vec3f(0.0, 1.0, 0.0));
		film = film_at(p.at, position, steps[0], steps[1]);
	}
	if above < 0.0 && scene.eye.y < 0.0 {
		return vec4f(select(submerged(finished(p).rgb, p.position), film.color.rgb, film.color.a > 0.0), 1.0);
	}
	if film.color.a <= 0.0 {
		return p.color;
	}
	// Waves bend the sight of the bottom, but must not fetch what stands out of the water.
	var bottom = pixel_at(vec2i(place_of(position + vec3f(film.bend.x, 0.0, film.bend.y))));
	if bottom.position.y + scene.eye.y > 0.0 {
		bottom = p;
	}
	return film.color + finished(bottom) * (1.0 - film.color.a);
}
