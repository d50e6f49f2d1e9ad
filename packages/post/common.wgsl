// What every pass has. A picture is linear light with premultiplied alpha.
@group(1) @binding(0) var post_source: texture_2d<f32>;
@group(1) @binding(1) var post_sampler: sampler;

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// Makes NaN black, and what overflowed white, so that neither spreads. It tests bits, since compilers may assume that
// no number is NaN. Some GPUs store an overflow as the largest half float, and others as infinity.
fn post_clean(color: vec4f) -> vec4f {
    let bits = bitcast<vec4u>(color);
    let kept = select(bits, vec4u(0x3f800000u), bits >= vec4u(0x477fe000u));
    let c = bitcast<vec4f>(select(kept, vec4u(0u), bits > vec4u(0x7f800000u)));
    return vec4f(c.rgb, min(c.a, 1.0));
}

// Keeps a result within what post_clean would leave as it is.
fn post_finite(color: vec4f) -> vec4f {
    return clamp(color, vec4f(0.0), vec4f(60000.0, 60000.0, 60000.0, 1.0));
}

// One pixel, cleaned. Beyond the edge it is the edge's.
fn post_load(pixel: vec2i) -> vec4f {
    return post_clean(textureLoad(post_source, clamp(pixel, vec2i(0), vec2i(textureDimensions(post_source)) - 1), 0));
}

// The picture between its pixels, whose centres are at halves. It must be clean already.
fn post_sample(pixel: vec2f) -> vec4f {
    return textureSampleLevel(post_source, post_sampler, pixel / vec2f(textureDimensions(post_source)), 0.0);
}
