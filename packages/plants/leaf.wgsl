// What every plant shares: the wind, and how light falls on a leaf. Leaves are lit at their corners, since they cover
// many layers of pixels.

// The clip position of what is not drawn.
const nowhere = vec4f(0.0, 0.0, -1.0, 1.0);

// How far the wind leans things over at a position, up to about 1. The waves repeat as scene.eye and scene.time do.
fn lean(position: vec3f, luck: f32) -> vec3f {
	let place = (position.xz + scene.eye.xz) * (6.2831853 / 4096.0);
	let time = scene.time * (6.2831853 / 3600.0);
	let gust = 0.55 + 0.3 * sin(dot(place, vec2f(150.0, 90.0)) - time * 620.0) + 0.2 * sin(dot(place, vec2f(-210.0, 420.0)) - time * 1150.0 + luck * 3.0);
	let wind = scene.wind * (gust / (length(scene.wind) + 5.0));
	return vec3f(wind.x, 0.0, wind.y);
}

fn flutter(luck: f32) -> f32 {
	let speed = length(scene.wind);
	return sin(scene.time * (6.2831853 * 0.9) + luck * 6.2831853) * speed / (speed + 5.0);
}

fn brightness(color: vec3f) -> f32 {
	return dot(color, vec3f(0.25, 0.65, 0.1));
}

fn withered(color: vec3f, wither: f32) -> vec3f {
	return mix(color, vec3f(1.6, 0.85, 0.3) * min(brightness(color), 0.2), saturate(wither * 4.0));
}

fn snowed(color: vec3f, up: f32, open: f32) -> vec3f {
	return mix(color, vec3f(0.82, 0.85, 0.9), saturate(scene.snow * 2.2 * saturate(up * 0.8 + 0.3) * open - 0.15));
}

// The light at a place in a crown, already dimmed by the fog.
struct Light {
	sun: vec3f,
	above: vec3f,
	below: vec3f,
	// Sunlight that has been through other leaves, and so reaches the shade.
	scattered: vec3f,
	fog: vec3f,
	// How nearly the sun is behind it.
	behind: f32,
}

fn scattered_sun() -> vec3f {
	return scene.sun_color * vec3f(0.085, 0.075, 0.025) * saturate(scene.to_sun.y * 2.0);
}

fn light_at(position: vec3f, sun: f32) -> Light {
	let fog = fog_amount(position);
	let clear = (1.0 - fog) * (1.0 - 0.2 * scene.wet);
	let view = to_eye(position);
	let lamps = lamp_light(surface(position, normalize(view + vec3f(0.0, 1.1, 0.0)), vec3f(1.0)), view);
	let behind = saturate(-dot(view, scene.to_sun));
	return Light(
		scene.sun_color * (sun * clear), (ambient_light(vec3f(0.0, 1.0, 0.0)) + lamps) * clear, (ambient_light(vec3f(0.0, -1.0, 0.0)) + lamps) * clear,
		scattered_sun() * clear, air_color(-view) * fog, behind * behind * behind,
	);
}

// What a leaf's colour is multiplied by. Light wraps round a crown, and what comes through leaves is warmer.
fn leaf_light(l: Light, facing: f32, up: f32, open: f32) -> vec3f {
	let direct = saturate(facing * 0.7 + 0.3) * (0.3 + 0.7 * open);
	let through = vec3f(1.1, 1.05, 0.45) * ((0.07 + 0.55 * l.behind) * open);
	return l.sun * (direct + through) + mix(l.below, l.above, up * 0.3 + 0.7) * (0.45 + 0.55 * open) + l.scattered * (0.5 + 0.5 * open);
}
