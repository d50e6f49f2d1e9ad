// The scales at which patterns are laid, in tiles to 4,096 m.
const broad = vec2f(17.0, 9.0);
const middling = vec2f(139.0, -101.0);
const fine = vec2f(1201.0, 1523.0);
const pebbles = vec2f(601.0, -383.0);
const crags = vec2f(13.0, 6.0);
const stones = vec2f(131.0, -57.0);

// Rock on one plane: its slope there, and its shade.
fn rock_face(p: Plane) -> vec3f {
	let folds = pattern(grain, p, vec2f(7.0, 3.0), vec2f(0.0));
	let large = pattern(cells, p, crags, folds.xy * 0.09);
	let small = pattern(cells, p, stones, large.xy * 0.2);
	let rough = pattern(grain, p, stones * 3.0, vec2f(0.0));
	var slope = unturned(large.xy * 0.6 + folds.xy * 0.5, crags) + unturned(small.xy * 0.5 + rough.xy * 0.6, stones);
	var tone = (1.0 + 0.9 * folds.z + 0.3 * large.z + 0.25 * small.z + 0.7 * rough.z) * (0.6 + 0.4 * saturate((small.w + 0.5) * 9.0));
	let nearness = saturate(1.5 - (length(p.right) + length(p.down)) * 6.0);
	if nearness > 0.0 {
		let chips = pattern(cells, p, pebbles, rough.xy * 0.05);
		let grit = pattern(grain, p, fine, vec2f(0.0));
		slope += (unturned(chips.xy, pebbles) * 0.7 + unturned(grit.xy, fine) * 0.9) * nearness;
		tone *= 1.0 + (0.3 * chips.z + 1.1 * grit.z - saturate(0.45 - (chips.w + 0.5) * 7.0) * saturate(0.5 + rough.z * 4.0)) * nearness;
	}
	return vec3f(slope, tone);
}

// A picture from above would be stretched on a cliff, so rock is seen from the sides. The result is a bump and a shade.
fn rock_at(normal: vec3f, position: vec3f, right: vec3f, down: vec3f) -> vec4f {
	let eastward = smoothstep(0.35, 0.65, abs(normal.x) / max(abs(normal.x) + abs(normal.z), 1e-4));
	var rock = vec4f(0.0);
	if eastward > 0.0 {
		let face = rock_face(Plane(position.zy, scene.eye.zy, right.zy, down.zy));
		rock += vec4f(0.0, face.y, face.x, face.z) * eastward;
	}
	if eastward < 1.0 {
		let face = rock_face(Plane(position.xy, scene.eye.xy, right.xy, down.xy));
		rock += vec4f(face.x, face.y, 0.0, face.z) * (1.0 - eastward);
	}
	return rock;
}

// The net of light that ripples cast on the bottom. The speeds come round in the hour after which scene.time does.
fn caustics(p: Plane) -> f32 {
	let a = pattern(cells, p, vec2f(511.0, 270.0), scene.time * vec2f(0.02, 0.005)).w;
	let b = pattern(cells, p, vec2f(-330.0, 597.0), scene.time * vec2f(0.015, -0.01)).w;
	let net = 1.0 - saturate((a + b + 1.0) * 1.6);
	return net * net;
}

fn ground_surface(spot: Spot, position: vec3f, right: vec3f, down: vec3f) -> Surface {
	let soil = soil_at(spot);
	let height = height_at(spot);
	// A slanting view would otherwise blur the ground along its short axis as much as along its long one.
	let level = Plane(position.xz, scene.eye.xz, right.xz * 0.7, down.xz * 0.45);
	let far = pattern(grain, level, broad, vec2f(0.0));
	let mid = pattern(grain, level, middling, vec2f(0.0));
	let near = pattern(grain, level, fine, mid.xy * 0.15);
	let cover = covers(soil, height, far.z * 0.55 + mid.z * 0.6 + near.z * 0.3);
	let lumps = unturned(far.xy, broad) * 0.08 + unturned(mid.xy, middling) * 0.25;
	let grit = unturned(near.xy, fine);

	// Turf: drier on the whole in some places, in clumps, with earth between its blades where it is thin.
	var color = soil.color * (1.0 + (far.z * 0.9 + mid.z * 0.6) * vec3f(1.0, 0.55, 0.3));
	color *= 1.0 + near.w * vec3f(1.5, 1.3, 1.0) + near.z * 0.6 + mid.w * 0.45;
	let thin = saturate(1.0 - soil.normal.y) * 1.3 - mid.z - near.w * 0.5 - near.z * 0.3;
	color = mix(color, vec3f(0.115, 0.082, 0.048) * (1.0 + near.z * 1.5), 0.75 * smoothstep(0.3, 0.55, thin));
	var slope = lumps + grit * 0.55;
	var roughness = 1.0;

	if cover.x > 0.0 {
		let damp = select(0.0, 1.0 - smoothstep(0.1, 0.4, height + mid.z * 0.25), land.flooded != 0u);
		color = mix(color, shore_tint(height) * (1.0 + near.z * 0.16 + mid.z * 0.2 + near.w * 0.2) * (1.0 - 0.35 * damp), cover.x);
		slope = mix(slope, lumps * 0.6 + (grit * 0.3 + unturned(near.ww, fine) * 0.15) * (1.0 - 0.7 * damp), cover.x);
		roughness -= 0.5 * damp * cover.x * saturate(height * 10.0 + 1.0);
	}
	color = mix(color, snow_tint, cover.y);
	slope = mix(slope, lumps + grit * 0.12, cover.y);
	var bump = vec3f(slope.x, 0.0, slope.y);
	if cover.z > 0.0 {
		let rock = rock_at(soil.normal, position, right, down);
		let strata = pattern(grain, Plane(vec2f(0.0, position.y), vec2f(0.0, scene.eye.y), vec2f(0.0, right.y), vec2f(0.0, down.y)), vec2f(11.0, 0.0), far.xy * 0.02).z;
		color = mix(color, rock_tint * rock.w * (1.0 + strata * vec3f(0.9, 0.65, 0.4)), cover.z);
		bump = mix(bump, rock.xyz, cover.z);
		roughness = mix(roughness, 1.0, cover.z);
	}
	let dry = select(1.0, saturate(1.0 + height * 10.0), land.flooded != 0u);
	color *= 1.0 - 0.3 * scene.wet * dry * (1.0 - cover.y);
	roughness = min(roughness, 1.0 - scene.wet * dry * (0.2 + 0.35 * max(cover.x, cover.z)));
	if scene.snow * (soil.normal.y - 0.45) > 0.0 {
		// New snow lies first on what is level, in drifts, and between the blades of grass.
		let depth = scene.snow * 1.5 * saturate(soil.normal.y * 2.2 - 1.0) - 0.45 + far.z * 0.5 + mid.z * 0.6 - near.w * 0.55;
		let snow = smoothstep(-0.1, 0.2, depth) * saturate(scene.snow * 10.0) * select(1.0, saturate(height * 6.0), land.flooded != 0u);
		color = mix(color, snow_tint, snow);
		bump *= 1.0 - 0.7 * snow;
		roughness = mix(roughness, 1.0, snow);
	}

	var s = surface(position, normalize(soil.normal - bump + soil.normal * dot(bump, soil.normal)), color);
	s.plain_normal = soil.normal;
	s.roughness = roughness;
	if land.flooded != 0u && height < 0.0 {
		// Water takes red first, on the light's way down and back.
		s.color *= exp(height * vec3f(0.9, 0.16, 0.1));
		if height > -8.0 {
			s.color *= 1.0 + 1.2 * caustics(level) * saturate(-height * 2.0) * (1.0 + height / 8.0) * saturate(dot(scene.sun_color, vec3f(0.2)) * scene.to_sun.y * 2.0);
		}
	}
	return s;
}

// The ground covers much of the picture and is matte unless it is wet, so it does without most of what shade does.
fn ground_light(s: Surface) -> vec3f {
	let facing = dot(s.normal, scene.to_sun);
	var sun = vec3f(0.0);
	if facing > 0.0 {
		sun = scene.sun_color * sunlight(s.position, s.plain_normal);
	}
	var color = s.color * (ambient_light(s.normal) + sun * facing);
	if s.roughness < 0.9 || scene.lights != 0u {
		let view = to_eye(s.position);
		let gloss = saturate((0.9 - s.roughness) * 2.0);
		let sheen = air_color(reflect(-view, s.normal)) * (0.02 + 0.2 * fifth_power(1.0 - saturate(dot(s.normal, view))));
		color += lamp_light(s, view) + gloss * (sheen + sun * min(reflected(s, view, scene.to_sun) - s.color * facing, vec3f(1.0)));
	}
	return color;
}
