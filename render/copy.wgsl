// Stretches a view's canvas over its area.

@group(1) @binding(0) var canvas: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) crisp: u32,
}

// The instance is 1 for crisp pixels, or in a bare copy for opaque ones.
@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) crisp: u32) -> Varyings {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return Varyings(vec4f(mix(view.area.xy, view.area.zw, uv), 0.0, 1.0), uv, crisp);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(canvas));
    var pixel = in.uv * size;
    let step = fwidth(pixel);
    if in.crisp != 0u {
        // Only a pixel of the picture that straddles two of the view's is a mixture, and at a whole scale none does.
        let edge = round(pixel);
        let across = (pixel - edge) / min(step, vec2f(1.0));
        pixel = edge + select(across, sign(across) * 0.5, abs(across) > vec2f(0.49));
    }
    return saturate(textureSampleLevel(canvas, smoothly, pixel / size, 0.0));
}

@fragment
fn copy_bare(in: Varyings) -> @location(0) vec4f {
    let color = saturate(textureLoad(canvas, vec2i(in.clip.xy), 0));
    return vec4f(color.rgb, max(color.a, f32(in.crisp)));
}
