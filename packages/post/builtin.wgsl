// What the built-in effects share.
@group(2) @binding(0) var second: texture_2d<f32>;
@group(2) @binding(1) var second_sampler: sampler;
@group(3) @binding(0) var<uniform> settings: Settings;

fn sample_second(pixel: vec2f) -> vec4f {
    return textureSampleLevel(second, second_sampler, pixel / vec2f(textureDimensions(second)), 0.0);
}

// Second at twice its size. Two taps along each axis make the weights 3, 7, 5 and 1.
fn spread(pixel: vec2f) -> vec4f {
    let middle = floor(pixel / 2.0) + 0.5;
    let way = sign(pixel / 2.0 - middle);
    // The pixel's own texel has 7 and the one behind it 3; the two ahead have 5 and 1.
    let own = middle - way * 0.3;
    let ahead = middle + way * (7.0 / 6.0);
    return (25.0 * sample_second(own) + 15.0 * (sample_second(vec2f(own.x, ahead.y)) + sample_second(vec2f(ahead.x, own.y))) + 9.0 * sample_second(ahead)) / 64.0;
}

fn peak(rgb: vec3f) -> f32 {
    return max(rgb.r, max(rgb.g, rgb.b));
}

fn to_srgb(rgb: vec3f) -> vec3f {
    return select(1.055 * pow(rgb, vec3f(1.0 / 2.4)) - 0.055, 12.92 * rgb, rgb <= vec3f(0.0031308));
}

fn from_srgb(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

// The light above a threshold, which eases in over knee to each side of it.
fn excess(rgb: vec3f, threshold: f32, knee: f32) -> vec3f {
    let over = peak(rgb) - threshold;
    let eased = clamp(over + knee, 0.0, 2.0 * knee);
    return rgb * max(over, eased * eased / max(4.0 * knee, 1e-6)) / max(peak(rgb), 1e-6);
}

// Adds light and leaves alpha, as an additive sprite does.
fn add_light(pixel: vec2f, light: vec3f) -> vec4f {
    return post_finite(post_load(vec2i(pixel)) + vec4f(light, 0.0));
}
