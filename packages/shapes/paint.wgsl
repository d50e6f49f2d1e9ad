// Mixes a shape's gradient. A stop is two words: its colour, premultiplied, and its place.
fn shape_gradient(shape: u32, at: f32) -> vec4f {
    let count = u32(shape_words[shape + 2u].y);
    if count == 0u {
        return vec4f(1.0);
    }
    let first = shape + u32(shape_words[shape + 2u].x);
    var color = shape_words[first];
    var start = shape_words[first + 1u].x;
    for (var i = 1u; i < count && at >= start; i++) {
        let end = shape_words[first + 2u * i + 1u].x;
        color = mix(color, shape_words[first + 2u * i], select((at - start) / max(end - start, 1e-20), 1.0, at >= end));
        start = end;
    }
    return color;
}

// A patch is a part of the image, and the way that it is to be read. All is in the image's pixels.
struct ShapePatch {
    low: vec2f,
    high: vec2f,
    at: vec2f,
    repeats: vec2<bool>,
    // How many of the image's pixels lie across one of the picture's.
    shrink: f32,
}

fn shape_whole_region(shape: u32) -> ShapePatch {
    let region = shape_words[shape + 1u];
    let size = vec2f(textureDimensions(shape_image));
    let low = min(region.xy, size - 1.0);
    let high = select(min(low + region.zw, size), size, region.zw == vec2f(0.0));
    return ShapePatch(low, high, low, vec2(false), 1.0);
}

// Filters by hand, since a sampler can neither wrap nor clamp at the edges of a region.
fn shape_read_level(p: ShapePatch, level: u32, nearest: bool) -> vec4f {
    let step = f32(1u << level);
    let first = ceil(p.low / step);
    let count = floor(p.high / step) - first;
    // Only pixels that lie wholly inside are used, and one repeat is stretched over those.
    let at = select(p.at / step - first, (p.at - p.low) / (p.high - p.low) * count, p.repeats) - 0.5;
    let taps = floor(at).xyxy + vec4f(0.0, 0.0, 1.0, 1.0);
    let wrapped = select(taps, taps - floor((taps + 0.5) / count.xyxy) * count.xyxy, p.repeats.xyxy);
    let t = vec4i(first.xyxy + clamp(wrapped, vec4f(0.0), count.xyxy - 1.0));
    let weight = select(at - taps.xy, floor(at - taps.xy + 0.5), nearest);
    let l = i32(level);
    return mix(
        mix(textureLoad(shape_image, t.xy, l), textureLoad(shape_image, t.zy, l), weight.x),
        mix(textureLoad(shape_image, t.xw, l), textureLoad(shape_image, t.zw, l), weight.x),
        weight.y,
    );
}

fn shape_read_patch(shape: u32, p: ShapePatch) -> vec4f {
    let nearest = shape_words[shape + 2u].w != 0.0;
    var level = select(clamp(log2(max(p.shrink, 1.0)) - 0.01, 0.0, f32(textureNumLevels(shape_image) - 1u)), 0.0, nearest);
    while level > 0.0 {
        let step = f32(1u << u32(ceil(level)));
        if all(ceil(p.low / step) < floor(p.high / step)) {
            break;
        }
        level = ceil(level) - 1.0;
    }
    var color = vec4f(0.0);
    for (var l = floor(level); l <= ceil(level); l += 1.0) {
        color += shape_read_level(p, u32(l), nearest) * (1.0 - abs(level - l));
    }
    return color;
}
