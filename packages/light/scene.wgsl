// What the gather reads. internal/field describes each field, and has the same arithmetic for the CPU.
struct Light {
    color: vec3f,
    kind: u32,
    position: vec2f,
    toward: vec2f,
    local_x: vec2f,
    local_y: vec2f,
    anchor: vec2f,
    reach: f32,
    height: f32,
    size: f32,
    falloff: f32,
    angle: f32,
    feather: f32,
    // These two are a first index and a count.
    outline: vec2u,
    casters: vec2u,
    // Where the cookie's texels start, after one that holds its size; or zero.
    cookie: u32,
    shadows: u32,
    layer: u32,
    baked: u32,
}

const AMBIENT = 0u;
const SUN = 1u;
const POINT = 2u;
const CONE = 3u;
const POLYGON = 4u;

struct Edge {
    a: vec2f,
    b: vec2f,
    flags: u32,
    layer: u32,
}

const TWO_SIDED = 1u;
const OPEN = 2u;

// The part of the world that is gathered.
struct Sheet {
    // The top left corner, and the steps to the next texel.
    corner: vec2f,
    right: vec2f,
    down: vec2f,
    // The lightmap's top left corner, and what takes an offset from there to a place in it: zero if there is none.
    map_corner: vec2f,
    map_scale: vec2f,
    // Half the width of what one texel stands for.
    blur: f32,
    lights: u32,
}

@group(0) @binding(0) var<storage> edges: array<Edge>;
@group(0) @binding(1) var<storage> corners: array<vec2f>;
@group(0) @binding(2) var<storage> cookies: array<vec2u>;
@group(0) @binding(3) var<storage> spreads: array<vec4u>;

@group(1) @binding(0) var<uniform> sheet: Sheet;
@group(1) @binding(1) var<storage> lights: array<Light>;
@group(1) @binding(2) var<storage> casters: array<u32>;
@group(1) @binding(3) var out_0: texture_storage_2d<rgba16float, write>;
@group(1) @binding(4) var out_1: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var out_2: texture_storage_2d<rgba16float, write>;

@group(2) @binding(0) var map_0: texture_2d<f32>;
@group(2) @binding(1) var map_1: texture_2d<f32>;
@group(2) @binding(2) var map_2: texture_2d<f32>;
@group(2) @binding(3) var map_sampler: sampler;

fn ease(x: f32) -> f32 {
    return smoothstep(0.0, 1.0, x);
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn gap_squared(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = b - a;
    let gap = p - a - along * saturate(dot(p - a, along) / max(dot(along, along), 1e-20));
    return dot(gap, gap);
}

fn signed_distance(p: vec2f, outline: vec2u) -> f32 {
    var least = 1e30;
    var side = 1.0;
    var a = corners[outline.x + outline.y - 1u];
    for (var i = 0u; i < outline.y; i++) {
        let b = corners[outline.x + i];
        least = min(least, gap_squared(p, a, b));
        if (a.y > p.y) != (b.y > p.y) && (cross2(b - a, p - a) > 0.0) == (b.y > a.y) {
            side = -side;
        }
        a = b;
    }
    return side * sqrt(least);
}

// The part of a light that would reach a point with nothing in the way.
fn glow(l: Light, p: vec2f, local: vec2f) -> f32 {
    if l.kind < POINT {
        return 1.0;
    }
    if l.kind == POLYGON {
        return ease(0.5 - (signed_distance(p, l.outline) - l.feather / 2.0) / max(l.feather, 2.0 * sheet.blur));
    }
    let dd = dot(local, local);
    let rim = max(1.0 - dd, 0.0);
    var amount = rim * rim / (1.0 + l.falloff * dd);
    if l.kind == CONE && dd > 0.0 {
        let feather = max(l.feather, 2.0 * sheet.blur / max(distance(p, l.position), sheet.blur));
        amount *= ease(0.5 + (l.angle - l.feather / 2.0 - abs(atan2(local.y, local.x))) / feather);
    }
    return amount;
}

fn cookie_texel(index: u32) -> vec3f {
    let texel = cookies[index];
    return vec3f(unpack2x16unorm(texel.x), unpack2x16unorm(texel.y).x);
}

// Cookies lie in a buffer, so that one pass can read any number of them, of any size, tiled or not.
fn cookie_at(l: Light, local: vec2f) -> vec3f {
    let size = vec2i(cookies[l.cookie - 1u]);
    let tiled = l.kind < POINT;
    let uv = 0.5 + local * vec2f(0.5, -0.5);
    let at = select(saturate(uv), fract(uv), tiled) * vec2f(size) - 0.5;
    let whole = vec2i(floor(at));
    let before = vec2u(select(whole, select(vec2i(0), size - 1, tiled), whole < vec2i(0)));
    let after = vec2u(select(whole + 1, select(size - 1, vec2i(0), tiled), whole + 1 >= size));
    let top = l.cookie + before.y * u32(size.x);
    let bottom = l.cookie + after.y * u32(size.x);
    let part = at - floor(at);
    return mix(
        mix(cookie_texel(top + before.x), cookie_texel(top + after.x), part.x),
        mix(cookie_texel(bottom + before.x), cookie_texel(bottom + after.x), part.x),
        part.y,
    );
}
