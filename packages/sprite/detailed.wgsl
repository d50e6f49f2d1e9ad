
// The stages for materials that read a sprite's whole surface.

struct SpriteDetail {
    params: array<vec4f, 4>,
    // The normal map's part of its page, packed like a look's region. It is empty if there is none.
    normals: vec2u,
    specular: f32,
    shininess: f32,
    steps: f32,
    // The smallest level of the normal map.
    deepest: f32,
}

@group(1) @binding(7) var<storage, read> sprite_details: array<SpriteDetail>;
@group(1) @binding(8) var sprite_normals: texture_2d<f32>;

struct DetailedVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The region, then the limits.
    @location(1) @interpolate(flat) edges: vec4u,
    // The tint, then the axes, as half floats.
    @location(2) @interpolate(flat) halves: vec4u,
    @location(3) @interpolate(flat) level: f32,
    // Twice the slot, plus one if the region is rotated.
    @location(4) @interpolate(flat) slot: u32,
}

var<private> this_sprite: DetailedVaryings;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) slot: u32) -> DetailedVaryings {
    let plain = corner_of(vertex, slot);
    let halves = vec4u(plain.tint, pack2x16float(sprite_axes[0]), pack2x16float(sprite_axes[1]));
    let uv = vec2f(f32(vertex & 1u), f32(1u - (vertex >> 1u)));
    let marked = slot * 2u + u32((sprite_looks[slot].flags & ROTATED) != 0u);
    return DetailedVaryings(plain.clip, uv, vec4u(sprite_looks[slot].region, plain.limits), halves, plain.level, marked);
}

fn stored_uv(uv: vec2f) -> vec2f {
    return select(uv, vec2f(1.0 - uv.y, uv.x), (this_sprite.slot & 1u) != 0u);
}

fn item_image(uv: vec2f) -> vec4f {
    let wanted = mix(unpack_corner(this_sprite.edges.x), unpack_corner(this_sprite.edges.y), stored_uv(uv));
    return page_at(within_sprite(wanted, this_sprite.edges.zw, this_sprite.level), this_sprite.level);
}

fn sprite_normal(detail: SpriteDetail) -> vec3f {
    let low = unpack_corner(detail.normals.x);
    let high = unpack_corner(detail.normals.y);
    let level = clamp(this_sprite.level, 0.0, detail.deepest);
    let inset = 0.5 * exp2(ceil(level));
    let wanted = mix(low, high, stored_uv(this_sprite.uv));
    let pixel = clamp(select(wanted, floor(wanted) + 0.5, this_sprite.level < 0.0), low + inset, max(low + inset, high - inset));
    let stored = textureSampleLevel(sprite_normals, sprite_sampler, pixel / vec2f(textureDimensions(sprite_normals)), level);
    // The atlas decodes sRGB, which a normal map is not.
    let light = straight_alpha(stored).rgb;
    let bytes = select(1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
    return select(vec3f(0.0, 0.0, 1.0), (bytes * 255.0 - 128.0) / 127.0, stored.a > 0.02);
}

@fragment
fn fragment_main(in: DetailedVaryings) -> @location(0) vec4f {
    this_sprite = in;
    let detail = sprite_details[in.slot >> 1u];
    let tint = unpack_tint(in.halves.xy);
    var s = surface(item_image(in.uv) * tint, in.uv, in.clip.xy);
    s.tint = straight_alpha(tint);
    s.axes = mat2x2f(unpack2x16float(in.halves.z), unpack2x16float(in.halves.w));
    s.params = detail.params;
    s.specular = detail.specular;
    s.shininess = detail.shininess;
    s.steps = detail.steps;
    if detail.normals.x != detail.normals.y {
        s.normal = sprite_normal(detail);
    }
    return shade(s);
}
