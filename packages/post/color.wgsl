// The effects that change each pixel by itself, as steps of one pass. A step whose strength is zero is left out.
struct Settings {
    glow: vec3f,
    // How many times second is halved.
    glow_level: f32,

    tone_strength: f32,
    tone_gain: f32,
    curve: f32,
    unused: f32,

    grade_strength: f32,
    grade_gain: f32,
    table_side: f32,
    contrast: f32,
    balance: vec3f,
    saturation: f32,
    black: vec3f,
    // Whether black, gamma, white or the table changes anything.
    curved: f32,
    gamma: vec4f,
    white: vec4f,

    corners: vec3f,
    vignette_strength: f32,
    softness: vec4f,

    dither_strength: f32,
    noise: f32,
}

// What to divide by for a colour to work on. That is alpha, unless light was added where there is little of it.
fn cover(c: vec4f) -> f32 {
    return max(max(c.a, min(peak(c.rgb), 1.0)), 1e-9);
}

fn finish(c: vec4f, changed: vec3f, strength: f32) -> vec4f {
    return post_finite(vec4f(mix(c.rgb, min(changed * cover(c), vec3f(60000.0)), strength), c.a));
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

fn tone_map(c: vec4f) -> vec4f {
    let rgb = c.rgb / cover(c) * settings.tone_gain;
    switch u32(settings.curve) {
        case 1u: { return finish(c, aces(rgb), settings.tone_strength); }
        case 2u: { return finish(c, rgb / (1.0 + rgb), settings.tone_strength); }
        default: { return finish(c, neutral(rgb), settings.tone_strength); }
    }
}

// The sampler mixes along red and green. Blue goes from one square to the next.
fn look_up(srgb: vec3f, side: f32) -> vec3f {
    let place = saturate(srgb) * (side - 1.0);
    let square = min(floor(place.b), side - 2.0);
    let pixel = place.rg + vec2f(square * side + 0.5, 0.5);
    return mix(sample_second(pixel).rgb, sample_second(pixel + vec2f(side, 0.0)).rgb, place.b - square);
}

fn grade(c: vec4f) -> vec4f {
    const grey = 0.18;
    var rgb = clamp(c.rgb / cover(c) * settings.grade_gain * settings.balance, vec3f(1e-9), vec3f(60000.0));
    if settings.contrast != 1.0 {
        rgb = min(grey * pow(rgb / grey, vec3f(settings.contrast)), vec3f(60000.0));
    }
    rgb = max(mix(vec3f(dot(rgb, vec3f(0.2126, 0.7152, 0.0722))), rgb, settings.saturation), vec3f(0.0));
    if settings.curved > 0.0 {
        var srgb = pow(max(mix(settings.black, settings.white.rgb, to_srgb(rgb)), vec3f(1e-9)), settings.gamma.rgb);
        if settings.table_side > 0.0 {
            srgb = look_up(srgb, settings.table_side);
        }
        rgb = from_srgb(srgb);
    }
    return finish(c, rgb, settings.grade_strength);
}

fn vignette(c: vec4f, pixel: vec2f) -> vec4f {
    let outwards = length(pixel / view.size - 0.5) * sqrt(2.0);
    let shade = smoothstep(1.0 - settings.softness.x, 1.0, outwards) * settings.vignette_strength;
    return post_finite(vec4f(mix(c.rgb, settings.corners * c.a, shade), c.a));
}

fn dither(c: vec4f, pixel: vec2f) -> vec4f {
    // The R2 sequence in 32-bit fixed point, whose values are spread evenly over any small patch.
    let noise = f32(u32(pixel.x) * 3242174889u + u32(pixel.y) * 2447445414u) / 4294967296.0 - 0.5;
    let srgb = to_srgb(c.rgb);
    // Rounding here leaves nothing to a GPU's own encoding of sRGB, which need not round evenly.
    let level = round(srgb * 255.0 + noise * settings.noise * vec3f(srgb > vec3f(0.0)));
    return post_finite(vec4f(from_srgb(level / 255.0), c.a));
}

fn color(at: vec2f) -> vec4f {
    var c = post_load(vec2i(at));
    if settings.glow_level == 1.0 {
        c = post_finite(c + vec4f(settings.glow * spread(at).rgb, 0.0));
    } else if settings.glow_level == 2.0 {
        c = post_finite(c + vec4f(settings.glow * sample_second(at / 4.0).rgb, 0.0));
    }
    if settings.tone_strength > 0.0 {
        c = tone_map(c);
    }
    if settings.grade_strength > 0.0 {
        c = grade(c);
    }
    if settings.vignette_strength > 0.0 {
        c = vignette(c, at);
    }
    if settings.dither_strength > 0.0 {
        c = dither(c, at);
    }
    return c;
}

fn clean(at: vec2f) -> vec4f {
    return post_load(vec2i(at));
}

fn magenta(at: vec2f) -> vec4f {
    return vec4f(1.0, 0.0, 1.0, 1.0);
}
