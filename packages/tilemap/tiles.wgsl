// Each instance is a block of quads. A pixel finds its texel from its own place in the layer, not from the quad's
// corners, so that neighbours agree to the bit on where one tile ends and the next begins.

struct TileQuad {
    x: f32,
    y: f32,
    look: u32,
}

struct TileLook {
    // The image's top left corner, from the quad's point, and its top and left sides.
    corner: vec2f,
    across: vec2f,
    down: vec2f,
    opacity: f32,
    flags: u32,
    // In pixels: the corner and the size. With no width nothing is drawn.
    region: vec4f,
    // The colour that is not drawn, in linear light, if its alpha is 1.
    key: vec4f,
}

const TILE_REPEAT_X = 1u;
const TILE_REPEAT_Y = 2u;
const TILE_SMOOTH = 4u;
// Keeps the alpha of the nearest pixel, so that interlocking tiles leave no seam when they are smooth.
const TILE_HARD_EDGES = 8u;

struct TilePlane {
    axis_x: vec2f,
    axis_y: vec2f,
    position: vec2f,
    follow: vec2f,
    parallax_origin: vec2f,
    flags: u32,
    tint: vec4f,
    params: array<vec4f, 4>,
}

// A block, and its plane.
@group(1) @binding(0) var<storage, read> tile_items: array<vec2u>;
@group(1) @binding(1) var<storage, read> tile_quads: array<TileQuad>;
@group(1) @binding(2) var<storage, read> tile_looks: array<TileLook>;
@group(1) @binding(3) var<storage, read> tile_planes: array<TilePlane>;
@group(1) @binding(4) var tile_texture: texture_2d<f32>;
@group(1) @binding(5) var tile_sampler: sampler;

const TILE_BLOCK_QUADS = 8u;

struct TileVaryings {
    @builtin(position) clip: vec4f,
    // The columns of the matrices from the world to the plane, and from there to the region's pixels.
    @location(0) @interpolate(flat) to_plane: vec4f,
    @location(1) @interpolate(flat) to_texel: vec4f,
    // The plane's origin in the world, and the image's corner in the plane.
    @location(2) @interpolate(flat) origins: vec4f,
    @location(3) @interpolate(flat) region: vec4f,
    @location(4) @interpolate(flat) tint: vec4f,
    // The key, and the mipmap level, which is negative for the nearest pixel.
    @location(5) @interpolate(flat) key: vec4f,
    @location(6) @interpolate(flat) flags: vec2u,
}

var<private> this_tile: TileVaryings;

fn tile_inverse(m: mat2x2f) -> mat2x2f {
    let d = m[0].x * m[1].y - m[1].x * m[0].y;
    return mat2x2f(vec2f(m[1].y, -m[0].y) / d, vec2f(-m[1].x, m[0].x) / d);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) item: u32) -> TileVaryings {
    var out: TileVaryings;
    out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    let ids = tile_items[item];
    let quad = tile_quads[ids.x * TILE_BLOCK_QUADS + vertex / 6u];
    let look = tile_looks[quad.look];
    if look.region.z == 0.0 {
        return out;
    }
    let plane = tile_planes[ids.y];
    let axes = mat2x2f(plane.axis_x, plane.axis_y);
    let to_plane = tile_inverse(axes);
    let origin = plane.position + (view.center - plane.parallax_origin) * plane.follow;
    let corner = vec2f(quad.x, quad.y) + look.corner;
    let n = vertex % 6u;
    let side = vec2f(f32((0x32u >> n) & 1u), f32((0x2cu >> n) & 1u));
    var point = corner + look.across * side.x + look.down * side.y;

    // A repeating image reaches past the view.
    let middle = to_plane * (view.center - origin);
    let reach = length(view.size) / view.pixels_per_unit * (length(to_plane[0]) + length(to_plane[1])) * 0.5;
    if (look.flags & TILE_REPEAT_X) != 0u {
        point.x = middle.x + reach * (side.x * 2.0 - 1.0);
    }
    if (look.flags & TILE_REPEAT_Y) != 0u {
        point.y = middle.y - reach * (side.y * 2.0 - 1.0);
    }
    out.clip = to_clip(origin + axes * point);

    let to_texel = tile_inverse(mat2x2f(look.across / look.region.z, look.down / look.region.w));
    var level = -1.0;
    if (plane.flags & TILE_SMOOTH) != 0u && look.key.a == 0.0 {
        let step = to_texel * to_plane;
        let shrink = max(length(step[0]), length(step[1])) / view.pixels_per_unit;
        // The deepest level still has a pixel that lies wholly inside the region.
        let deepest = min(floor(log2(min(look.region.z, look.region.w))) - 1.0, f32(textureNumLevels(tile_texture) - 1u));
        level = clamp(log2(shrink) - 0.01, 0.0, max(deepest, 0.0));
    }
    out.to_plane = vec4f(to_plane[0], to_plane[1]);
    out.to_texel = vec4f(to_texel[0], to_texel[1]);
    out.origins = vec4f(origin, corner);
    out.region = look.region;
    let alpha = plane.tint.a * look.opacity;
    out.tint = vec4f(plane.tint.rgb * alpha, alpha);
    out.key = vec4f(select(vec3f(-1.0), look.key.rgb, look.key.a != 0.0), level);
    out.flags = vec2u(look.flags | plane.flags, ids.y);
    return out;
}

// Samples the pixels of one mipmap level that lie wholly inside the region. A level drops an odd last row or column,
// so the sampler, which would stretch it over the whole image, cannot be left to mix two.
fn tile_level(texel: vec2f, level: f32) -> vec4f {
    let step = f32(1u << u32(level));
    let region = this_tile.region;
    let low = ceil(region.xy / step) + 0.5;
    let high = floor((region.xy + region.zw) / step) - 0.5;
    let place = clamp((region.xy + texel) / step, low, max(low, high));
    return textureSampleLevel(tile_texture, tile_sampler, place / vec2f(textureDimensions(tile_texture, u32(level))), level);
}

// Takes a place in the region, in its pixels.
fn tile_sample(texel: vec2f) -> vec4f {
    let region = this_tile.region;
    let size = vec2f(textureDimensions(tile_texture));
    let nearest = min(region.xy + clamp(floor(texel), vec2f(0.0), region.zw - 1.0), size - 1.0);
    let level = this_tile.key.w;
    if level < 0.0 {
        let color = textureLoad(tile_texture, vec2i(nearest), 0);
        // Square roots put the steps of sRGB about as far apart in the dark as in the light.
        let apart = abs(sqrt(color.rgb) - sqrt(abs(this_tile.key.rgb)));
        let keyed = this_tile.key.r >= 0.0 && max(apart.r, max(apart.g, apart.b)) < 0.002;
        return select(color, vec4f(0.0), keyed);
    }
    let color = mix(tile_level(texel, floor(level)), tile_level(texel, ceil(level)), fract(level));
    if (this_tile.flags.x & TILE_HARD_EDGES) == 0u {
        return color;
    }
    let crisp = textureLoad(tile_texture, vec2i(nearest), 0);
    return select(crisp, color * (crisp.a / max(color.a, 0.05)), color.a > 0.05);
}

fn item_image(uv: vec2f) -> vec4f {
    return tile_sample(uv * this_tile.region.zw);
}

@fragment
fn fragment_main(in: TileVaryings) -> @location(0) vec4f {
    this_tile = in;
    let to_plane = mat2x2f(in.to_plane.xy, in.to_plane.zw);
    let to_texel = mat2x2f(in.to_texel.xy, in.to_texel.zw);
    // A pixel that lies right between two texels takes the same one in every tile, however that is flipped.
    let nudge = vec2f(1.0, -1.0) / (256.0 * max(view.pixels_per_unit, 1.0));
    let point = to_plane * (to_world(in.clip.xy) - in.origins.xy + nudge);
    var texel = to_texel * (point - in.origins.zw);
    let repeats = vec2<bool>((in.flags.x & TILE_REPEAT_X) != 0u, (in.flags.x & TILE_REPEAT_Y) != 0u);
    texel = select(texel, texel - floor(texel / in.region.zw) * in.region.zw, repeats);

    var s = surface(tile_sample(texel) * in.tint, texel / in.region.zw, in.clip.xy);
    let axes = tile_inverse(to_texel * to_plane);
    s.tint = straight_alpha(in.tint);
    s.axes = mat2x2f(normalize(axes[0]), -normalize(axes[1]));
    s.params = tile_planes[in.flags.y].params;
    return shade(s);
}
