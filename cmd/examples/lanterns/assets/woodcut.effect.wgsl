// A print in indigo and vermilion, cut in wavering lines that are wider where the picture is darker. The pitch is in pixels.
//! param pitch: number = 4

fn effect(p: Pixel) -> vec4f {
    let tone = sqrt(dot(p.color.rgb, vec3f(0.3, 0.5, 0.2)));
    let groove = abs(fract(p.pixel.y / param_pitch(p) + 0.6 * sin(p.uv.x * 40.0) + 2.0 * tone) * 2.0 - 1.0);
    let cut = smoothstep(-0.3, 0.3, 1.9 * tone - 0.25 - groove);
    let warmth = smoothstep(0.0, 0.08, p.color.r - p.color.b);
    let ink = mix(vec3f(0.008, 0.014, 0.06), vec3f(0.5, 0.04, 0.015), warmth);
    return vec4f(mix(ink, vec3f(0.85, 0.76, 0.56), cut * cut), p.color.a);
}
