// Runs a built-in effect, which is given the name post_step, as a fragment shader.
@fragment
fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return post_step(at.xy);
}
