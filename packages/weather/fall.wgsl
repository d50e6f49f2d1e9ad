struct Fall {
	// Metres that the wind has carried the drops, wrapped at 64.
	drift: vec2f,
	wind: vec2f,
	// Seconds, wrapped at 1,024.
	time: f32,
	rain: f32,
	snow: f32,
}

@group(1) @binding(0) var<uniform> fall: Fall;

// The numbers of raindrops come first, and then as many of snowflakes.
const drops = 18000u;

struct Drop {
	@builtin(position) clip: vec4f,
	// It is seen inside the circle of radius 1.
	@location(0) across: vec2f,
	@location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> Drop {
	let number = vertex / 3u;
	let snowy = number >= drops;
	let home = vec3f(air_hash(vec2u(number, 1u)), air_hash(vec2u(number, 2u)), air_hash(vec2u(number, 3u)));
	let own = fract(home.x * 251.0 + home.z * 509.0);

	// Drops fill all space, in patterns that repeat after 8, 16, and 32 or 64 m. The copy in a box ahead of the eye is drawn.
	let width = select(vec3f(8.0, 16.0, 64.0), vec3f(8.0, 16.0, 32.0), snowy)[number % 3u];
	// In sixteenths, so that no drop jumps when the time wraps.
	let speed = floor(select(120.0 + 40.0 * own, 14.0 + 10.0 * own, snowy)) / 16.0;
	var moved = vec3f(fall.drift.x, -speed * fall.time, fall.drift.y);
	if snowy {
		let flutter = 0.14 * sin(fall.time * (6.28318531 / 1024.0) * floor(vec2f(170.0, 230.0) + 200.0 * home.zx) + 40.0 * home.y);
		moved += vec3f(flutter.x, 0.0, flutter.y);
	}
	let middle = scene.forward * (0.4 * width);
	let inside = fract(home + fract(moved / width) - fract(scene.eye / width) - middle / width + 0.5) - 0.5;
	let position = middle + inside * width;
	let ahead = dot(position, scene.forward);

	let last = f32(number % drops) / f32(drops);
	let edge = max(abs(inside.x), max(abs(inside.y), abs(inside.z)));
	var alpha = saturate(20.0 * (select(fall.rain, fall.snow, snowy) - last)) * saturate(10.0 * (0.5 - edge)) * saturate(2.0 * ahead - 0.8);
	if alpha <= 0.0 {
		return Drop();
	}

	// What is thinner than a pixel is drawn wider and fainter. A far drop stands for several.
	let pixel = select(ahead, 1.0, scene.orthographic > 0.0) / scene.focal;
	let radius = select(0.0012, 0.006 + 0.007 * own, snowy) * sqrt(width / 8.0);
	let wide = max(radius, pixel);
	var along = scene.up * wide;
	var side = scene.right * wide;
	if snowy {
		alpha *= 0.9 * radius / wide;
	} else {
		// A streak is the way that it falls in a blink.
		along = vec3f(-fall.wind.x, speed, -fall.wind.y) * (0.014 * sqrt(width / 8.0));
		let square = cross(along, to_eye(position));
		side = square * (wide * inverseSqrt(max(dot(square, square), 1e-12)));
		alpha *= (0.2 + 0.3 * own) * sqrt(radius / wide);
	}
	let corner = vertex % 3u;
	let across = vec2f(vec3f(-1.732, 1.732, 0.0)[corner], vec3f(-1.0, -1.0, 2.0)[corner]);
	let light = mix(scene.horizon, scene.zenith, 0.4) * min(scene.ambient, 3.0) + scene.sun_color * 0.1;
	return Drop(to_clip(position + side * across.x + along * across.y), across, vec4f(light * select(1.1, 1.3, snowy), 1.0) * alpha);
}

@fragment
fn fragment_main(in: Drop) -> @location(0) vec4f {
	return in.color * saturate(1.4 - 1.4 * dot(in.across, in.across));
}
