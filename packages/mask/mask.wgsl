// Draws a mask's content through its shape. The instance holds the flags.

@group(1) @binding(0) var shape: texture_2d<f32>;
@group(2) @binding(0) var content: texture_2d<f32>;

const INVERT = 1u;
const SHOW = 2u;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) flags: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) flags: u32) -> Varyings {
    return Varyings(vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0), flags);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let own = textureLoad(shape, vec2i(in.clip.xy), 0);
    let inside = textureLoad(content, vec2i(in.clip.xy), 0);
    let cover = saturate(own.a);
    switch in.flags {
        case INVERT: { return inside * (1.0 - cover); }
        case SHOW: { return inside * cover + own * (1.0 - inside.a); }
        case INVERT | SHOW: { return own + inside * (1.0 - cover); }
        default: { return inside * cover; }
    }
}
