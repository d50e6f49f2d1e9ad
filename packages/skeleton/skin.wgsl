// Some corners of a rig's triangles, and where one skeleton's bones start.
struct SkinRun {
    first: u32,
    count: u32,
    palette: u32,
    unused: u32,
}

struct SkinCorner {
    // For each bone: the place in its space, its weight and its number.
    pulls: array<vec4f, 4>,
    color: vec4f,
    // Left, top, width and height, in 16 bits each.
    region: vec2u,
    uv: vec2f,
    nearest: u32,
}

@group(1) @binding(3) var<storage, read> skin_runs: array<SkinRun>;
@group(1) @binding(4) var<storage, read> skin_corners: array<SkinCorner>;
@group(1) @binding(5) var<storage, read> skin_bones: array<mat3x2f>;
@group(1) @binding(6) var skin_image: texture_2d<f32>;
@group(1) @binding(7) var skin_sampler: sampler;

struct SkinVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // From the skeleton's origin, along the world's axes.
    @location(1) offset: vec2f,
    @location(2) @interpolate(flat) tint: vec4f,
    // The region, whether it is sampled nearest, and the figure's slot.
    @location(3) @interpolate(flat) which: vec4u,
}

// The region of the pixel that is being shaded, in the image's pixels.
struct SkinPatch {
    low: vec2f,
    high: vec2f,
    level: f32,
    nearest: bool,
}

var<private> skin_patch: SkinPatch;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) block: u32) -> SkinVaryings {
    var out: SkinVaryings;
    out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    let run = skin_runs[block];
    if vertex >= run.count {
        return out;
    }
    let index = run.first + vertex;
    var point = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let pull = skin_corners[index].pulls[i];
        if pull.z > 0.0 {
            point += skin_bones[run.palette + u32(pull.w)] * vec3f(pull.xy, 1.0) * pull.z;
        }
    }
    let figure = figure_of(block);
    out.clip = to_clip(figure_point(figure, point));
    out.offset = figure.axis_x * point.x + figure.axis_y * point.y;
    out.uv = skin_corners[index].uv;
    out.tint = clamp(figure.color * skin_corners[index].color, vec4f(0.0), vec4f(vec3f(65504.0), 1.0));
    out.which = vec4u(skin_corners[index].region, skin_corners[index].nearest, figure.slot);
    return out;
}

fn item_image(uv: vec2f) -> vec4f {
    let p = skin_patch;
    let at = mix(p.low, p.high, uv);
    if p.nearest {
        return textureLoad(skin_image, vec2i(clamp(at, p.low + 0.5, p.high - 0.5)), 0);
    }
    // Only pixels of the coarser level that lie wholly inside the region are used.
    let step = exp2(ceil(p.level));
    let inside = min(max(at, (ceil(p.low / step) + 0.5) * step), (floor(p.high / step) - 0.5) * step);
    return textureSampleLevel(skin_image, skin_sampler, inside / vec2f(textureDimensions(skin_image)), p.level);
}

@fragment
fn fragment_main(in: SkinVaryings) -> @location(0) vec4f {
    let across = dpdx(in.uv);
    let down = dpdy(in.uv);
    let moves = mat2x2f(dpdx(in.offset), dpdy(in.offset));

    let size = vec2f(textureDimensions(skin_image));
    let region = vec4f((in.which.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu));
    let low = min(region.xy, size - 1.0);
    let high = select(min(low + region.zw, size), size, region.zw == vec2f(0.0));
    let sides = high - low;
    let shrink = max(length(across * sides), length(down * sides));
    let coarsest = min(f32(textureNumLevels(skin_image) - 1u), floor(log2(min(sides.x, sides.y))) - 1.0);
    skin_patch = SkinPatch(low, high, max(min(log2(max(shrink, 1.0)) - 0.01, coarsest), 0.0), in.which.z != 0u);

    var s = figure_surface(in.which.w, item_image(in.uv) * vec4f(in.tint.rgb * in.tint.a, in.tint.a), in.uv, in.clip.xy);
    s.tint = in.tint;
    // A normal map turns with its triangle, and not with the entity.
    let hand = sign(across.x * down.y - across.y * down.x);
    let right = moves * vec2f(down.y, -across.y) * hand;
    let up = moves * vec2f(down.x, -across.x) * hand;
    if min(dot(right, right), dot(up, up)) > 1e-30 {
        s.axes = mat2x2f(normalize(right), normalize(up));
    }
    return shade(s);
}
