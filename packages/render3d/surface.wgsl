// A point of a metallic-roughness surface.
struct Surface {
	position: vec3f,
	// A unit vector, on the side that is seen.
	normal: vec3f,
	// Linear, and not premultiplied.
	color: vec3f,
	alpha: f32,
	metallic: f32,
	roughness: f32,
	// The part of the sky's light that reaches it.
	occlusion: f32,
	emission: vec3f,
	// The part of the light on its back that comes through, as in a leaf.
	translucency: f32,
	// From 0 to 1: how far it takes the rain and the snow.
	outdoors: f32,
	// The normal of its triangle or its mesh, without bumps, for shadows.
	plain_normal: vec3f,
}

// An opaque, matte surface that takes no weather.
fn surface(position: vec3f, normal: vec3f, color: vec3f) -> Surface {
	return Surface(position, normal, color, 1.0, 0.0, 1.0, 1.0, vec3f(0.0), 0.0, 0.0, normal);
}

fn fifth_power(x: f32) -> f32 {
	return x * x * x * x * x;
}

// The part of a light's colour that goes towards the eye: Lambert's diffuse term, and GGX with Smith's masking and
// Schlick's Fresnel term. Both are multiplied by pi, so that white matte in a light of 1 is white.
fn reflected(s: Surface, view: vec3f, to_light: vec3f) -> vec3f {
	let facing = dot(s.normal, to_light);
	let lit = saturate(facing);
	let seen = max(dot(s.normal, view), 1e-3);
	let between = (view + to_light) * inverseSqrt(max(dot(view + to_light, view + to_light), 1e-8));
	let aligned = saturate(dot(s.normal, between));
	let a = max(s.roughness * s.roughness, 0.002);
	let peak = a / max(aligned * aligned * (a * a - 1.0) + 1.0, 1e-6);
	let visible = 0.5 / (lit * mix(seen, 1.0, a) + seen * mix(lit, 1.0, a));
	let head_on = mix(vec3f(0.04), s.color, s.metallic);
	let fresnel = head_on + (1.0 - head_on) * fifth_power(1.0 - saturate(dot(view, between)));
	let diffuse = s.color * (1.0 - s.metallic);
	let behind = saturate(-dot(view, to_light));
	let through = s.translucency * (0.5 * saturate(0.3 - facing) + 0.7 * fifth_power(behind));
	return (diffuse * (1.0 - fresnel) + fresnel * (peak * peak * visible)) * lit + diffuse * through;
}

fn sky_light(s: Surface, view: vec3f) -> vec3f {
	let mirrored = reflect(-view, s.normal);
	let glossy = mix(sky_color(mirrored) * scene.ambient, ambient_light(mirrored), saturate(s.roughness * 1.3));
	let head_on = mix(vec3f(0.04), s.color, s.metallic);
	let smoothness = 1.0 - s.roughness;
	let fresnel = head_on + (max(vec3f(smoothness * smoothness), head_on) - head_on) * fifth_power(1.0 - saturate(dot(s.normal, view)));
	return (ambient_light(s.normal) * s.color * (1.0 - s.metallic) * (1.0 - fresnel) + glossy * fresnel) * s.occlusion;
}

fn weathered(dry: Surface) -> Surface {
	var s = dry;
	let wet = scene.wet * s.outdoors;
	s.color *= 1.0 - 0.35 * wet * (1.0 - s.metallic);
	s.roughness = mix(s.roughness, min(s.roughness, 0.4), wet);
	if holds_at(scene.snow * s.outdoors > 0.0, s.position) {
		// Snow lies first on what is level, and in patches.
		let patches = land_noise(s.position.xz + scene.eye.xz, 2.0);
		let snow = smoothstep(0.0, 0.15, scene.snow * s.outdoors * 1.2 * saturate(s.normal.y * 1.6 - 0.5) - 0.05 - 0.6 * patches);
		s.color = mix(s.color, vec3f(0.85, 0.88, 0.92), snow);
		s.roughness = mix(s.roughness, 0.8, snow);
		s.metallic *= 1.0 - snow;
		s.translucency *= 1.0 - snow;
	}
	return s;
}

// The premultiplied colour that reaches the eye from a surface, in all the view's light and through its fog.
fn shade(dry: Surface) -> vec4f {
	let s = weathered(dry);
	let view = to_eye(s.position);
	var color = s.emission + sky_light(s, view) + lamp_light(s, view);
	if s.translucency > 0.0 || dot(s.normal, scene.to_sun) > 0.0 {
		let lit_side = select(s.plain_normal, -s.plain_normal, s.translucency > 0.0 && dot(s.plain_normal, scene.to_sun) < 0.0);
		color += scene.sun_color * sunlight(s.position, lit_side) * reflected(s, view, scene.to_sun);
	}
	// A brighter glint would outweigh the other samples of its pixel, and sparkle in the bloom.
	return vec4f(fogged(clamp(color, vec3f(0.0), vec3f(64.0)), s.position), 1.0) * s.alpha;
}
