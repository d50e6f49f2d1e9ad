// The water's surface: one quad, see-through, and lit by the slope of the waves.

struct Cell { height: f32, speed: f32 }

@group(1) @binding(0) var<storage, read> cells: array<Cell>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f, // From -1 to 1 across the pond.
}

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> Corner {
    let place = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    return Corner(to_clip(place * vec2f(grid) * cell_size / 2.0), place);
}

fn height_of(cell: vec2i) -> f32 {
    let inside = clamp(cell, vec2i(0), grid - 1);
    return cells[inside.y * grid.x + inside.x].height;
}

fn height_at(at: vec2f) -> f32 {
    let cell = vec2i(floor(at));
    let part = fract(at);
    return mix(
        mix(height_of(cell), height_of(cell + vec2i(1, 0)), part.x),
        mix(height_of(cell + vec2i(0, 1)), height_of(cell + vec2i(1, 1)), part.x),
        part.y,
    );
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
    let at = (in.place + 1.0) * vec2f(grid) / 2.0 - 0.5;
    let slope = vec2f(height_at(at + vec2f(1.0, 0.0)), height_at(at + vec2f(0.0, 1.0))) - height_at(at);
    let facing = dot(slope, vec2f(3.0, -4.0));
    let sky = 0.7 * (1.0 - exp(-max(facing, 0.0)));
    let shade = 0.6 * (1.0 - exp(min(facing, 0.0)));

    var color = vec4f(0.01, 0.16, 0.2, 1.0) * 0.4;
    color = mix(color, vec4f(0.0, 0.02, 0.04, 1.0), shade);
    color = mix(color, vec4f(0.55, 0.85, 0.9, 1.0), sky);
    return color * (1.0 - smoothstep(0.99, 1.0, length(in.place)));
}
