// The view that is being drawn, which the renderer binds as group 0.
struct View {
    // The rows of the matrix that takes an offset from the centre to clip space.
    clip_x: vec2f,
    clip_y: vec2f,
    // The point of the world in the middle of the view.
    center: vec2f,
    // The view's size in pixels.
    size: vec2f,
    pixels_per_unit: f32,
    // Where the frame lies between the tick before last (0) and the last one (1).
    blend: f32,
    // Simulated seconds, once Frame.KeepTime has been called.
    time: f32,
    // The part of the whole picture that the view fills, in clip space: left, top, right, bottom.
    area: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;

// Takes a point of the world to clip space.
fn to_clip(point: vec2f) -> vec4f {
    let offset = point - view.center;
    return vec4f(dot(view.clip_x, offset), dot(view.clip_y, offset), 0.0, 1.0);
}

// Takes a place in the view, in pixels from its top left corner, to the world.
fn to_world(pixel: vec2f) -> vec2f {
    let offset = (pixel - view.size * 0.5) * view.size * (0.5 / view.pixels_per_unit) / view.pixels_per_unit;
    return view.center + view.clip_x * offset.x - view.clip_y * offset.y;
}
