// Time running backwards: the picture ripples inwards, its colours part, and all but its lights turn blue.

fn effect(p: Pixel) -> vec4f {
    let out = (p.uv - 0.5) * vec2f(view.size.x / view.size.y, 1.0);
    let far = length(out);
    let ripple = sin(far * 42.0 - view.time * 7.0) * far;
    let uv = p.uv + out * ripple * 0.012;
    let fringe = out * far * 0.012;
    let color = vec3f(scene_at(uv + fringe).r, scene_at(uv).g, scene_at(uv - fringe).b);

    let tone = dot(color, vec3f(0.35, 0.5, 0.15));
    let cold = tone * vec3f(0.5, 0.9, 1.6) + vec3f(0.01, 0.03, 0.08) * (ripple + far);
    let lines = 1.0 - 0.16 * step(0.5, fract(p.pixel.y / 2.0));
    return vec4f(mix(cold, color, 0.3 + 0.6 * smoothstep(0.55, 0.9, tone)) * lines, 1.0);
}
