
// The stages for materials that read only a sprite's colour.

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) slot: u32) -> Varyings {
    return corner_of(vertex, slot);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let color = page_at(within_sprite(in.pixel, in.limits, in.level), in.level) * unpack_tint(in.tint);
    return shade(surface(color, vec2f(), in.clip.xy));
}

fn item_image(uv: vec2f) -> vec4f {
    return vec4f(1.0);
}
