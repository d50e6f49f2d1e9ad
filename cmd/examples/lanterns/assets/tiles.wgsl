// Glazed roof tiles: ribs that fan out towards the eaves.
fn material(s: Surface) -> Surface {
    let rib = (s.uv.x - 0.5) / (0.7 + 0.3 * s.uv.y) * 170.0;
    let course = fract(s.world.y / 6.0);
    var out = s;
    out.color = vec4f(s.color.rgb * (0.75 + 0.25 * cos(rib)) * (1.0 - 0.25 * course), s.color.a);
    out.normal = vec3f(0.6 * sin(rib), 0.4, 1.0);
    out.specular = 0.12;
    out.shininess = 16.0;
    return out;
}
