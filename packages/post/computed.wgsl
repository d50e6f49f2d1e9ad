// Runs a built-in effect, which is given the name post_step, as a compute shader.
@group(3) @binding(1) var post_result: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(post_result)) {
        textureStore(post_result, id.xy, post_step(vec2f(id.xy) + 0.5));
    }
}
