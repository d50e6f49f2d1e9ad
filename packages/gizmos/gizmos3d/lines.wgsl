// Each line is a quad around its two ends on the screen, and a pixel is coloured by its distance from the line.
// The ends have been cut to the view already, so both are in front of the eye. Lengths are in pixels.

const ON_TOP = 1u;
// A piece of a curve has no round ends, which would show as beads where they overlap.
const JOINED = 2u;

struct Line {
	@location(0) a_width: vec4f,
	@location(1) b_flags: vec4f,
	@location(2) color: vec4f,
}

struct Stroke {
	@builtin(position) position: vec4f,
	// Along and across the line, from its middle.
	@location(0) offset: vec2f,
	// Half its length and half its width.
	@location(1) @interpolate(flat) reach: vec2f,
	@location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, piece: Line) -> Stroke {
	let flags = u32(piece.b_flags.w);
	let clip_a = to_clip(piece.a_width.xyz);
	let clip_b = to_clip(piece.b_flags.xyz);
	let a = clip_a.xy / clip_a.w * scene.size * 0.5;
	let b = clip_b.xy / clip_b.w * scene.size * 0.5;
	let reach = vec2f(distance(a, b), piece.a_width.w) * 0.5;
	let along = select(vec2f(1.0, 0.0), (b - a) / (2.0 * max(reach.x, 1e-6)), reach.x > 1e-4);
	let margin = reach.y + 1.0;

	let corner = vec2<bool>((vertex & 1u) != 0u, vertex > 1u);
	let extent = vec2f(reach.x + select(margin, 0.0, (flags & JOINED) != 0u), margin);
	let offset = select(-extent, extent, corner);
	let pixel = (a + b) * 0.5 + along * offset.x + vec2f(-along.y, along.x) * offset.y;
	var depth = min(select(clip_a.z / clip_a.w, clip_b.z / clip_b.w, corner.x), 1.0);
	if (flags & ON_TOP) != 0u {
		depth = 1.0;
	}
	let alpha = saturate(piece.color.a);
	return Stroke(vec4f(pixel * 2.0 / scene.size, depth, 1.0), offset, reach, vec4f(max(piece.color.rgb, vec3f(0.0)) * alpha, alpha));
}

@fragment
fn fragment_main(stroke: Stroke) -> @location(0) vec4f {
	let edge = length(vec2f(max(abs(stroke.offset.x) - stroke.reach.x, 0.0), stroke.offset.y));
	// How much of a pixel's width lies within the line.
	return stroke.color * saturate(min(edge + 0.5, stroke.reach.y) - max(edge - 0.5, -stroke.reach.y));
}
