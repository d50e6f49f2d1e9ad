// Wet cobbles, laid over the world so that any path can be paved.
//! param tile: vec2 = 150, 72
//! param steps: number = 0
//! texture stones = "cobbles" repeat
//! texture slopes = "cobbles normals" repeat data

fn material(s: Surface) -> Surface {
    let at = vec2f(s.world.x, -s.world.y) / param_tile(s);
    var out = s;
    out.color *= sample_stones(at);
    out.normal = sample_slopes(at).xyz * 2.0 - 1.0;
    out.specular = 0.22 * sample_stones(at).r;
    out.shininess = 40.0;
    out.steps = param_steps(s);
    return out;
}
