struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) radius: f32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @location(0) ring: vec3f) -> Corner {
    let side = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let offset = side * (ring.z + 2.0 / view.pixels_per_unit);
    return Corner(to_clip(ring.xy + offset), offset, ring.z);
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let pixels_outside = (length(in.offset) - in.radius) * view.pixels_per_unit;
    let edge = 0.5 * saturate(1.5 - abs(pixels_outside));
    let fill = 0.03 * saturate(-pixels_outside);
    return vec4f(0.4, 0.8, 1.0, 1.0) * max(edge, fill); // Linear, and premultiplied.
}
