// Dressed stone, laid over the world so that the bridge and the quay share their courses.
//! param steps: number = 0
//! texture stones = "masonry" repeat
//! texture slopes = "masonry normals" repeat data

fn material(s: Surface) -> Surface {
    let at = vec2f(s.world.x, -s.world.y) / 76.0;
    var out = s;
    out.color *= sample_stones(at);
    out.normal = sample_slopes(at).xyz * 2.0 - 1.0;
    out.specular = 0.05;
    out.shininess = 20.0;
    out.steps = param_steps(s);
    return out;
}
