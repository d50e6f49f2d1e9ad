//! param shift: number = 2

fn effect(p: Pixel) -> vec4f {
    return scene_at(p.uv + vec2f(param_shift(p) / view.size.x, 0.0));
}
