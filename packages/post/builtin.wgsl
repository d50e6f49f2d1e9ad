// What the built-in effects share.
@group(2) @binding(0) var second: texture_2d<f32>;
@group(2) @binding(1) var second_sampler: sampler;
@group(3) @binding(0) var<uniform> settings: Settings;

fn sample_second(pixel: vec2f) -> vec4f {
    return textureSampleLevel(second, second_sampler, pixel / vec2f(textureDimensions(second)), 0.0);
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
