// A pixel gathers the mean of what shines between it and the light. Steps that shrink the distance by a ratio compose, so
// three passes of eight make 512.
struct Settings {
    color: vec3f,
    threshold: f32,
    // In the view's pixels.
    light: vec2f,
    radius: f32,
    ratio: f32,
}

fn shafts_pick(at: vec2f) -> vec4f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        sum += excess(post_load(vec2i(at) * 2 + vec2i(i & 1, i >> 1u)).rgb, settings.threshold, 0.0);
    }
    let near = 1.0 - smoothstep(0.75, 1.0, distance(at * 2.0, settings.light) / settings.radius);
    return vec4f(sum / 4.0 * near, 0.0);
}

fn shafts_gather(at: vec2f) -> vec4f {
    let light = settings.light / 2.0;
    var sum = vec4f(0.0);
    var total = 0.0;
    var part = 1.0;
    for (var i = 0; i < 8; i++) {
        // Taps crowd towards the light, so each counts for the length that it stands for.
        sum += part * post_sample(mix(light, at, part));
        total += part;
        part *= settings.ratio;
    }
    return sum / total;
}

fn shafts_add(at: vec2f) -> vec4f {
    return add_light(at, settings.color * sample_second(at / 2.0).rgb);
}
