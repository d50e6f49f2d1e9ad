// How items take light. gather.wgsl says what the three planes hold.
@group(3) @binding(0) var light_plane_0: texture_2d<f32>;
@group(3) @binding(1) var light_plane_1: texture_2d<f32>;
@group(3) @binding(2) var light_plane_2: texture_2d<f32>;
@group(3) @binding(3) var light_sampler: sampler;

fn flat_light(pixel: vec2f) -> vec3f {
    return textureSampleLevel(light_plane_0, light_sampler, pixel / view.size, 0.0).rgb;
}

// For one channel, returns the light that a surface's slope gains or loses against a flat one, and its highlight.
// Lights from opposite sides shorten their summed direction, and so count as ambient light does.
fn light_on_slope(s: Surface, toward: vec3f) -> vec2f {
    let amount = length(toward);
    if amount < 1e-6 {
        return vec2f();
    }
    let to_light = toward / amount;
    // A flat surface takes all of a light however low it is, so the gain of a slope needs a limit.
    let gain = max((dot(s.normal, to_light) - to_light.z) / max(to_light.z, 0.5), -1.0);
    let halfway = normalize(to_light + vec3f(0.0, 0.0, 1.0));
    let highlight = pow(clamp(dot(s.normal, halfway), 1e-6, 1.0), max(s.shininess, 1.0));
    return amount * vec2f(gain, highlight * saturate(1.0 + gain));
}

// Rounds a light's brightness to steps that look evenly spaced, and keeps its hue.
fn light_in_steps(light: vec3f, steps: f32) -> vec3f {
    let level = max(max(light.r, light.g), max(light.b, 1e-9));
    let shade = sqrt(level) * steps;
    // Derivatives are not allowed everywhere that this is called, so the border is smoothed over a fixed part of a step.
    let rounded = (floor(shade) + smoothstep(0.48, 0.52, fract(shade))) / steps;
    return light * (rounded * rounded / level);
}

fn surface_light(s: Surface) -> vec3f {
    let uv = s.pixel / view.size;
    let a = textureSampleLevel(light_plane_0, light_sampler, uv, 0.0);
    let b = textureSampleLevel(light_plane_1, light_sampler, uv, 0.0);
    let c = textureSampleLevel(light_plane_2, light_sampler, uv, 0.0);
    let red = light_on_slope(s, b.xyz);
    let green = light_on_slope(s, c.xyz);
    let blue = light_on_slope(s, vec3f(b.w, c.w, a.w));
    var diffuse = max(a.rgb + vec3f(red.x, green.x, blue.x), vec3f(0.0));
    var highlight = vec3f(red.y, green.y, blue.y) * max(s.specular, 0.0);
    if s.steps >= 1.0 {
        diffuse = light_in_steps(diffuse, s.steps);
        highlight = light_in_steps(highlight, s.steps);
    }
    return s.color.rgb * diffuse + highlight;
}
