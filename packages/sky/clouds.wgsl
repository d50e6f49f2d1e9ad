@group(0) @binding(0) var<uniform> sky: Sky;
// The volume of billows for march, and what that has drawn for blend.
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var edges: sampler;
@group(0) @binding(3) var picture: texture_storage_2d<rgba16float, write>;

const side = 40.0;
const depth = 640.0;
const steps = 24;

// Rounded lumps from 0 to 1, which repeat at each whole unit.
fn billow(at: vec3f) -> f32 {
	let slice = min(fract(at.y) * side, side - 0.001);
	let row = floor(slice) * (side + 2.0) + 1.0 + fract(at.z) * side;
	let pair = textureSampleLevel(source, edges, vec2f(at.x, row / (side * (side + 2.0))), 0.0);
	return mix(pair.r, pair.g, fract(slice));
}

// The same as in render3d's air.wgsl, where it gives these clouds' shadows.
fn cloud_field(place: vec2f, cover: f32) -> f32 {
	let p = place * (6.28318531 / 4096.0);
	let bend = 1.1 * sin(p.x * vec2f(1.0, 3.0) + p.y * vec2f(3.0, -2.0));
	let waves = sin(p.x * vec4f(2.0, -1.0, 3.0, 5.0) + p.y * vec4f(1.0, 2.0, -3.0, 6.0) + bend.xyxy + vec4f(0.0, 2.0, 4.0, 1.0));
	let more = cover - 0.5;
	return dot(waves, vec4f(0.32, 0.32, 0.23, 0.13)) + more * (1.0 + 4.8 * more * more);
}

// How far inside a cloud's smooth outline a point is. Its Y is in metres above the base.
fn outline(at: vec3f, cover: f32) -> f32 {
	let height = at.y / depth;
	return min(cloud_field(at.xz, cover), 0.65) - height * (0.55 + 0.4 * height) + 0.13 - 0.7 * saturate(1.0 - height * 8.0);
}

fn lumps(at: vec3f) -> f32 {
	return 0.5 * (billow(at * (3.0 / 4096.0) - vec3f(0.0, sky.churn, 0.0)) - 0.5);
}

// The distance to a layer of the sky, which curves down to the horizon as on a small planet.
fn reach(height: f32, rise: f32) -> f32 {
	return 2.0 * height / (rise + sqrt(rise * rise + height / 90000.0));
}

// Premultiplied colour and opacity.
fn cumulus(direction: vec3f, jitter: f32) -> vec4f {
	let near = reach(sky.base, direction.y);
	let stride = (reach(sky.base + depth, direction.y) - near) / f32(steps);
	// The pattern would be seen to repeat, so the cover varies beyond where shadows can be seen.
	let far_off = (billow(vec3f(sky.place + direction.xz * near, 0.0).xzy / 32768.0) - 0.68) * smoothstep(1500.0, 6000.0, near);
	let cover = saturate(sky.cover + far_off * 2.0 * sky.cover * (1.0 - sky.cover));

	let toward = saturate(dot(direction, sky.to_light));
	let lining = 0.5 + 0.15 * pow(toward, 4.0) + 1.1 * pow(toward, 50.0);
	var sum = vec4f(0.0);
	for (var i = 0; i < steps && sum.a < 0.985; i++) {
		let along = f32(i) + jitter;
		let level = sky.place + direction.xz * (near + along * stride);
		let at = vec3f(level.x, along * (depth / f32(steps)), level.y);
		var inside = outline(at, cover);
		if inside < -0.3 {
			continue;
		}
		let lump = lumps(at);
		inside += lump;
		if inside < -0.12 {
			continue;
		}
		inside += 0.3 * (billow(at * (7.0 / 2048.0) + vec3f(0.0, 2.0 * sky.churn, 0.0)) - 0.6);
		if inside <= 0.0 {
			continue;
		}
		let close = at + sky.to_light * 70.0;
		let beyond = at + sky.to_light * 280.0;
		let shadow = 4.5 * max(outline(close, cover) + lumps(close) + 0.06, 0.0) + 3.5 * max(outline(beyond, cover) + 0.12, 0.0) + 2.0 * inside;
		// Light that has been scattered many times gets much deeper.
		let sunlit = 0.85 * exp(-1.2 * shadow) * lining + 0.15 * exp(-0.3 * shadow);
		// A closed layer has no edges to catch the light, and is darker where it is thick.
		let thin = 1.0 - sky.overcast * (1.1 * lump + 0.35 * cloud_field(at.xz, 0.5));
		let ambient = mix(sky.below, sky.above, saturate(at.y / depth * 1.7 + 0.1 - 1.2 * inside)) * thin;
		let opacity = (1.0 - exp(-min(inside * 0.11, 0.03) * min(stride, 70.0))) * (1.0 - sum.a);
		sum += vec4f(ambient + sky.direct * sunlit, 1.0) * opacity;
	}
	return sum / max(sum.a, 0.985) * min(sum.a / 0.985, 1.0) * exp(-max(near - 2500.0, 0.0) / 8000.0);
}

fn cirrus(direction: vec3f) -> vec4f {
	let level = (sky.place + direction.xz * reach(7000.0, direction.y)) / 65536.0;
	let banks = billow(vec3f(level.x, 0.3, 2.0 * level.y));
	let along = vec3f(2.0 * level.x + level.y, 0.6, 7.0 * level.y - 3.0 * level.x + 0.35 * banks);
	let strands = 0.55 * billow(along) + 0.3 * billow(along * vec3f(2.0, 1.0, 3.0)) + 0.15 * billow(along * vec3f(9.0, 2.0, 6.0));
	let opacity = 0.5 * sky.wisps * smoothstep(0.3, 0.85, banks) * smoothstep(0.25, 0.85, strands);
	let toward = dot(direction, sky.to_light) * 0.5 + 0.5;
	return vec4f(0.6 * sky.above + sky.cirrus * (0.4 + 0.9 * toward * toward * toward), 1.0) * opacity;
}

fn galaxy(direction: vec3f) -> vec3f {
	let fixed = direction * sky.to_fixed_sky;
	let off = dot(fixed, vec3f(0.78, 0.35, 0.52));
	let dust = 0.6 * billow(fixed * 1.1) + 0.4 * billow(fixed * 3.7);
	let rift = 1.0 - 0.7 * exp(-500.0 * (off + 0.15 * dust - 0.07) * (off + 0.15 * dust - 0.07));
	return vec3f(0.05, 0.052, 0.07) * sky.starlight * exp(-40.0 * off * off) * rift * (0.15 + dust * dust);
}

@compute @workgroup_size(8, 8)
fn march(@builtin(global_invocation_id) id: vec3u) {
	let size = textureDimensions(picture);
	if any(id.xy >= size) {
		return;
	}
	// Half a texel early, since blend takes the mean of this one and the next.
	let at = vec2f(id.xy) / vec2f(size) * 2.0 - 1.0;
	let direction = normalize(sky.forward + sky.right * at.x - sky.up * at.y);
	var color = vec4f(0.0);
	if direction.y > 0.0 {
		// Lavapipe compiles a shader again in every frame if much of it hangs on a test of uniforms alone.
		if direction.y * sky.cover > 0.0 {
			// Each of four neighbours takes its steps at other heights.
			color = cumulus(direction, (f32(((id.x ^ id.y) & 1u) * 2u + (id.y & 1u)) + 0.5) / 4.0);
		}
		if (1.0 - color.a) * sky.wisps > 0.0 {
			color += cirrus(direction) * (1.0 - color.a);
		}
		if (1.0 - color.a) * sky.starlight > 0.0 {
			color += vec4f(galaxy(direction) * (1.0 - color.a), 0.0);
		}
		color *= smoothstep(0.0, 0.09, direction.y) * exp(-0.6 * max(sky.veil - 0.2, 0.0) / (direction.y + 0.05));
	}
	textureStore(picture, id.xy, color);
}

@compute @workgroup_size(8, 8)
fn blend(@builtin(global_invocation_id) id: vec3u) {
	let size = textureDimensions(picture);
	if all(id.xy < size) {
		textureStore(picture, id.xy, textureSampleLevel(source, edges, vec2f(min(id.xy + 1u, size - 1u)) / vec2f(size), 0.0));
	}
}
