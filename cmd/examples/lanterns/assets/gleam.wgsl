// The broken streak under a light that floats.
//! unlit
//! blend additive

fn material(s: Surface) -> Surface {
    let row = s.world.y * 1.3 + view.time * 2.0;
    let x = (s.uv.x - 0.5) * 7.0 + (sin(row * 0.43) + 0.5 * sin(row * 0.9)) * (0.2 + s.uv.y);
    let fade = (1.0 - s.uv.y) * (1.0 - s.uv.y);
    var out = s;
    out.color = vec4f(s.tint.rgb, exp(-x * x) * fade * (0.6 + 0.4 * sin(row + 2.0 * sin(row * 0.31))));
    return out;
}
