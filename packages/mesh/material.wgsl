// What a mesh's pixels look like.

struct Paint {
	color: vec4f,
	emission: vec3f,
	cutoff: f32,
	metal_rough: vec2f,
	normal_scale: f32,
	occlusion: f32,
	// A bit for each map that is there, and for each that takes the second UVs.
	maps: u32,
	second_uvs: u32,
	outdoors: f32,
	// Two rows for each map.
	places: array<vec4f, 10>,
}

@group(2) @binding(0) var<uniform> paint: Paint;
@group(2) @binding(1) var color_map: texture_2d<f32>;
@group(2) @binding(2) var color_sampler: sampler;
@group(2) @binding(3) var metal_rough_map: texture_2d<f32>;
@group(2) @binding(4) var metal_rough_sampler: sampler;
@group(2) @binding(5) var normal_map: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_map: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emission_map: texture_2d<f32>;
@group(2) @binding(10) var emission_sampler: sampler;

fn has_map(index: u32) -> bool {
	return is_textured && (paint.maps & (1u << index)) != 0u;
}

fn map_uv(index: u32, uvs: vec4f) -> vec2f {
	let uv = vec3f(select(uvs.xy, uvs.zw, (paint.second_uvs & (1u << index)) != 0u), 1.0);
	return vec2f(dot(paint.places[2u * index].xyz, uv), dot(paint.places[2u * index + 1u].xyz, uv));
}

fn base_color(in: Fragment) -> vec4f {
	// At an edge, a pixel's centre can lie outside its triangle, and its colour beyond those of the vertices.
	var color = max(in.color, vec4f(0.0));
	if has_map(0u) {
		color *= textureSample(color_map, color_sampler, map_uv(0u, in.uvs));
	}
	return color;
}

// The normal of the front face, with its map. Across and down are how the position changes from pixel to pixel.
fn bumped(in: Fragment, normal: vec3f, across: vec3f, down: vec3f) -> vec3f {
	let uv = map_uv(2u, in.uvs);
	let slope = (textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0) * vec3f(paint.normal_scale, paint.normal_scale, 1.0);
	let uv_across = dpdx(uv);
	let uv_down = dpdy(uv);
	var right = in.tangent.xyz;
	var hand = in.tangent.w;
	if dot(right, right) < 0.01 {
		let turn = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);
		right = unit_or_zero(across * uv_down.y - down * uv_across.y) * turn;
		hand = dot(cross(normal, right), across * uv_down.x - down * uv_across.x) * turn;
	}
	right = unit_or_zero(right - normal * dot(right, normal));
	return unit_or_zero(right * slope.x + cross(normal, right) * (sign(hand) * slope.y) + normal * max(slope.z, 1e-3));
}

// Takes derivatives, so call it outside any branch.
fn mesh_surface(in: Fragment, color: vec4f, front: bool) -> Surface {
	let side = select(-1.0, 1.0, front || is_lines);
	let across = dpdx(in.position);
	let down = dpdy(in.position);
	var normal = in.normal;
	if dot(normal, normal) == 0.0 {
		normal = cross(unit_or_zero(down), unit_or_zero(across)) * side;
	}
	normal = unit_or_zero(normal);
	var s = surface(in.position, normal * side, color.rgb);
	s.alpha = select(1.0, saturate(color.a), is_blended);
	s.metallic = in.metal_rough.x;
	s.roughness = in.metal_rough.y;
	s.emission = in.emission;
	s.outdoors = paint.outdoors;
	if has_map(1u) {
		let texel = textureSample(metal_rough_map, metal_rough_sampler, map_uv(1u, in.uvs));
		s.metallic *= texel.b;
		s.roughness *= texel.g;
	}
	if has_map(2u) {
		s.normal = bumped(in, normal, across, down) * side;
	}
	if has_map(3u) {
		s.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, map_uv(3u, in.uvs)).r, paint.occlusion);
	}
	if has_map(4u) {
		s.emission *= textureSample(emission_map, emission_sampler, map_uv(4u, in.uvs)).rgb;
	}
	return s;
}

fn mesh_color(in: Fragment, s: Surface) -> vec4f {
	if is_unlit || (is_lines && dot(in.normal, in.normal) == 0.0) {
		return vec4f(fogged(select(s.color + s.emission, s.color, is_unlit), s.position), 1.0) * s.alpha;
	}
	return shade(s);
}

@fragment
fn fragment_main(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
	return mesh_color(in, mesh_surface(in, base_color(in), front));
}

@fragment
fn fragment_masked(in: Fragment, @builtin(front_facing) front: bool) -> Cutout {
	let color = base_color(in);
	// An alpha that equals the cutoff is kept.
	let samples = covered_samples(color.a, paint.cutoff - 1e-4);
	let s = mesh_surface(in, color, front);
	if samples == 0u {
		discard;
	}
	return Cutout(mesh_color(in, s), samples);
}

@fragment
fn shadow_masked(in: Fragment) {
	if base_color(in).a < paint.cutoff - 1e-4 {
		discard;
	}
}
