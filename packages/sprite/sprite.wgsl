// Each instance is one sprite, whose slot indexes copies of the component columns.

struct Look {
    size: vec2f,
    pivot: vec2f,
    // Two 16-bit pixel coordinates in each: the top left corner, then the bottom right.
    region: vec2u,
    flags: u32,
    deepest: f32,
}

const TURNED = 1u;
const SCALED = 2u;
const TINTED = 4u;
const NEAREST = 8u;
const BLENDS = 16u;
const ROTATED = 32u;

struct Page {
    // One over the page's size.
    texel: vec2f,
    // The length of each column in points and angles.
    slots: u32,
}

@group(1) @binding(0) var<storage, read> sprite_looks: array<Look>;
// Four columns: positions, previous positions, scales, previous scales.
@group(1) @binding(1) var<storage, read> sprite_points: array<vec2f>;
// Two columns: angles, previous angles.
@group(1) @binding(2) var<storage, read> sprite_angles: array<f32>;
@group(1) @binding(3) var<storage, read> sprite_tints: array<vec4f>;
@group(1) @binding(4) var<uniform> sprite_page: Page;
@group(1) @binding(5) var sprite_atlas: texture_2d<f32>;
@group(1) @binding(6) var sprite_sampler: sampler;

// These are packed because a third less passed between the stages is a third less time for small sprites, on NVIDIA.
struct Varyings {
    @builtin(position) clip: vec4f,
    // In pixels of the page.
    @location(0) pixel: vec2f,
    // The centres of the first and the last pixel that belong to the sprite, in half pixels, packed like a region.
    @location(1) @interpolate(flat) limits: vec2u,
    // Four half floats, which still give every 8-bit colour exactly.
    @location(2) @interpolate(flat) tint: vec2u,
    // The mipmap level, or a negative number for the nearest pixel.
    @location(3) @interpolate(flat) level: f32,
}

const SPRITE_TAU = 6.2831853;
const LARGEST_HALF = 65504.0;

fn unpack_corner(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u));
}

// Comparisons will not do, since a shader compiler may assume that there is no NaN.
fn is_finite_f32(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7f800000u) != 0x7f800000u;
}

// Reads a point whose previous value is one column further on, and goes back towards that.
fn point_at(index: u32, back: f32) -> vec2f {
    let now = sprite_points[index];
    if back > 0.0 {
        let before = sprite_points[index + sprite_page.slots];
        if is_finite_f32(before.x) && is_finite_f32(before.y) {
            return now - (now - before) * back;
        }
    }
    return now;
}

fn angle_at(slot: u32, back: f32) -> f32 {
    let now = sprite_angles[slot];
    if back > 0.0 {
        let before = sprite_angles[slot + sprite_page.slots];
        if is_finite_f32(before) {
            let turn = now - before;
            return now - (turn - round(turn / SPRITE_TAU) * SPRITE_TAU) * back;
        }
    }
    return now;
}

// Of the sprite that corner_of was last given: the directions of its image's right and up.
var<private> sprite_axes: mat2x2f;

fn corner_of(vertex: u32, slot: u32) -> Varyings {
    let look = sprite_looks[slot];
    let back = select(0.0, 1.0 - view.blend, (look.flags & BLENDS) != 0u);
    let position = point_at(slot, back);
    var size = look.size;
    if (look.flags & SCALED) != 0u {
        size *= point_at(slot + 2u * sprite_page.slots, back);
    }
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    var offset = (corner - 0.5 - look.pivot) * size;
    var axis = vec2f(1.0, 0.0);
    if (look.flags & TURNED) != 0u {
        var angle = angle_at(slot, back);
        // GPUs promise an accurate sine only near zero.
        angle -= round(angle / SPRITE_TAU) * SPRITE_TAU;
        axis = vec2f(cos(angle), sin(angle));
        offset = offset.x * axis + offset.y * vec2f(-axis.y, axis.x);
    }
    sprite_axes = mat2x2f(axis * sign(size.x), vec2f(-axis.y, axis.x) * sign(size.y));

    var out: Varyings;
    out.clip = to_clip(position + offset);
    if !is_finite_f32(out.clip.x) || !is_finite_f32(out.clip.y) {
        out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    }
    var tint = vec4f(1.0);
    if (look.flags & TINTED) != 0u {
        tint = clamp(sprite_tints[slot], vec4f(0.0), vec4f(vec3f(LARGEST_HALF), 1.0));
    }
    out.tint = vec2u(pack2x16float(tint.rg * tint.a), pack2x16float(vec2f(tint.b * tint.a, tint.a)));

    // A sprite is flat and faces the camera, so one level serves all of it.
    let low = unpack_corner(look.region.x);
    let high = unpack_corner(look.region.y);
    let rotated = (look.flags & ROTATED) != 0u;
    let shrink = (high - low) / max(abs(select(size, size.yx, rotated)) * view.pixels_per_unit, vec2f(1e-6));
    let level = clamp(log2(max(shrink.x, shrink.y)) - 0.01, 0.0, look.deepest);
    // Sampling stays within the pixels that lie wholly inside the region, on the coarser of the two levels that it mixes.
    let step = f32(1u << u32(ceil(level)));
    let limits = vec4u(vec4f(ceil(low / step) + 0.5, floor(high / step) - 0.5) * step * 2.0);
    out.limits = limits.xz | (limits.yw << vec2u(16u));
    out.level = select(level, -1.0, (look.flags & NEAREST) != 0u);
    out.pixel = mix(low, high, select(vec2f(corner.x, 1.0 - corner.y), corner.yx, rotated));
    return out;
}

// Returns the place in the page to sample for a wanted one.
fn within_sprite(wanted: vec2f, limits: vec2u, level: f32) -> vec2f {
    let pixel = select(wanted, floor(wanted) + 0.5, level < 0.0);
    return clamp(pixel, unpack_corner(limits.x) * 0.5, unpack_corner(limits.y) * 0.5);
}

fn page_at(pixel: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(sprite_atlas, sprite_sampler, pixel * sprite_page.texel, max(level, 0.0));
}

fn unpack_tint(tint: vec2u) -> vec4f {
    return vec4f(unpack2x16float(tint.x), unpack2x16float(tint.y));
}
