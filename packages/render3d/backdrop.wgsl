@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
	return behind_all(vertex);
}

@fragment
fn fragment_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
	return vec4f(air_color(seen_at(pixel.xy)), 1.0);
}
