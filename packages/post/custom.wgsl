// What a user's effect is given.
struct Pixel {
    // Linear light with premultiplied alpha.
    color: vec4f,
    // From 0 at the view's top left to 1.
    uv: vec2f,
    pixel: vec2f,
    world: vec2f,
    params: array<vec4f, 4>,
}

struct PostSettings {
    params: array<vec4f, 4>,
    strength: f32,
}

@group(3) @binding(0) var<uniform> post_settings: PostSettings;

// The picture so far, smoothly. Beyond the edge it is the edge's.
fn scene_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(post_source, post_sampler, uv, 0.0);
}

@fragment
fn post_custom(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let before = post_load(vec2i(at.xy));
    let after = effect(Pixel(before, at.xy / view.size, at.xy, to_world(at.xy), post_settings.params));
    return post_finite(mix(before, post_clean(after), post_settings.strength));
}
