@group(0) @binding(7) var filter_picture: texture_2d<f32>;
@group(0) @binding(8) var filter_depth: texture_2d<f32>;
@group(0) @binding(9) var filter_result: texture_storage_2d<rgba16float, write>;

struct Pixel {
	// Its centre, as a fragment's @builtin(position) has it.
	at: vec2f,
	// Premultiplied, unless it is blank.
	color: vec4f,
	// Nothing has coloured it: it shows the Bare phase's surface, or nothing at all.
	blank: bool,
	// Nothing has a depth there. The position is then on the far plane.
	far: bool,
	position: vec3f,
}

// The position that is seen at a place in the picture, at a depth as the view stores it.
fn position_at(at: vec2f, depth: f32) -> vec3f {
	let offset = (at - scene.jitter - scene.size / 2.0) / scene.focal;
	let across = scene.right * offset.x - scene.up * offset.y;
	let perspective = (across + scene.forward) * (scene.near * scene.far / (scene.near + depth * (scene.far - scene.near)));
	return select(perspective, across + scene.forward * mix(scene.far, scene.near, depth), scene.orthographic > 0.0);
}

// Any pixel of the picture so far; past its edge, the nearest.
fn pixel_at(place: vec2i) -> Pixel {
	let inside = clamp(place, vec2i(0), vec2i(textureDimensions(filter_picture)) - 1);
	let color = textureLoad(filter_picture, inside, 0);
	let depth = textureLoad(filter_depth, inside, 0).r;
	let at = vec2f(inside) + 0.5;
	return Pixel(at, color, color.a < 0.0, depth <= 0.0, position_at(at, depth));
}

// Where a position that is in front of the eye lies in the picture.
fn place_of(position: vec3f) -> vec2f {
	let clip = to_clip(position);
	return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * scene.size;
}

// What dpdx and dpdy of the position would be, on a surface with a normal.
fn footprint(position: vec3f, normal: vec3f) -> mat2x3f {
	let width = select(dot(position, scene.forward), 1.0, scene.orthographic > 0.0) / scene.focal;
	let view = to_eye(position);
	let slide = view / max(abs(dot(normal, view)), 0.02) * sign(dot(normal, view));
	return mat2x3f(scene.right - slide * dot(normal, scene.right), slide * dot(normal, scene.up) - scene.up) * width;
}

// A pixel's colour, or for a blank one what lies behind everything.
fn finished(p: Pixel) -> vec4f {
	if !p.blank {
		return p.color;
	} else if holds_at(scene.backdrop > 0.0, p.position) {
		return vec4f(air_color(seen_at(p.at)), 1.0);
	}
	return scene.background;
}

@compute @workgroup_size(8, 8)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
	if all(id.xy < textureDimensions(filter_picture)) {
		textureStore(filter_result, id.xy, filter_pixel(pixel_at(vec2i(id.xy))));
	}
}
