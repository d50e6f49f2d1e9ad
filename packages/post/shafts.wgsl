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

@fragment
fn shafts_pick(@builtin(position) at: vec4f) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        sum += excess(post_load(vec2i(at.xy) * 2 + vec2i(i & 1, i >> 1u)).rgb, settings.threshold, 0.0);
    }
    let near = 1.0 - smoothstep(0.75, 1.0, distance(at.xy * 2.0, settings.light) / settings.radius);
    return vec4f(sum / 4.0 * near, 0.0);
}

@fragment
fn shafts_gather(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let light = settings.light / 2.0;
    var sum = vec4f(0.0);
    var total = 0.0;
    var part = 1.0;
    for (var i = 0; i < 8; i++) {
        // Taps crowd towards the light, so each counts for the length that it stands for.
        sum += part * post_sample(mix(light, at.xy, part));
        total += part;
        part *= settings.ratio;
    }
    return sum / total;
}

@fragment
fn shafts_add(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return add_light(at.xy, settings.color * sample_second(at.xy / 2.0).rgb);
}
