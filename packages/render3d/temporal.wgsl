// Mixes each pixel with what was at the same place of the world in the frames before.
@group(1) @binding(0) var history: texture_2d<f32>;
@group(1) @binding(1) var next_history: texture_storage_2d<rgba16float, write>;

// Colours are mixed as brightness and two differences, squeezed as a tone map would, so that a glint does not outweigh
// the other frames.
fn squeezed(c: vec4f) -> vec4f {
	let rgb = max(c.rgb, vec3f(0.0));
	let luma = dot(rgb, vec3f(0.25, 0.5, 0.25));
	return vec4f(vec3f(luma, 0.5 * (rgb.r - rgb.b), rgb.g - luma) / (1.0 + luma), c.a);
}

fn unsqueezed(s: vec4f) -> vec4f {
	let c = s.xyz / (1.0 - min(s.x, 0.995));
	return vec4f(max(vec3f(c.x - c.z + c.y, c.x + c.z, c.x - c.z - c.y), vec3f(0.0)), saturate(s.a));
}

// A Catmull-Rom filter without its four corners. A linear one would blur the picture anew in each frame.
fn remembered(at: vec2f) -> vec4f {
	let center = floor(at - 0.5) + 0.5;
	let t = at - center;
	let before = t * (t * (1.0 - 0.5 * t) - 0.5);
	let after = t * t * (0.5 * t - 0.5);
	let middle = 1.0 - before - after;
	let between = center + t * (0.5 + t * (2.0 - 1.5 * t)) / middle;
	var taps = array<vec3f, 5>(
		vec3f(between, middle.x * middle.y),
		vec3f(center.x - 1.0, between.y, before.x * middle.y), vec3f(center.x + 2.0, between.y, after.x * middle.y),
		vec3f(between.x, center.y - 1.0, middle.x * before.y), vec3f(between.x, center.y + 2.0, middle.x * after.y),
	);
	var sum = vec4f(0.0);
	var weight = 0.0;
	for (var i = 0; i < 5; i++) {
		sum += textureSampleLevel(history, view_clouds_sampler, taps[i].xy / scene.size, 0.0) * taps[i].z;
		weight += taps[i].z;
	}
	return sum / weight;
}

fn filter_pixel(p: Pixel) -> vec4f {
	let now = squeezed(finished(p));
	var low = now;
	var high = now;
	// An edge moves with the nearest thing at it.
	var nearest = p;
	for (var i = 0; i < 9; i++) {
		let other = pixel_at(vec2i(p.at) + vec2i(i % 3 - 1, i / 3 - 1));
		let color = squeezed(finished(other));
		low = min(low, color);
		high = max(high, color);
		if dot(other.position - nearest.position, scene.forward) < 0.0 {
			nearest = other;
		}
	}
	let clip = vec4f(nearest.position + scene.moved, 1.0) * scene.last_clip;
	let then = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * scene.size + p.at - (nearest.at - scene.jitter);
	var mixed = now;
	if scene.freshness < 1.0 && clip.w > 0.0 && all(then > vec2f(0.0)) && all(then < scene.size) {
		// What is unlike anything near it now was of something else, which has moved or been uncovered.
		mixed = mix(clamp(remembered(then), low, high), now, scene.freshness);
	}
	textureStore(next_history, vec2i(p.at), mixed);
	return unsqueezed(mixed);
}
