// The river. Its image is what a camera sees of the far bank, which it mirrors through moving ripples.
//! unlit
//! param moon: number = 0

fn corner(cell: vec2f) -> f32 {
    let n = vec2u(vec2i(cell)) * vec2u(1597334673u, 3812015801u);
    return f32(((n.x ^ n.y) * 1597334673u) >> 8u) / 8388608.0 - 1.0;
}

fn swell(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    return mix(mix(corner(cell), corner(cell + vec2f(1.0, 0.0)), t.x), mix(corner(cell + vec2f(0.0, 1.0)), corner(cell + 1.0), t.x), t.y);
}

fn material(s: Surface) -> Surface {
    // Ripples grow towards the viewer, as if in perspective.
    let near = s.uv.y;
    let at = vec2f(s.world.x / (26.0 + 50.0 * near), 62.0 * log(1.0 + 2.2 * near));
    let broad = swell(at * 0.45 + vec2f(0.1, -0.5) * view.time);
    let fine = swell(at * 1.4 + vec2f(-0.3, -0.9) * view.time);
    let tilt = vec2f(0.009 * (broad + 0.6 * fine), 0.07 * near * (fine + 0.4 * broad)) * (0.12 + near);

    // The mirror is squeezed, to bring the moon into the picture, and smeared, to draw lights out.
    let place = vec2f(s.uv.x, 1.0 - near * (0.62 + 0.42 * near)) + tilt;
    var seen = vec3f(0.0);
    for (var i = -4; i <= 4; i++) {
        let texel = image_at(place + vec2f(0.0, f32(i) * (0.001 + 0.016 * near))).rgb;
        seen += texel / max(1.0 - texel, vec3f(0.2)) / 9.0;
    }

    let lane = (s.world.x - param_moon(s)) / (22.0 + 60.0 * near);
    let glitter = exp(-lane * lane) * smoothstep(0.35, 0.9, fine + 0.3 * broad) * smoothstep(0.25, 0.7, near);
    var out = s;
    out.color = vec4f(vec3f(0.001, 0.003, 0.012) + seen * vec3f(0.78, 0.74, 0.78) * (1.0 - 0.6 * near) * (1.0 + (0.2 + 0.7 * near) * fine) + vec3f(0.4, 0.5, 0.7) * glitter, 1.0);
    return out;
}
