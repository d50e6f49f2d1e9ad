// Closes a circle of darkness on a point of the world.
//! param center: vec2
//! param shut: number = 1

fn effect(p: Pixel) -> vec4f {
    let open = 1.0 - param_shut(p);
    let lit = distance(p.world, param_center(p)) < 520.0 * open * open;
    return select(vec4f(0.004, 0.0024, 0.009, 1.0), p.color, lit);
}
