// Everything in the interface is a quad, cut to its clip rectangle. Lengths are in pixels from the top left.

struct Quad {
    // Left, top, right and bottom; for a glyph, its origin and the length of an em; for a stroke, its two ends.
    rect: vec4f,
    clip: vec4f,
    // With premultiplied alpha.
    color: vec4f,
    // A box's border's colour; the box that casts a shadow; an image's corners, in its pixels.
    first: vec4f,
    // The part of an image that may be sampled.
    second: vec4f,
    radius: f32,
    // A border's or a stroke's width, a shadow's blur, or an image's mipmap level.
    width: f32,
    kind: u32,
    glyph: u32,
}

const BOX = 0u;
const SHADOW = 1u;
const GLYPH = 2u;
const STROKE = 3u;
const IMAGE = 4u;
const CRISP_IMAGE = 5u;

@group(1) @binding(0) var<storage, read> quads: array<Quad>;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) rect: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) first: vec4f,
    @location(3) @interpolate(flat) second: vec4f,
    @location(4) @interpolate(flat) sizes: vec2f,
    @location(5) @interpolate(flat) what: vec2u,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> Varyings {
    let quad = quads[vertex / 6u];
    var rect = quad.rect;
    var margin = 0.0;
    var area = rect;
    if quad.kind == GLYPH {
        let bounds = bitcast<vec4f>(text_cells[quad.glyph]) * quad.rect.z;
        let corner = quad.rect.xy + vec2f(bounds.x, -bounds.y - bounds.w);
        rect = vec4f(corner, corner + bounds.zw);
        area = rect;
    } else if quad.kind == STROKE {
        area = vec4f(min(rect.xy, rect.zw), max(rect.xy, rect.zw));
        margin = quad.width;
    } else if quad.kind == SHADOW {
        margin = quad.width;
    }
    let low = max(floor(area.xy - margin), quad.clip.xy);
    let high = max(min(ceil(area.zw + margin), quad.clip.zw), low);
    let far = vec2<bool>(((0x16u >> (vertex % 6u)) & 1u) == 1u, ((0x34u >> (vertex % 6u)) & 1u) == 1u);
    let point = select(low, high, far) / view.size;
    let position = vec4f(2.0 * point.x - 1.0, 1.0 - 2.0 * point.y, 0.0, 1.0);
    return Varyings(position, rect, quad.color, quad.first, quad.second, vec2f(quad.radius, quad.width), vec2u(quad.kind, quad.glyph));
}

// Returns how far a point is outside a rounded rectangle.
fn distance_outside(point: vec2f, rect: vec4f, wanted_radius: f32) -> f32 {
    let half_size = 0.5 * (rect.zw - rect.xy);
    let radius = min(wanted_radius, min(half_size.x, half_size.y));
    let beyond = abs(point - rect.xy - half_size) - half_size + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn covered(outside: f32) -> f32 {
    return clamp(0.5 - outside, 0.0, 1.0);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let point = in.position.xy;
    let kind = in.what.x;
    let width = in.sizes.y;
    if kind == GLYPH {
        let pixel = TEXT_STEPS / max(in.rect.zw - in.rect.xy, vec2f(1e-3));
        return in.color * text_coverage(in.what.y, vec2f(point.x - in.rect.x, in.rect.w - point.y) * pixel, pixel);
    }
    if kind == STROKE {
        let way = in.rect.zw - in.rect.xy;
        let nearest = in.rect.xy + way * clamp(dot(point - in.rect.xy, way) / max(dot(way, way), 1e-6), 0.0, 1.0);
        return in.color * covered(distance(point, nearest) - 0.5 * width);
    }
    if kind == SHADOW {
        let t = clamp(0.5 - distance_outside(point, in.rect, in.sizes.x + 0.5 * width) / max(2.0 * width, 1.0), 0.0, 1.0);
        let beside = 1.0 - covered(distance_outside(point, in.first, in.sizes.x) + 1.0);
        return in.color * (t * t * t * (t * (6.0 * t - 15.0) + 10.0) * beside);
    }
    let outside = distance_outside(point, in.rect, in.sizes.x);
    if kind == BOX {
        let inside = covered(outside + width);
        return in.color * inside + (in.first + in.color * (1.0 - in.first.a)) * (covered(outside) - inside);
    }
    var texel = mix(in.first.xy, in.first.zw, (point - in.rect.xy) / (in.rect.zw - in.rect.xy));
    if kind == CRISP_IMAGE {
        texel = floor(texel) + 0.5;
    }
    let edge = min(vec2f(0.5 * exp2(ceil(width))), 0.5 * (in.second.zw - in.second.xy));
    let uv = clamp(texel, in.second.xy + edge, in.second.zw - edge) / vec2f(textureDimensions(image));
    return in.color * textureSampleLevel(image, image_sampler, uv, width) * covered(outside);
}
