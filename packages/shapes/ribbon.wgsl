// A ribbon is a line or a trail. After the header:
//   3: its number of segments; whether it is closed; its join; its cap
//   4: its miter limit; the length of one repeat of its image, or zero to stretch that
//   5 on: two words for each knot: x, y, radius, place in the gradient; then the direction onward, its length, the distance so far

const SHAPE_MITER = 0.0;
const SHAPE_BEVEL = 1.0;
const SHAPE_BUTT = 0.0;
const SHAPE_ROUND = 2.0;

fn shape_knot(shape: u32, index: i32) -> vec4f {
    return shape_words[shape + 5u + 2u * u32(index)];
}

fn shape_onward(shape: u32, index: i32) -> vec4f {
    return shape_words[shape + 6u + 2u * u32(index)];
}

fn shape_left_of(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}

// Returns the width of a pixel along a direction.
fn shape_pixel_along(direction: vec2f, pixel: vec2f) -> f32 {
    return max(length(direction * pixel), 1e-20);
}

// Returns how much of a pixel a band covers, so that a thin line grows fainter and not ragged.
fn shape_band(offset: f32, radius: f32, pixel: f32) -> f32 {
    return saturate(0.5 + (radius - offset) / pixel) - saturate(0.5 - (radius + offset) / pixel);
}

fn shape_disc(offset: vec2f, radius: f32, pixel: vec2f) -> f32 {
    let far = length(offset);
    return shape_band(far, radius, shape_pixel_along(select(offset / far, vec2f(1.0, 0.0), far == 0.0), pixel));
}

fn shape_join_between(shape: u32, a: vec2f, b: vec2f) -> f32 {
    let join = shape_words[shape + 3u].z;
    let limit = shape_words[shape + 4u].x;
    return select(join, SHAPE_BEVEL, join == SHAPE_MITER && (1.0 + dot(a, b)) * limit * limit < 2.0);
}

// Returns the corner of a box around a segment, its caps and the join at its end.
fn shape_ribbon_corner(shape: u32, segment: i32, corner: vec2f, pixel: vec2f) -> vec2f {
    let style = shape_words[shape + 3u];
    let count = i32(style.x);
    let a = shape_knot(shape, segment);
    let b = shape_knot(shape, segment + 1);
    let way = shape_onward(shape, segment);
    let capped = select(1.0, 0.0, style.w == SHAPE_BUTT);
    var reach = vec2f(select(0.0, a.z * capped, segment == 0 && style.y == 0.0), b.z * capped);
    if segment < count - 1 || style.y != 0.0 {
        let next = shape_onward(shape, (segment + 1) % count).xy;
        let cosine = dot(way.xy, next);
        let sine = abs(dot(shape_left_of(way.xy), next));
        let tip = select(0.0, sine / max(1.0 + cosine, 1e-6), shape_join_between(shape, way.xy, next) == SHAPE_MITER);
        reach.y = b.z * max(select(sine, 1.0, cosine < 0.0), tip);
    }
    reach += dot(abs(way.xy), pixel);
    let across = max(a.z, b.z) + dot(abs(way.yx), pixel);
    return select(a.xy - way.xy * reach.x, b.xy + way.xy * reach.y, corner.x > 0.5) + shape_left_of(way.xy) * across * (2.0 * corner.y - 1.0);
}

// Limits a segment's coverage at one of its ends. The offset is from that end, and out points away from the segment.
fn shape_segment_end(shape: u32, side: f32, offset: vec2f, radius: f32, out: vec2f, next: vec2f, capped: bool, pixel: vec2f) -> f32 {
    let beyond = dot(offset, out);
    let soft = shape_pixel_along(out, pixel);
    if beyond < -soft {
        return side;
    }
    if capped {
        let cap = shape_words[shape + 3u].w;
        if cap == SHAPE_ROUND {
            return select(side, shape_disc(offset, radius, pixel), beyond > 0.0);
        }
        return side * saturate(0.5 + (select(radius, 0.0, cap == SHAPE_BUTT) - beyond) / soft);
    }
    let join = shape_join_between(shape, out, next);
    var coverage = side;
    let turn = out - next;
    if join == SHAPE_BEVEL && dot(turn, turn) > 1e-6 {
        let normal = normalize(turn);
        coverage = min(side, saturate(0.5 + (radius * length(out + next) / 2.0 - dot(offset, normal)) / shape_pixel_along(normal, pixel)));
    }
    if beyond <= 0.0 {
        return coverage;
    }
    if dot(offset, next) > 0.01 * soft {
        return coverage * saturate(0.5 - beyond / soft);
    }
    if join == SHAPE_ROUND {
        return shape_disc(offset, radius, pixel);
    }
    return min(coverage, shape_band(dot(offset, shape_left_of(next)), radius, shape_pixel_along(shape_left_of(next), pixel)));
}

// Every segment near a pixel runs this same loop over the others, so they all agree on the one that draws it.
fn shape_ribbon_spot(shape: u32, own: i32, before: i32, after: i32, point: vec2f, pixel: vec2f) -> ShapeSpot {
    let style = shape_words[shape + 3u];
    let count = i32(style.x);
    var best = -1;
    var coverage = 0.0;
    var nearest = 0.0;
    for (var i = own - before; i <= own + after; i++) {
        let segment = (i + count) % count;
        let a = shape_knot(shape, segment);
        let b = shape_knot(shape, segment + 1);
        let way = shape_onward(shape, segment);
        let along = dot(point - a.xy, way.xy);
        let across = dot(point - a.xy, shape_left_of(way.xy));
        let open = style.y == 0.0;
        let next = shape_onward(shape, (segment + 1) % count).xy;
        let wide = pixel.x + pixel.y;
        let early = along < -wide && (segment > 0 || !open);
        let late = along > way.z + wide && dot(point - b.xy, next) > wide && (segment < count - 1 || !open);
        if early || late {
            continue;
        }
        let part = saturate(along / way.z);
        let slope = select(0.0, (b.z - a.z) / way.z, part > 0.0 && part < 1.0);
        let side = shape_band(across, mix(a.z, b.z, part), shape_pixel_along(shape_left_of(way.xy) - way.xy * slope * sign(across), pixel));
        if side <= 0.0 || side < coverage {
            continue;
        }
        let previous = shape_onward(shape, (segment + count - 1) % count).xy;
        // The gap at a segment's start is drawn by the one before it.
        var start = side * saturate(0.5 + along / shape_pixel_along(way.xy, pixel));
        if along >= 0.0 || (open && segment == 0) {
            start = shape_segment_end(shape, side, point - a.xy, a.z, -way.xy, -previous, open && segment == 0, pixel);
        }
        let covered = min(start, shape_segment_end(shape, side, point - b.xy, b.z, way.xy, next, open && segment == count - 1, pixel));
        let far = length(vec2f(along - part * way.z, across));
        if covered > coverage || (covered == coverage && (far < nearest || (far == nearest && segment < best))) {
            best = segment;
            coverage = covered;
            nearest = far;
        }
    }
    let a = shape_knot(shape, own);
    let b = shape_knot(shape, own + 1);
    let way = shape_onward(shape, own);
    let along = dot(point - a.xy, way.xy);
    let across = dot(point - a.xy, shape_left_of(way.xy));
    let part = saturate(along / way.z);
    let width = max(2.0 * mix(a.z, b.z, part), 1e-20);
    let in_join = (style.y != 0.0 || own < count - 1) && along > way.z;

    var spot: ShapeSpot;
    spot.coverage = select(0.0, coverage, best == own);
    spot.at = mix(a.w, b.w, part);
    spot.uv = vec2f(spot.at, 0.5 - across / width);
    if in_join {
        // Round the outside of a join, v goes by the distance from the line, as the edge does.
        let next = shape_onward(shape, (own + 1) % count).xy;
        let far = select(max(abs(across), abs(dot(point - b.xy, shape_left_of(next)))), length(point - b.xy), style.z == SHAPE_ROUND);
        spot.uv.y = 0.5 + select(-far, far, dot(shape_left_of(way.xy), next) > 0.0) / width;
    }
    var rate = (b.w - a.w) / way.z;
    let repeat = shape_words[shape + 4u].y;
    if repeat > 0.0 {
        spot.uv.x = (way.w + select(along, way.z, in_join)) / repeat;
        rate = 1.0 / repeat;
    }
    spot.spread = vec2f(rate * shape_pixel_along(way.xy, pixel), shape_pixel_along(shape_left_of(way.xy), pixel) / width);
    return spot;
}
