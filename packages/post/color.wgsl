// The effects that change each pixel by itself.
struct Settings {
    strength: f32,
    gain: f32,
    // The curve of tone_map, the side of grade's table, or the softness of the vignette.
    choice: f32,
    contrast: f32,
    color: vec3f,
    saturation: f32,
    black: vec4f,
    gamma: vec4f,
    white: vec4f,
}

// What to divide by for a colour to work on. That is alpha, unless light was added where there is little of it.
fn cover(c: vec4f) -> f32 {
    return max(max(c.a, min(peak(c.rgb), 1.0)), 1e-9);
}

fn finish(c: vec4f, changed: vec3f) -> vec4f {
    return post_finite(vec4f(mix(c.rgb, min(changed * cover(c), vec3f(60000.0)), settings.strength), c.a));
}

fn neutral(rgb: vec3f) -> vec3f {
    const start = 0.8;
    let over = max(peak(rgb) - start, 0.0);
    let fitted = start + (1.0 - start) * over / (over + 1.0 - start);
    let lost = start + over - fitted;
    return mix(rgb * fitted / (start + over), vec3f(fitted), lost / (lost + 6.0));
}

// Krzysztof Narkowicz's rational fit.
fn aces(rgb: vec3f) -> vec3f {
    let x = min(rgb * 0.6, vec3f(100.0));
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

@fragment
fn tone_map(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let c = post_load(vec2i(at.xy));
    let rgb = c.rgb / cover(c) * settings.gain;
    switch u32(settings.choice) {
        case 1u: { return finish(c, aces(rgb)); }
        case 2u: { return finish(c, rgb / (1.0 + rgb)); }
        default: { return finish(c, neutral(rgb)); }
    }
}

// The sampler mixes along red and green. Blue goes from one square to the next.
fn look_up(srgb: vec3f, side: f32) -> vec3f {
    let place = saturate(srgb) * (side - 1.0);
    let square = min(floor(place.b), side - 2.0);
    let pixel = place.rg + vec2f(square * side + 0.5, 0.5);
    return mix(sample_second(pixel).rgb, sample_second(pixel + vec2f(side, 0.0)).rgb, place.b - square);
}

@fragment
fn grade(@builtin(position) at: vec4f) -> @location(0) vec4f {
    const grey = 0.18;
    let c = post_load(vec2i(at.xy));
    var rgb = clamp(c.rgb / cover(c) * settings.gain * settings.color, vec3f(1e-9), vec3f(60000.0));
    rgb = min(grey * pow(rgb / grey, vec3f(settings.contrast)), vec3f(60000.0));
    rgb = max(mix(vec3f(dot(rgb, vec3f(0.2126, 0.7152, 0.0722))), rgb, settings.saturation), vec3f(0.0));
    var srgb = pow(max(mix(settings.black.rgb, settings.white.rgb, to_srgb(rgb)), vec3f(1e-9)), settings.gamma.rgb);
    if settings.choice > 0.0 {
        srgb = look_up(srgb, settings.choice);
    }
    return finish(c, from_srgb(srgb));
}

@fragment
fn vignette(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let c = post_load(vec2i(at.xy));
    let outwards = length(at.xy / view.size - 0.5) * sqrt(2.0);
    let shade = smoothstep(1.0 - settings.choice, 1.0, outwards) * settings.strength;
    return post_finite(vec4f(mix(c.rgb, settings.color * c.a, shade), c.a));
}

@fragment
fn dither(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let c = post_load(vec2i(at.xy));
    // The R2 sequence in 32-bit fixed point, whose values are spread evenly over any small patch.
    let noise = f32(u32(at.x) * 3242174889u + u32(at.y) * 2447445414u) / 4294967296.0 - 0.5;
    let srgb = to_srgb(c.rgb);
    // Rounding here leaves nothing to a GPU's own encoding of sRGB, which need not round evenly.
    let level = round(srgb * 255.0 + noise * settings.gain * vec3f(srgb > vec3f(0.0)));
    return post_finite(vec4f(from_srgb(level / 255.0), c.a));
}

@fragment
fn clean(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return post_load(vec2i(at.xy));
}

@fragment
fn magenta() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 1.0, 1.0);
}
