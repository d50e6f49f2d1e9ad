struct Sky {
	// From the middle of the view to its edges, a metre ahead.
	right: vec3f,
	cover: f32,
	up: vec3f,
	// Metres from the eye up to the clouds.
	base: f32,
	forward: vec3f,
	// The optical depth of the fog, straight up.
	veil: f32,
	to_light: vec3f,
	// Runs from 0 to 1 as clouds change their shapes.
	churn: f32,
	// The light of the sun or the moon on the clouds, and then on the high ones.
	direct: vec3f,
	overcast: f32,
	cirrus: vec3f,
	// How much there is of those.
	wisps: f32,
	// The sky's light on the clouds' tops, and then on their undersides.
	above: vec3f,
	starlight: f32,
	below: vec3f,
	// An angle that turns with time.
	twinkle: f32,
	sun: vec3f,
	// The angle across a pixel.
	pixel: f32,
	sunlight: vec3f,
	moonlight: f32,
	moon: vec3f,
	// The eye's place under the clouds.
	place: vec2f,
	// Where the moon's light comes from: its side, and its front.
	moon_lit_by: vec2f,
	// Multiply a direction by it, from the right, to have that among the stars.
	to_fixed_sky: mat3x3f,
}
