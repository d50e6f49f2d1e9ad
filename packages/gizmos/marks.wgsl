// Each mark is a quad around its shape, and a pixel is coloured by its distance from that shape's edge.
// All lengths here are in pixels, from the middle of the picture, with Y up.

const ARROW = 1u;
const BOX = 2u;
const WEDGE = 3u;

struct Mark {
    @location(0) ab: vec4f,
    @location(1) c_radius_width: vec4f,
    @location(2) color: vec4f,
    @location(3) fill: vec4f,
    @location(4) form: u32,
}

struct Shape {
    @builtin(position) position: vec4f,
    // The centre and the X axis; for a wedge, the ends of its side.
    @location(0) @interpolate(flat) place: vec4f,
    // Half the size (for a wedge, its apex), the radius (for an arrow, the head's length) and the line's width.
    @location(1) @interpolate(flat) size: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) fill: vec4f,
    @location(4) @interpolate(flat) form: u32,
}

fn to_pixels(point: vec2f) -> vec2f {
    return to_clip(point).xy * view.size * 0.5;
}

fn perp(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}

fn direction(v: vec2f) -> vec2f {
    let longest = max(abs(v.x), abs(v.y));
    if longest < 1e-20 {
        return vec2f(1.0, 0.0);
    }
    return normalize(v / longest);
}

fn premultiplied(color: vec4f) -> vec4f {
    let alpha = saturate(color.a);
    return vec4f(max(color.rgb, vec3f(0.0)) * alpha, alpha);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, mark: Mark) -> Shape {
    let a = to_pixels(mark.ab.xy);
    let b = to_pixels(mark.ab.zw);
    let width = mark.c_radius_width.w;
    var radius = mark.c_radius_width.z * view.pixels_per_unit;
    var center = (a + b) * 0.5;
    var axis = direction(b - a);
    var extent = vec2f(dot(b - a, axis) * 0.5, 0.0);
    if mark.form == BOX {
        center = a;
        axis = direction(vec2f(dot(view.clip_x, mark.ab.zw), dot(view.clip_y, mark.ab.zw)) * view.size);
        extent = mark.c_radius_width.xy * view.pixels_per_unit;
    } else if mark.form == ARROW {
        radius = min(6.0 + 2.0 * width, extent.x);
    }

    var out = Shape(vec4f(0.0), vec4f(center, axis), vec4f(extent, radius, width), premultiplied(mark.color), premultiplied(mark.fill), mark.form);
    var high = extent + radius + width * 0.5 + 1.0;
    var low = -high;
    if mark.form == WEDGE {
        let apex = to_pixels(mark.c_radius_width.xy);
        let local = vec2f(dot(apex - center, axis), dot(apex - center, perp(axis)));
        high = max(extent, local) + 1.0;
        low = min(-extent, local) - 1.0;
        out.place = vec4f(a, b);
        out.size = vec4f(apex, 0.0, 0.0);
    }
    let corner = select(low, high, vec2<bool>((vertex & 1u) != 0u, vertex > 1u));
    out.position = vec4f((center + axis * corner.x + perp(axis) * corner.y) * 2.0 / view.size, 0.0, 1.0);
    return out;
}

fn from_segment(point: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = b - a;
    return length(point - a - along * saturate(dot(point - a, along) / max(dot(along, along), 1e-12)));
}

// Neighbouring wedges make the same test of the spoke between them, so exactly one of them takes each pixel.
fn wedge_coverage(point: vec2f, a: vec2f, b: vec2f, apex: vec2f) -> f32 {
    let turn = sign(dot(perp(a - apex), b - apex));
    // The nudge keeps pixels off the apex and the spokes of a polygon with round coordinates.
    let across = perp(point + vec2f(0.0013, 0.0007) - apex) * -turn;
    if turn == 0.0 || dot(across, a - apex) < 0.0 || dot(across, b - apex) >= 0.0 {
        return 0.0;
    }
    return saturate(0.5 + turn * dot(perp(direction(b - a)), point - a));
}

@fragment
fn fragment_main(shape: Shape) -> @location(0) vec4f {
    let point = (shape.position.xy - view.size * 0.5) * vec2f(1.0, -1.0);
    if shape.form == WEDGE {
        return shape.fill * wedge_coverage(point, shape.place.xy, shape.place.zw, shape.size.xy);
    }
    let offset = point - shape.place.xy;
    let local = vec2f(dot(offset, shape.place.zw), abs(dot(offset, perp(shape.place.zw))));
    let beyond = abs(local) - shape.size.xy;
    var edge = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
    if shape.form == ARROW {
        let tip = vec2f(shape.size.x, 0.0);
        edge = min(edge, from_segment(local, tip, tip + vec2f(-1.0, 0.5) * shape.size.z));
    } else {
        edge -= shape.size.z;
    }
    // How much of a pixel's width lies within the line.
    let reach = shape.size.w * 0.5;
    let line = shape.color * saturate(min(edge + 0.5, reach) - max(edge - 0.5, -reach));
    return line + shape.fill * saturate(0.5 - edge) * (1.0 - line.a);
}
