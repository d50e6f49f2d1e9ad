// A panel is a nine-slice or a tiled image. After the header:
//   3: its top left corner, and its size
//   4: its left, top, right and bottom borders, in the image's pixels
//   5: the same as they are drawn, in units
//   6: the size of a tile, and how far the tiles are moved, right and down
//   7: whether the edges are tiled; whether the centre is; whether the centre is left out

// Returns the slice that a place is in along each axis, from 0 to 2.
fn shape_panel_slice(shape: u32, at: vec2f) -> vec2f {
    let drawn = shape_words[shape + 5u];
    let late = (at >= shape_words[shape + 3u].zw - drawn.zw) & (drawn.zw > vec2f(0.0));
    return select(select(vec2f(1.0), vec2f(2.0), late), vec2f(0.0), at < drawn.xy);
}

fn shape_panel_spot(shape: u32, point: vec2f, pixel: vec2f) -> ShapeSpot {
    let area = shape_words[shape + 3u];
    let at = vec2f(point.x - area.x, area.y - point.y);
    let hollow = shape_words[shape + 7u].z != 0.0 && all(shape_panel_slice(shape, at) == vec2f(1.0));
    return ShapeSpot(select(1.0, 0.0, hollow), 0.0, at / area.zw, pixel / area.zw);
}

fn shape_panel_patch(shape: u32, region: ShapePatch, uv: vec2f, spread: vec2f) -> ShapePatch {
    let size = shape_words[shape + 3u].zw;
    let borders = shape_words[shape + 4u];
    let drawn = shape_words[shape + 5u];
    let tile = shape_words[shape + 6u];
    let style = shape_words[shape + 7u];
    let at = saturate(uv) * size;
    let slice = shape_panel_slice(shape, at);
    let early = slice == vec2f(0.0);
    let middle = slice == vec2f(1.0);
    let late = slice == vec2f(2.0);

    var p: ShapePatch;
    p.low = select(select(region.low + borders.xy, region.high - borders.zw, late), region.low, early);
    p.high = select(select(region.high - borders.zw, region.high, late), region.low + borders.xy, early);
    // Borders that meet leave no middle, so it repeats the pixel beside it.
    p.low = min(p.low, region.high - 1.0);
    p.high = max(p.high, p.low + 1.0);
    p.repeats = middle & vec2(select(style.x, style.y, all(middle)) != 0.0);
    let start = select(select(drawn.xy + tile.zw, size - drawn.zw, late), vec2f(0.0), early);
    let span = select(select(select(size - drawn.xy - drawn.zw, tile.xy, p.repeats), drawn.zw, late), drawn.xy, early);
    let density = (p.high - p.low) / max(span, vec2f(1e-20));
    p.at = p.low + (at - start) * density;
    let shrink = density * spread * size;
    p.shrink = max(shrink.x, shrink.y);
    return p;
}
