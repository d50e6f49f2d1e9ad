// A fill is a grid of cells, each with the edges that cross it. After the header:
//   3: the grid's least corner, and the cells in a unit along each axis
//   4: its columns and rows; whether the gradient is radial
//   5: the gradient's start, and the way to its end
//   6 on: for each cell, where its edges start and end, and its backdrop; then the edges

// Returns the area of a box that lies to the right of an edge: negative if the edge falls.
fn shape_area_beside(a: vec2f, b: vec2f, low: vec2f, high: vec2f) -> f32 {
    let y = clamp(vec2f(a.y, b.y), low.yy, high.yy);
    if y.x == y.y {
        return 0.0;
    }
    let x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    let ends = vec2f(min(x.x, x.y), max(x.x, x.y));
    let inside = clamp(ends, low.xx, high.xx);
    var width = high.x - (inside.x + inside.y) / 2.0;
    if ends.y - ends.x > 1e-4 {
        let before = clamp(low.x, ends.x, ends.y) - ends.x;
        width = (before * (high.x - low.x) + (inside.y - inside.x) * width) / (ends.y - ends.x);
    }
    return width * (y.y - y.x);
}

// Nothing is sheared, so a pixel, turned with the shape, is an upright box there. The result is the part of it that is filled.
fn shape_fill_spot(shape: u32, point: vec2f, pixel: vec2f) -> ShapeSpot {
    let grid = shape_words[shape + 3u];
    let size = shape_words[shape + 4u].xy;
    let center = (point - grid.xy) * grid.zw;
    let side = pixel * grid.zw;
    // In a huge shape, a pixel's sides round to its centre, so the cells are found with room to spare.
    let reach = side / 2.0 + 1e-4;
    let first = vec2u(clamp(floor(center - reach), vec2f(0.0), size));
    let end = vec2u(clamp(floor(center + reach) + 1.0, vec2f(0.0), size));
    var area = 0.0;
    for (var row = first.y; row < end.y; row++) {
        for (var column = first.x; column < end.x; column++) {
            let corner = vec2f(vec2u(column, row));
            let low = clamp((corner - center) / side, vec2f(-0.5), vec2f(0.5));
            let high = clamp((corner + 1.0 - center) / side, vec2f(-0.5), vec2f(0.5));
            let cell = shape_words[shape + 6u + row * u32(size.x) + column];
            area += cell.z * (high.x - low.x) * (high.y - low.y);
            for (var i = u32(cell.x); i < u32(cell.y); i++) {
                let edge = (shape_words[shape + i] - center.xyxy) / side.xyxy;
                area += shape_area_beside(edge.xy, edge.zw, low, high);
            }
        }
    }
    var spot: ShapeSpot;
    // Rounding must neither show through the inside nor stain the outside.
    spot.coverage = saturate((area - 0.5) * 1.001 + 0.5);
    spot.uv = vec2f(center.x, size.y - center.y) / size;
    let axis = shape_words[shape + 5u];
    let offset = point - axis.xy;
    spot.at = select(dot(offset, axis.zw) / dot(axis.zw, axis.zw), length(offset) / length(axis.zw), shape_words[shape + 4u].z != 0.0);
    return spot;
}
