struct Settings {
    curvature: f32,
    scanlines: f32,
    lines: f32,
    mask: f32,
    fringe: f32,
}

fn crt(at: vec2f) -> vec4f {
    let flat = at / view.size * 2.0 - 1.0;
    // The middle of each side stays at the picture's edge.
    let bent = flat * (1.0 + settings.curvature * flat.yx * flat.yx);
    let pixel = (bent * 0.5 + 0.5) * view.size;
    let miss = vec2f(bent.x * settings.fringe, 0.0);
    let middle = post_sample(pixel);
    var rgb = vec3f(post_sample(pixel + miss).r, middle.g, post_sample(pixel - miss).b);

    // Lines and stripes both average 1, so the picture keeps its brightness. Lines too fine to draw fade out, and do not beat.
    let high = view.size.y / settings.lines;
    rgb *= 1.0 + settings.scanlines * smoothstep(1.0, 2.0, high) * cos(6.2831853 * fract((pixel.y - 0.5) / high));
    let stripe = vec3f(vec3u(u32(at.x) % 3u) == vec3u(0u, 1u, 2u));
    rgb *= 1.0 + settings.mask * (3.0 * stripe - 1.0);

    let inside = saturate((1.0 - abs(bent)) * view.size / 2.0 + 0.5);
    return post_finite(vec4f(rgb * inside.x * inside.y, middle.a));
}
