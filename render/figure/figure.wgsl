
// One entity's figure, as this frame shows it.
struct Figure {
    // Where a unit along each of its own axes leads in the world.
    axis_x: vec2f,
    axis_y: vec2f,
    position: vec2f,
    // For figure_surface.
    slot: u32,
    // Linear, with straight alpha.
    color: vec4f,
}

struct FigureStyle {
    params: array<vec4f, 4>,
    axes: mat2x2f,
}

@group(1) @binding(0) var<storage, read> figure_owners: array<u32>;
@group(1) @binding(1) var<storage, read> figure_poses: array<Figure>;
@group(1) @binding(2) var<storage, read> figure_styles: array<FigureStyle>;

// Returns the figure that a block belongs to. It is for the vertex stage.
fn figure_of(block: u32) -> Figure {
    return figure_poses[figure_owners[block]];
}

// Takes a point of a figure's own space to the world.
fn figure_point(figure: Figure, point: vec2f) -> vec2f {
    return figure.position + figure.axis_x * point.x + figure.axis_y * point.y;
}

// Is surface, with a figure's parameters and axes.
fn figure_surface(slot: u32, color: vec4f, uv: vec2f, pixel: vec2f) -> Surface {
    var s = surface(color, uv, pixel);
    s.params = figure_styles[slot].params;
    s.axes = figure_styles[slot].axes;
    return s;
}
