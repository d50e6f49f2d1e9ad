// Each instance is a block of one emitter's particles, with four vertices for each.

// One emitter, as this frame shows it.
struct ParticleLook {
    params: array<vec4f, 4>,
    tint: vec4f,
    // These take its particles' space to the world.
    origin: vec2f,
    axis_x: vec2f,
    axis_y: vec2f,
    size: vec2f,
    angle: vec2f,
    spin: vec2f,
    // For the palette and the curves of colour, alpha and size: the first row, times 256, plus the number of keys.
    curves: vec4u,
    // The sheet's columns and rows, in 16 bits each.
    grid: u32,
    frames: u32,
    frame_rate: f32,
    flags: u32,
    // A frame's size in the image's pixels.
    cell: vec2f,
    scale: f32,
    stretch: f32,
    // How far back from the last tick the frame lies, in ticks, and the length of one.
    back: f32,
    tick: f32,
    // The row at which its curves start.
    table: u32,
    // Wraps a slot round its ring.
    mask: u32,
}

const PARTICLE_DOT = 1u;
const PARTICLE_ALIGNED = 2u;
const PARTICLE_RANDOM_FRAME = 4u;
const PARTICLE_WEATHER = 8u;
const PARTICLE_INTERFACE = 16u;
const PARTICLE_NEAREST = 32u;

@group(1) @binding(0) var<storage, read> particle_ring: array<Particle>;
// The first slot; and the look, times 256, plus the number of particles.
@group(1) @binding(1) var<storage, read> particle_blocks: array<vec2u>;
@group(1) @binding(2) var<storage, read> particle_looks: array<ParticleLook>;
// Two rows for each sky, the interface's first; then two for each key.
@group(1) @binding(3) var<storage, read> particle_table: array<vec4f>;
@group(1) @binding(4) var particle_image: texture_2d<f32>;
@group(1) @binding(5) var particle_sampler: sampler;

// These are packed, since what passes between the stages sets the speed of small particles on NVIDIA.
struct ParticleVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // Four half floats of colour; the sheet's column, row, columns and rows; the look, and the mipmap level in 256ths.
    @location(1) @interpolate(flat) facts: vec4u,
    // The direction of its right, in two signed fractions.
    @location(2) @interpolate(flat) axis: u32,
}

// The level that stands for the soft dot.
const PARTICLE_NO_IMAGE = 0xffffu;

fn particle_curve(table: u32, curve: u32, t: f32) -> vec4f {
    let keys = curve & 255u;
    if keys == 0u {
        return vec4f(1.0);
    }
    var row = table + (curve >> 8u);
    var before = particle_table[row + 1u].x;
    for (var i = 1u; i < keys && t >= before; i++) {
        let after = particle_table[row + 3u].x;
        if t < after {
            return mix(particle_table[row], particle_table[row + 2u], (t - before) / (after - before));
        }
        row += 2u;
        before = after;
    }
    return particle_table[row];
}

fn particle_pick(key: u32, draw: u32, count: u32) -> u32 {
    return min(u32(particle_random(key, draw) * f32(count)), count - 1u);
}

// Comparisons will not do, since a shader compiler may assume that there is no NaN.
fn particle_finite(v: vec2f) -> bool {
    return all((bitcast<vec2u>(v) & vec2u(0x7f800000u)) != vec2u(0x7f800000u));
}

// Above its own eight bits, the vertex's number has that of the view.
@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) item: u32) -> ParticleVaryings {
    var out: ParticleVaryings;
    out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    let block = particle_blocks[item];
    let index = (vertex & 255u) >> 2u;
    if index >= (block.y & 255u) {
        return out;
    }
    let look = &particle_looks[block.y >> 8u];
    let p = particle_ring[(block.x + index) & (*look).mask];
    let flags = (*look).flags;
    let age = p.age - (*look).back * (*look).tick;
    if age < 0.0 || age >= p.life {
        return out;
    }

    let t = age / p.life;
    let table = (*look).table;
    let curves = (*look).curves;
    var color = (*look).tint * particle_curve(table, curves.y, t);
    color.a *= particle_curve(table, curves.z, t).x;
    if curves.x != 0u {
        color *= particle_table[table + (curves.x >> 8u) + 2u * particle_pick(p.key, PARTICLE_DRAW_COLOR, curves.x & 255u)];
    }
    let width = particle_within((*look).size, particle_random(p.key, PARTICLE_DRAW_SIZE)) * max(particle_curve(table, curves.w, t).x, 0.0);
    var size = vec2f(1.0, (*look).cell.y / (*look).cell.x) * width * (*look).scale;

    let space = mat2x2f((*look).axis_x, (*look).axis_y);
    let moved = p.position - p.previous;
    var center = (*look).origin + space * (p.position - moved * (*look).back);
    var forward = space * particle_ray(p.angle);
    let velocity = space * moved / (*look).tick;
    if (flags & PARTICLE_ALIGNED) != 0u && dot(velocity, velocity) > 1e-20 {
        forward = velocity;
        size.x += length(velocity) * (*look).stretch;
    }
    let angle = particle_within((*look).angle, particle_random(p.key, PARTICLE_DRAW_ANGLE))
        + particle_within((*look).spin, particle_random(p.key, PARTICLE_DRAW_SPIN)) * age;
    let axis = particle_turn(particle_ray(angle), forward * inverseSqrt(max(dot(forward, forward), 1e-30)));

    var level = PARTICLE_NO_IMAGE;
    if (flags & PARTICLE_DOT) != 0u {
        // A dot that could fall between pixels is drawn wider and fainter, so that it does not flicker.
        let visible = max(size, vec2f(2.0 / view.pixels_per_unit));
        color.a *= (size.x / visible.x) * (size.y / visible.y);
        size = visible;
    } else {
        let shrink = (*look).cell / max(size * view.pixels_per_unit, vec2f(1e-6));
        let deepest = select(floor(log2(max(min((*look).cell.x, (*look).cell.y), 1.0))), 0.0, (flags & PARTICLE_NEAREST) != 0u);
        level = u32(clamp(log2(max(shrink.x, shrink.y)), 0.0, deepest) * 256.0);
    }

    if (flags & PARTICLE_WEATHER) != 0u {
        let row = select(2u + 2u * (vertex >> 8u), 0u, (flags & PARTICLE_INTERFACE) != 0u);
        let sky = particle_table[row];
        let offset = (fract(p.anchor / PARTICLE_VIEW_SIDE + (center - p.anchor) / sky.zw - particle_table[row + 1u].xy) - 0.5) * sky.zw;
        center = sky.xy + offset;
        // One that is too large to wrap round out of sight fades instead.
        let reach = (abs(axis) * size.x + abs(axis.yx) * size.y) * 0.5;
        let fade = saturate((sky.zw * 0.5 - abs(offset)) / max(reach, vec2f(1e-20)));
        color.a *= fade.x * fade.y;
    }

    let columns = (*look).grid & 0xffffu;
    var frame = u32(select(t * f32((*look).frames), age * (*look).frame_rate, (*look).frame_rate > 0.0 || (flags & PARTICLE_RANDOM_FRAME) != 0u));
    if (flags & PARTICLE_RANDOM_FRAME) != 0u {
        frame += particle_pick(p.key, PARTICLE_DRAW_FRAME, (*look).frames);
    }
    frame %= (*look).frames;

    out.uv = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let clip = to_clip(center + particle_turn(vec2f(out.uv.x - 0.5, 0.5 - out.uv.y) * size, axis));
    if particle_finite(clip.xy) && color.a > 0.0 {
        out.clip = clip;
    }
    color = clamp(color, vec4f(0.0), vec4f(vec3f(65504.0), 1.0));
    out.facts = vec4u(
        pack2x16float(color.rg),
        pack2x16float(color.ba),
        (frame % columns) | ((frame / columns) << 8u) | ((columns - 1u) << 16u) | ((((*look).grid >> 16u) - 1u) << 24u),
        (block.y >> 8u) | (level << 16u),
    );
    out.axis = pack2x16snorm(axis);
    return out;
}

var<private> particle_facts: vec2u;

fn item_image(uv: vec2f) -> vec4f {
    let packed = particle_facts.y >> 16u;
    if packed == PARTICLE_NO_IMAGE {
        let from_center = uv * 2.0 - 1.0;
        let cover = saturate(1.0 - dot(from_center, from_center));
        return vec4f(cover * cover);
    }
    let level = f32(packed) / 256.0;
    let sheet = vec4f((vec4u(particle_facts.x) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
    let grid = sheet.zw + 1.0;
    // Half a pixel, of the coarser level, keeps the neighbouring frames out.
    let inset = min(0.5 * exp2(ceil(level)) * grid / vec2f(textureDimensions(particle_image)), vec2f(0.5));
    return textureSampleLevel(particle_image, particle_sampler, (sheet.xy + clamp(uv, inset, 1.0 - inset)) / grid, level);
}

@fragment
fn fragment_main(in: ParticleVaryings) -> @location(0) vec4f {
    particle_facts = in.facts.zw;
    let tint = vec4f(unpack2x16float(in.facts.x), unpack2x16float(in.facts.y));
    let axis = unpack2x16snorm(in.axis);
    var s = surface(item_image(in.uv) * vec4f(tint.rgb * tint.a, tint.a), in.uv, in.clip.xy);
    s.tint = tint;
    s.params = particle_looks[in.facts.w & 0xffffu].params;
    s.axes = mat2x2f(axis, vec2f(-axis.y, axis.x));
    return shade(s);
}
