// Blur and pixelation, which both work along one axis at a time.
struct Settings {
    axis: vec2f,
    // A deviation, the side of a block, or the source's pixels in one of the target's.
    size: f32,
}

fn blur_resize(at: vec2f) -> vec4f {
    return post_sample(at * settings.size);
}

fn blur_along(at: vec2f) -> vec4f {
    var sum = post_sample(at);
    var total = 1.0;
    // One tap between two pixels weighs them both.
    for (var x = 1.0; x <= max(4.0 * settings.size, 1.0); x += 2.0) {
        let pair = vec2f(x, x + 1.0) / settings.size;
        let shares = exp(-0.5 * pair * pair);
        let share = shares.x + shares.y;
        let offset = settings.axis * (x + shares.y / max(share, 1e-20));
        sum += share * (post_sample(at + offset) + post_sample(at - offset));
        total += 2.0 * share;
    }
    return sum / total;
}

// Averages each block along the axis into one pixel. The last block can be short.
fn pixelate_along(at: vec2f) -> vec4f {
    let first = floor(at) * mix(vec2f(1.0), vec2f(settings.size), settings.axis);
    let count = clamp(dot(view.size - first, settings.axis), 1.0, settings.size);
    var sum = vec4f(0.0);
    for (var i = 0.0; i < count; i += 1.0) {
        sum += post_load(vec2i(first + i * settings.axis));
    }
    return sum / count;
}

fn pixelate_spread(at: vec2f) -> vec4f {
    return post_load(vec2i(at) / i32(settings.size));
}
