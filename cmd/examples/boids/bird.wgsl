struct Style {
    // How many seconds before the last tick this frame is.
    behind: f32,
    // 1 while time runs backwards.
    rewinding: f32,
    padding: vec2f,
}

@group(1) @binding(0) var<uniform> style: Style;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) position: vec2f, @location(1) velocity: vec2f) -> Varyings {
    // Along the heading, across it, and brightness: a bird's one triangle, then a hawk's body and wings.
    var corners = array(
        vec3f(-9.0, 0.0, 0.05), vec3f(3.0, 1.9, 1.0), vec3f(3.0, -1.9, 1.0),
        vec3f(24.0, 0.0, 1.0), vec3f(-22.0, 5.0, 0.5), vec3f(-22.0, -5.0, 0.5),
        vec3f(14.0, 0.0, 1.0), vec3f(-14.0, 36.0, 0.5), vec3f(-4.0, 0.0, 1.0),
        vec3f(14.0, 0.0, 1.0), vec3f(-14.0, -36.0, 0.5), vec3f(-4.0, 0.0, 1.0),
    );
    let corner = corners[vertex];
    let speed = max(length(velocity), 1e-3);
    let heading = velocity / speed;
    let point = position - velocity * style.behind + heading * corner.x + vec2f(-heading.y, heading.x) * corner.y;

    // Colour follows the heading, so each flock has its own; fright turns it white.
    let across = mix(vec3f(0.02, 0.30, 1.0), vec3f(1.0, 0.10, 0.12), smoothstep(-0.4, 0.4, heading.x));
    let lift = mix(vec3f(0.30, 0.02, 1.0), vec3f(0.05, 1.0, 0.35), step(0.0, heading.y));
    var color = mix(across, lift, pow(abs(heading.y), 3.0));
    color = mix(color, vec3f(1.0, 0.9, 0.7), smoothstep(125.0, 230.0, speed));
    color = mix(color, vec3f(1.0, 0.52, 0.14) * (0.35 + dot(color, vec3f(0.4))), 0.85 * style.rewinding);
    if vertex >= 3u {
        color = vec3f(1.3, 1.2, 1.0);
    }
    return Varyings(to_clip(point), color * corner.z * 0.9);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
