// Puts what raster.wgsl has drawn into the view, with its depth.
@group(1) @binding(0) var<storage, read> shaded: array<vec2u>;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
	return behind_all(vertex);
}

struct Merged {
	@location(0) color: vec4f,
	@builtin(frag_depth) depth: f32,
}

@fragment
fn fragment_main(@builtin(position) pixel: vec4f) -> Merged {
	let stored = shaded[u32(pixel.y) * u32(scene.size.x) + u32(pixel.x)];
	if stored.x == 0u {
		discard;
	}
	let color = unpack4x8unorm(stored.y);
	return Merged(vec4f(color.rgb * exp2(color.a * (255.0 / 8.0) - 20.0), 1.0), bitcast<f32>(stored.x));
}
