// What a material is given for one pixel of an item, and returns changed.
struct Surface {
    // Linear, with straight alpha: the item's image times its tint.
    color: vec4f,
    tint: vec4f,
    // From (0, 0) at the item's top left to (1, 1).
    uv: vec2f,
    // In the view, from its top left.
    pixel: vec2f,
    world: vec2f,
    // X is to the item's right, y up it, and z towards the viewer.
    normal: vec3f,
    // Added after the light.
    emission: vec3f,
    // A highlight's strength and its exponent.
    specular: f32,
    shininess: f32,
    // The number of toon shades, or zero for smooth shading.
    steps: f32,
    params: array<vec4f, 4>,
    // The directions in the world of the item's right and up.
    axes: mat2x2f,
}

// Starts a surface, for shade, from a colour with premultiplied alpha.
fn surface(color: vec4f, uv: vec2f, pixel: vec2f) -> Surface {
    var s: Surface;
    s.color = color;
    s.tint = vec4f(1.0);
    s.uv = uv;
    s.pixel = pixel;
    s.world = to_world(pixel);
    s.normal = vec3f(0.0, 0.0, 1.0);
    s.shininess = 32.0;
    s.axes = mat2x2f(1.0, 0.0, 0.0, 1.0);
    return s;
}

fn straight_alpha(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-8), color.a);
}

// The item's own image, untinted, with straight alpha.
fn image_at(uv: vec2f) -> vec4f {
    return straight_alpha(item_image(uv));
}
