// Every shape is some words of one buffer. The first three are its header:
//   0: its colour, with straight alpha
//   1: its region of the image: left, top, width, height
//   2: where its stops start, counted from the header; their number; whether it has an image; whether that is sampled nearest
// A mesh goes on with whether its image repeats, then two words for each vertex: its position and uv; its colour, premultiplied.

// An element is six vertices: two triangles of a mesh, or else a box.
struct ShapeElement {
    kind: u32,
    shape: u32,
    // A mesh's indices; or a ribbon's segment, and how many before and after it are its rivals.
    numbers: array<u32, 6>,
}

const SHAPE_MESH = 1u;
const SHAPE_RIBBON = 2u;
const SHAPE_FILL = 3u;
const SHAPE_PANEL = 4u;
const SHAPE_BLOCK = 8u;

@group(1) @binding(3) var<storage, read> shape_elements: array<ShapeElement>;
@group(1) @binding(4) var<storage, read> shape_words: array<vec4f>;
@group(1) @binding(5) var shape_image: texture_2d<f32>;

struct ShapeVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The element's index, and the figure's slot.
    @location(2) @interpolate(flat) which: vec2u,
    // These take a pixel to the shape's own space. Unlike an interpolated point, that gives the same bits in every element.
    @location(3) @interpolate(flat) origin: vec2f,
    @location(4) @interpolate(flat) to_own: vec4f,
    @location(5) @interpolate(flat) tint: vec4f,
}

// A spot is what a shape has at a pixel.
struct ShapeSpot {
    coverage: f32,
    // The place in the gradient.
    at: f32,
    uv: vec2f,
    // How much u and v change across the pixel.
    spread: vec2f,
}

struct ShapePresent {
    kind: u32,
    shape: u32,
    spread: vec2f,
}

var<private> shape_present: ShapePresent;

fn shape_in_pixels(offset: vec2f) -> vec2f {
    return vec2f(dot(view.clip_x, offset), -dot(view.clip_y, offset)) * view.size / 2.0;
}

fn shape_pixel_size(to_own: vec4f) -> vec2f {
    return vec2f(length(to_own.xy), length(to_own.zw));
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) block: u32) -> ShapeVaryings {
    let index = block * SHAPE_BLOCK + vertex / 6u;
    let kind = shape_elements[index].kind;
    let shape = shape_elements[index].shape;
    var out: ShapeVaryings;
    out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    if kind == 0u {
        return out;
    }
    let figure = figure_of(block);
    let x = shape_in_pixels(figure.axis_x);
    let y = shape_in_pixels(figure.axis_y);
    if min(dot(x, x), dot(y, y)) < 1e-24 {
        return out;
    }
    out.which = vec2u(index, figure.slot);
    out.origin = view.size / 2.0 + shape_in_pixels(figure.position - view.center);
    out.to_own = vec4f(x / dot(x, x), y / dot(y, y));
    out.tint = clamp(figure.color * shape_words[shape], vec4f(0.0), vec4f(vec3f(65504.0), 1.0));

    let pixel = shape_pixel_size(out.to_own);
    let corner = vec2f(vec2u((0x32u >> (vertex % 6u)) & 1u, (0x2cu >> (vertex % 6u)) & 1u));
    let area = shape_words[shape + 3u];
    var point = area.xy + area.zw * vec2f(corner.x, -corner.y);
    if kind == SHAPE_MESH {
        let at = shape + 4u + 2u * shape_elements[index].numbers[vertex % 6u];
        point = shape_words[at].xy;
        out.uv = shape_words[at].zw;
        out.color = shape_words[at + 1u];
    } else if kind == SHAPE_RIBBON {
        point = shape_ribbon_corner(shape, i32(shape_elements[index].numbers[0]), corner, pixel);
    } else if kind == SHAPE_FILL {
        point = area.xy + shape_words[shape + 4u].xy / area.zw * corner + pixel * (2.0 * corner - 1.0);
    }
    if kind >= SHAPE_FILL {
        // The GPU's own clipping is not exact enough for a box that is millions of pixels wide.
        let offset = view.size / 2.0 - out.origin;
        let middle = vec2f(dot(offset, out.to_own.xy), dot(offset, out.to_own.zw));
        point = clamp(point, middle - pixel * length(view.size), middle + pixel * length(view.size));
    }
    out.clip = to_clip(figure_point(figure, point));
    return out;
}

fn item_image(uv: vec2f) -> vec4f {
    let shape = shape_present.shape;
    if shape_words[shape + 2u].z == 0.0 {
        return vec4f(1.0);
    }
    var p = shape_whole_region(shape);
    if shape_present.kind == SHAPE_PANEL {
        p = shape_panel_patch(shape, p, uv, shape_present.spread);
    } else {
        let size = p.high - p.low;
        p.at += uv * size;
        p.shrink = max(size.x * shape_present.spread.x, size.y * shape_present.spread.y);
        p.repeats = select(vec2(shape_words[shape + 4u].y > 0.0, false), vec2(shape_words[shape + 3u].x != 0.0), shape_present.kind == SHAPE_MESH);
    }
    return shape_read_patch(shape, p);
}

@fragment
fn fragment_main(in: ShapeVaryings) -> @location(0) vec4f {
    let across = dpdx(in.uv);
    let down = dpdy(in.uv);
    let index = in.which.x;
    let kind = shape_elements[index].kind;
    let shape = shape_elements[index].shape;
    let offset = in.clip.xy - in.origin;
    let point = vec2f(dot(offset, in.to_own.xy), dot(offset, in.to_own.zw));
    let pixel = shape_pixel_size(in.to_own);

    var spot = ShapeSpot(1.0, 0.0, in.uv, sqrt(across * across + down * down));
    if kind == SHAPE_RIBBON {
        let numbers = vec3i(vec3u(shape_elements[index].numbers[0], shape_elements[index].numbers[1], shape_elements[index].numbers[2]));
        spot = shape_ribbon_spot(shape, numbers.x, numbers.y, numbers.z, point, pixel);
    } else if kind == SHAPE_FILL {
        spot = shape_fill_spot(shape, point, pixel);
    } else if kind == SHAPE_PANEL {
        spot = shape_panel_spot(shape, point, pixel);
    }
    shape_present = ShapePresent(kind, shape, spot.spread);
    var tint = in.color;
    if kind != SHAPE_MESH {
        tint = shape_gradient(shape, spot.at);
    }
    tint *= vec4f(in.tint.rgb * in.tint.a, in.tint.a);
    var s = figure_surface(in.which.y, item_image(spot.uv) * tint, spot.uv, in.clip.xy);
    s.tint = straight_alpha(tint);
    let color = shade(s);
    // A material may take derivatives, so even a pixel that is not covered has to go through it.
    if spot.coverage <= 0.0 {
        discard;
    }
    return color * spot.coverage;
}
