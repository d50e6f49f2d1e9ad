// Returns a surface's final colour, with premultiplied alpha, for a material with a source.
fn shade(given: Surface) -> vec4f {
    var s = given;
    s.color = straight_alpha(given.color);
    s = material(s);
    let normal = vec3f(given.axes * s.normal.xy, s.normal.z);
    s.normal = normalize(select(vec3f(0.0, 0.0, 1.0), normal, dot(normal, normal) > 1e-12));
    let alpha = saturate(s.color.a);
    return vec4f(clamp(surface_light(s) + s.emission, vec3f(0.0), vec3f(65504.0)) * alpha, alpha);
}
