@group(2) @binding(0) var atlas: texture_2d<f32>;

// An instance is a billboard.
struct Board {
	// The middle, and the opacity.
	@location(0) place: vec4f,
	// From the middle to the right edge, and half the height.
	@location(1) span: vec4f,
	// The corners in the atlas of two pictures.
	@location(2) pictures: vec4f,
	// Their size, nothing, the tint and luck, and the sway, withering and share of the second picture.
	@location(3) ids: vec4u,
}

fn board_position(b: Board, corner: vec2f, up: vec3f) -> vec3f {
	let bend = unpack4x8unorm(b.ids.w).x * (corner.y + 1.0) * b.span.w * up.y * 0.3 * inverseSqrt(1.0 + b.span.w * 1.2);
	return b.place.xyz + b.span.xyz * corner.x + up * (b.span.w * corner.y) + lean(b.place.xyz, unpack4x8unorm(b.ids.z).a) * bend;
}

// The card's edges are at the middles of its pictures' outer texels, so that none of the next picture shows.
fn board_uv(b: Board, corner: vec2f) -> vec4f {
	let size = f32(b.ids.x);
	return (b.pictures + (size / 2.0 + corner * vec2f(0.5, -0.5) * (size - 1.0)).xyxy) / vec2f(textureDimensions(atlas)).xyxy;
}

fn board_vertex_corner(vertex: u32) -> vec2f {
	return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn dither(pixel: vec2f) -> f32 {
	return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}

struct Card {
	@builtin(position) clip: vec4f,
	@location(0) uv: vec4f,
	@location(1) sun: vec3f,
	@location(2) @interpolate(flat) above: vec4f,
	@location(3) @interpolate(flat) below: vec3f,
	@location(4) @interpolate(flat) fog: vec3f,
	// The way to the sun, and the way up, in the card's axes.
	@location(5) @interpolate(flat) to_sun: vec3f,
	@location(6) @interpolate(flat) up: vec2f,
	@location(7) @interpolate(flat) tint: vec3f,
	// The opacity, the withering, the share of the second picture, and how far below the colours the normals are.
	@location(8) @interpolate(flat) state: vec4f,
}

@vertex
fn board_vertex(b: Board, @builtin(vertex_index) vertex: u32) -> Card {
	return card_at(b, board_vertex_corner(vertex));
}

fn card_at(b: Board, corner: vec2f) -> Card {
	let back = to_eye(b.place.xyz);
	let right = normalize(b.span.xyz);
	let up = cross(back, right);
	let position = board_position(b, corner, up);
	// The shadow is read clear of the plant's own.
	let probe = mix(b.place.xyz, position, 0.6);
	let l = light_at(b.place.xyz, sunlight(probe + scene.to_sun * (b.span.w * 0.4 - dot(probe - b.place.xyz, scene.to_sun)), scene.to_sun));
	// Beyond the shadow maps, neighbours would still shade its lower parts.
	let sheltered = mix(1.0, 0.62 + 0.5 * corner.y, smoothstep(80.0, 260.0, length(b.place.xyz)) * up.y);
	return Card(
		to_clip(position), board_uv(b, corner), l.sun * sheltered, vec4f(l.above + l.scattered * 1.2, l.behind), l.below + l.scattered * 1.2, l.fog, scene.to_sun * mat3x3f(right, up, back), vec2f(up.y, back.y),
		unpack4x8unorm(b.ids.z).rgb * 2.0, board_state(b),
	);
}

fn board_state(b: Board) -> vec4f {
	return vec4f(b.place.w, unpack4x8unorm(b.ids.w).yz, f32(board_size * board_heights) / f32(textureDimensions(atlas).y));
}

fn board_texel(uv: vec4f, second: f32) -> vec4f {
	var texel = textureSampleLevel(atlas, linear_sampler, uv.xy, 0.0);
	if second > 0.0 {
		texel = mix(texel, textureSampleLevel(atlas, linear_sampler, uv.zw, 0.0), second);
	}
	return texel;
}

fn fallen(wither: f32) -> f32 {
	return saturate((wither - 0.35) * 2.5);
}

fn board_form(uv: vec4f, state: vec4f, alpha: f32) -> vec4f {
	return board_texel(uv + vec2f(0.0, state.w).xyxy, state.z) / max(alpha, 0.01);
}

// It fades from its outermost leaves inwards, which catches the eye less than a screen of dots.
fn board_coverage(alpha: f32, form: vec4f, state: vec4f) -> f32 {
	let opacity = saturate(state.x) * (1.0 - saturate(form.a) * fallen(state.y));
	return saturate(alpha * 2.5 - 0.625) * saturate((opacity * 1.2 - saturate(form.z)) * 5.0) * saturate(opacity * 8.0);
}

@fragment
fn board_fragment(in: Card) -> Cutout {
	let texel = board_texel(in.uv, in.state.z);
	if texel.a < 0.25 {
		discard;
	}
	let form = board_form(in.uv, in.state, texel.a);
	return Cutout(vec4f(board_color(in, texel, form), 1.0), (1u << u32(board_coverage(texel.a, form, in.state) * f32(scene.samples) + 0.5)) - 1u);
}

fn board_color(in: Card, texel: vec4f, form: vec4f) -> vec3f {
	let across = form.xy * 2.0 - 1.0;
	let normal = vec3f(across, sqrt(saturate(1.0 - dot(across, across))));
	let up = dot(normal.yz, in.up);
	let root = texel.rgb / max(texel.a, 0.01);
	var color = root * root * mix(vec3f(1.0), in.tint, form.a);
	if in.state.y + scene.snow > 0.0 {
		color = snowed(withered(color, in.state.y * form.a), up, form.z);
	}
	let light = leaf_light(Light(max(in.sun, vec3f(0.0)), in.above.rgb, in.below, vec3f(0.0), in.fog, in.above.a), dot(normal, in.to_sun), up, form.z);
	return color * light + in.fog;
}

struct CardShadow {
	@builtin(position) clip: vec4f,
	@location(0) uv: vec2f,
	@location(1) @interpolate(flat) opacity: f32,
}

@vertex
fn board_shadow_vertex(b: Board, @builtin(vertex_index) vertex: u32) -> CardShadow {
	let corner = board_vertex_corner(vertex);
	let position = board_position(b, corner, cross(scene.to_sun, normalize(b.span.xyz)));
	return CardShadow(to_clip(position), board_uv(b, corner).xy, b.place.w * (1.0 - 0.85 * fallen(unpack4x8unorm(b.ids.w).y)));
}

@fragment
fn board_shadow_fragment(in: CardShadow) {
	if textureSampleLevel(atlas, linear_sampler, in.uv, 0.0).a < 0.5 || dither(in.clip.xy) > in.opacity {
		discard;
	}
}
