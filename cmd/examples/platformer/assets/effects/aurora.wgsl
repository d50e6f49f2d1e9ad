// Curtains of light that wave over whatever they are drawn on.
//! blend additive
//! unlit

fn curtain(uv: vec2f, phase: f32) -> f32 {
    let t = view.time * 0.25 + phase;
    let hem = 0.3 + 0.06 * phase + 0.09 * sin(uv.x * 6.0 + t) + 0.035 * sin(uv.x * 15.0 - t * 1.7);
    let folds = 0.7 + 0.3 * sin(uv.x * 90.0 + 3.0 * sin(uv.x * 23.0 + t * 2.0));
    let above = hem - uv.y;
    return smoothstep(-0.015, 0.01, above) * exp(-max(above, 0.0) * 9.0 / folds) * (0.55 + 0.45 * sin(uv.x * 4.0 + phase + t * 0.6));
}

fn material(s: Surface) -> Surface {
    var out = s;
    let glow = curtain(s.uv, 0.0) * vec3f(0.03, 0.42, 0.24) + curtain(s.uv, 2.0) * vec3f(0.1, 0.09, 0.3);
    out.color = vec4f(glow, s.tint.a);
    return out;
}
