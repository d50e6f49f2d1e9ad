// Each instance is one triangle over the whole view.

struct Backdrop {
    factor: vec2f,
    // In repeats of the image.
    drifted: vec2f,
    flags: u32,
}

const BACKDROP_REPEAT_X = 1u;
const BACKDROP_REPEAT_Y = 2u;
const BACKDROP_EXTEND = 4u;
const BACKDROP_NEAREST = 8u;

@group(1) @binding(3) var<storage, read> elements: array<Backdrop>;
@group(1) @binding(4) var backdrop_image: texture_2d<f32>;
@group(1) @binding(5) var backdrop_sampler: sampler;

struct BackdropVaryings {
    @builtin(position) clip: vec4f,
    // The image's middle in the world, and the units that a pixel of it covers.
    @location(0) @interpolate(flat) place: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    // The block, and the figure's slot.
    @location(2) @interpolate(flat) owners: vec2u,
}

var<private> backdrop_level: f32;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) block: u32) -> BackdropVaryings {
    let figure = figure_of(block);
    let middle = figure.position + view.center * (1.0 - elements[block].factor);
    let clip = vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    let scale = vec2f(length(figure.axis_x), length(figure.axis_y));
    return BackdropVaryings(clip, vec4f(middle, scale), figure.color, vec2u(block, figure.slot));
}

fn item_image(uv: vec2f) -> vec4f {
    return textureSampleLevel(backdrop_image, backdrop_sampler, uv, backdrop_level);
}

@fragment
fn fragment_main(in: BackdropVaryings) -> @location(0) vec4f {
    let backdrop = elements[in.owners.x];
    let repeats = (vec2u(backdrop.flags) & vec2u(BACKDROP_REPEAT_X, BACKDROP_REPEAT_Y)) != vec2u();
    let size = vec2f(textureDimensions(backdrop_image));
    let across = (to_world(in.clip.xy) - in.place.xy) / (max(in.place.zw, vec2f(1e-12)) * size) - select(vec2f(), backdrop.drifted, repeats);
    var uv = across * vec2f(1.0, -1.0) + 0.5;
    let inside = (backdrop.flags & BACKDROP_EXTEND) != 0u || all(repeats | ((uv >= vec2f(0.0)) & (uv <= vec2f(1.0))));
    backdrop_level = clamp(-log2(min(in.place.z, in.place.w) * view.pixels_per_unit), 0.0, f32(textureNumLevels(backdrop_image) - 1u));
    if (backdrop.flags & BACKDROP_NEAREST) != 0u {
        backdrop_level = 0.0;
        uv = (floor(uv * size) + 0.5) / size;
    }
    let inset = min(0.5 * exp2(ceil(backdrop_level)) / size, vec2f(0.5));
    uv = select(clamp(uv, inset, 1.0 - inset), fract(uv), repeats);
    var s = figure_surface(in.owners.y, item_image(uv) * vec4f(in.color.rgb * in.color.a, in.color.a), uv, in.clip.xy);
    s.tint = in.color;
    return shade(s) * f32(inside);
}
