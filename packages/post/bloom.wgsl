// Each level has exactly half the pixels of the last, rounded up, so that an odd size shifts nothing.
struct Settings {
    color: vec3f,
    threshold: f32,
    knee: f32,
    // The shares of the source and of the smaller level in second.
    own: f32,
    smaller: f32,
}

// The threshold comes before any averaging, so that a small light is as bright wherever it lies on the grid.
fn bloom_pick(at: vec2f) -> vec4f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 16; i++) {
        let offset = vec2i(i & 3, i >> 2u);
        let share = 4.0 - 2.0 * abs(vec2f(offset) - 1.5);
        sum += share.x * share.y * excess(post_load(vec2i(at) * 2 - 1 + offset).rgb, settings.threshold, settings.knee);
    }
    return vec4f(sum / 64.0, 0.0);
}

fn bloom_pick_wide(at: vec2f) -> vec4f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        sum += excess(post_load(vec2i(at) * 2 + vec2i(i & 1, i >> 1u)).rgb, settings.threshold, settings.knee);
    }
    return vec4f(sum / 4.0, 0.0);
}

// A filter this wide keeps a moving light from pulsing.
fn bloom_down(at: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < 9; i++) {
        // Three taps along each axis make the binomial weights 1, 5, 10, 10, 5, 1.
        let offset = vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
        let share = 0.625 - 0.4375 * abs(offset);
        sum += share.x * share.y * post_sample(at * 2.0 + offset * (5.0 / 3.0));
    }
    return sum;
}

fn bloom_up(at: vec2f) -> vec4f {
    return settings.own * post_sample(at) + settings.smaller * spread(at);
}
