// What nodes call. A function that has ANY in it is written out for each type that it is used with.
// Blank lines divide the functions, and each comes before those that it calls.

fn graph_smoothstep_ANY(low: ANY, high: ANY, x: ANY) -> ANY {
    let t = graph_rise_ANY(low, high, x);
    return t * t * (3.0 - 2.0 * t);
}

fn graph_rise_ANY(low: ANY, high: ANY, x: ANY) -> ANY {
    return select(saturate((x - low) / (high - low)), step(low, x), low == high);
}

fn graph_remap_ANY(x: ANY, low: ANY, high: ANY, start: ANY, end: ANY) -> ANY {
    return mix(start, end, graph_divide_ANY(x - low, high - low));
}

fn graph_modulo_ANY(a: ANY, b: ANY) -> ANY {
    return select(a - b * floor(a / b), ANY(0.0), b == ANY(0.0));
}

fn graph_normalize_ANY(x: ANY) -> ANY {
    return graph_divide_ANY(x, ANY(length(x)));
}

fn graph_posterize_ANY(x: ANY, steps: ANY) -> ANY {
    return graph_divide_ANY(floor(x * steps), steps);
}

fn graph_linear_gradient(at: vec2f, start: vec2f, end: vec2f) -> f32 {
    let along = end - start;
    return saturate(graph_divide_f32(dot(at - start, along), dot(along, along)));
}

fn graph_bump(height: f32, strength: f32, world: vec2f) -> vec3f {
    let across = dpdx(world);
    let down = dpdy(world);
    let slope = graph_divide_vec2f(dpdx(height) * across + dpdy(height) * down, vec2f(dot(across, across)));
    return normalize(vec3f(-strength * slope, 1.0));
}

fn graph_divide_ANY(a: ANY, b: ANY) -> ANY {
    return select(a / b, ANY(0.0), b == ANY(0.0));
}

fn graph_power_ANY(x: ANY, exponent: ANY) -> ANY {
    let size = select(pow(abs(x), exponent), ANY(0.0), x == ANY(0.0));
    let odd = select(ANY(1.0), sign(x), fract(exponent / 2.0) == ANY(0.5));
    return select(size * odd, ANY(1.0), exponent == ANY(0.0));
}

fn graph_log_ANY(x: ANY) -> ANY {
    return select(log(x), ANY(0.0), x <= ANY(0.0));
}

fn graph_dot_ANY(a: ANY, b: ANY) -> f32 {
    return graph_sum_ANY(a * b);
}

fn graph_sum_f32(x: f32) -> f32 { return x; }

fn graph_sum_vec2f(x: vec2f) -> f32 { return x.x + x.y; }

fn graph_sum_vec3f(x: vec3f) -> f32 { return x.x + x.y + x.z; }

fn graph_sum_vec4f(x: vec4f) -> f32 { return x.x + x.y + x.z + x.w; }

fn graph_polar(at: vec2f, center: vec2f) -> vec2f {
    let offset = at - center;
    return vec2f(length(offset), fract(graph_angle(-offset.y, offset.x) / 6.2831853));
}

fn graph_angle(y: f32, x: f32) -> f32 {
    return select(atan2(y, x), sign(y) * 1.5707963, x == 0.0);
}

fn graph_twirl(at: vec2f, center: vec2f, angle: f32) -> vec2f {
    return graph_rotate(at, angle * distance(at, center), center);
}

fn graph_rotate(at: vec2f, angle: f32, center: vec2f) -> vec2f {
    let offset = at - center;
    return center + cos(angle) * offset + sin(angle) * vec2f(-offset.y, offset.x);
}

fn graph_box(at: vec2f, center: vec2f, size: vec2f, corner: f32) -> f32 {
    let beyond = abs(at - center) - size / 2.0 + corner;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - corner;
}

fn graph_checker(at: vec2f) -> f32 {
    return 2.0 * fract((floor(at.x) + floor(at.y)) / 2.0);
}

fn graph_normal_map(texel: vec3f, strength: f32) -> vec3f {
    let normal = texel * 2.0 - 1.0;
    return normalize(vec3f(normal.xy * strength, max(normal.z, 1e-4)));
}

fn graph_saturation(color: vec4f, amount: f32) -> vec4f {
    let grey = dot(color.rgb, vec3f(0.2126, 0.7152, 0.0722));
    return vec4f(max(mix(vec3f(grey), color.rgb, amount), vec3f(0.0)), color.a);
}

fn graph_hue(color: vec4f, turns: f32) -> vec4f {
    let axis = vec3f(0.57735027);
    let angle = turns * 6.2831853;
    let turned = mix(axis * dot(axis, color.rgb), color.rgb, cos(angle)) + cross(axis, color.rgb) * sin(angle);
    return vec4f(max(turned, vec3f(0.0)), color.a);
}

fn graph_hsv(hue: f32, saturation: f32, value: f32) -> vec4f {
    let pure = saturate(abs(fract(hue + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    let srgb = max(value * mix(vec3f(1.0), pure, saturation), vec3f(0.0));
    return vec4f(select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045)), 1.0);
}

fn graph_over(top: vec4f, bottom: vec4f) -> vec4f {
    let under = bottom.a * (1.0 - top.a);
    return vec4f((top.rgb * top.a + bottom.rgb * under) / max(top.a + under, 1e-6), top.a + under);
}

fn graph_fractal(at: vec2f, octaves: f32, roughness: f32) -> f32 {
    var sum = 0.0;
    var total = 0.0;
    var weight = 1.0;
    var place = at;
    for (var i = 0; i < clamp(i32(octaves), 1, 8); i++) {
        sum += weight * graph_noise(place);
        total += weight;
        weight *= saturate(roughness);
        // The shift keeps the octaves' lattices from lining up.
        place = place * 2.0 + vec2f(17.3, 5.7);
    }
    return sum / total;
}

fn graph_noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = at - cell;
    let ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let low = mix(graph_slope(cell, t, vec2f(0.0, 0.0)), graph_slope(cell, t, vec2f(1.0, 0.0)), ease.x);
    let high = mix(graph_slope(cell, t, vec2f(0.0, 1.0)), graph_slope(cell, t, vec2f(1.0, 1.0)), ease.x);
    return 0.5 + 0.70710678 * mix(low, high, ease.y);
}

fn graph_slope(cell: vec2f, within: vec2f, corner: vec2f) -> f32 {
    let angle = graph_random(cell + corner).x * 6.2831853;
    return dot(vec2f(cos(angle), sin(angle)), within - corner);
}

fn graph_value_noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let ease = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(graph_random(cell).x, graph_random(cell + vec2f(1.0, 0.0)).x, ease.x);
    let high = mix(graph_random(cell + vec2f(0.0, 1.0)).x, graph_random(cell + 1.0).x, ease.x);
    return mix(low, high, ease.y);
}

fn graph_cells(at: vec2f, jitter: f32) -> vec3f {
    var found = vec3f(9.0, 9.0, 0.0);
    for (var i = 0; i < 9; i++) {
        let cell = floor(at) + vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
        let random = graph_random(cell);
        let away = distance(at, cell + 0.5 + (random.xy - 0.5) * saturate(jitter));
        found = select(vec3f(found.x, min(found.y, away), found.z), vec3f(away, found.x, random.z), away < found.x);
    }
    return found;
}

// Three numbers from 0 to 1 for the square that a point is in. Integers make them the same on every GPU.
fn graph_random(at: vec2f) -> vec3f {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    var bits = vec3u(cell.x * 0x9e3779b1u + cell.y * 0x7feb352du) + vec3u(0x68e31da4u, 0xb5297a4du, 0x1b56c4e9u);
    bits = (bits ^ (bits >> vec3u(16u))) * 0x85ebca6bu;
    bits = (bits ^ (bits >> vec3u(13u))) * 0xc2b2ae35u;
    return vec3f((bits ^ (bits >> vec3u(16u))) >> vec3u(8u)) / 16777216.0;
}
