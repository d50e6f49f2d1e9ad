// Works out, from a glyph's curves, how much of a pixel it covers. internal/atlas describes the cells.
// Points are in steps, 65,535 of which span the glyph's bounds.

@group(1) @binding(4) var<storage, read> text_cells: array<vec4u>;

const TEXT_STEPS = 65535.0;

fn text_unpack_point(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u));
}

// Finds where a curve, a t² + b t, has gone a distance in the direction that it keeps to.
// This form of the root holds for straight lines too.
fn text_reach(a: f32, b: f32, gone: f32, direction: f32) -> f32 {
    let divisor = abs(b) + sqrt(max(b * b + 4.0 * a * gone, 0.0));
    return clamp(2.0 * gone * direction / max(divisor, 1e-12), 0.0, 1.0);
}

// Returns the area of a box, from the origin to size, that lies left of a curve; negative if the curve goes down.
fn text_area_left_of(p0: vec2f, p1: vec2f, p2: vec2f, size: vec2f) -> f32 {
    let first = clamp(p0, vec2f(0.0), size);
    let last = clamp(p2, vec2f(0.0), size);
    if first.x == last.x || first.y == last.y {
        return first.x * (last.y - first.y);
    }
    let a = (p2 - p1) - (p1 - p0);
    let b = 2.0 * (p1 - p0);
    let direction = sign(p2 - p0);
    // The curve is level with the box from low to high, and inside it from enter to leave.
    let low = text_reach(a.y, b.y, first.y - p0.y, direction.y);
    let high = text_reach(a.y, b.y, last.y - p0.y, direction.y);
    let enter = min(max(text_reach(a.x, b.x, first.x - p0.x, direction.x), low), high);
    let leave = min(max(text_reach(a.x, b.x, last.x - p0.x, direction.x), low), high);
    let entry = clamp((a * enter + b) * enter + p0, min(first, last), max(first, last));
    let exit = clamp((a * leave + b) * leave + p0, min(first, last), max(first, last));
    let span = leave - enter;
    let bulge = (a.y * b.x - a.x * b.y) * span * span * span / 6.0;
    return first.x * (entry.y - first.y) + 0.5 * (entry.x + exit.x) * (exit.y - entry.y) + bulge + last.x * (last.y - exit.y);
}

// Returns the first and the last list that between them have every curve in a range of heights.
fn text_lists_for(glyph: u32, bottom: f32, top: f32) -> vec2u {
    let bands = f32(text_cells[glyph + 1u].z);
    let lists = vec2u(clamp(vec2f(bottom, top) * (bands / TEXT_STEPS), vec2f(0.0), vec2f(bands - 0.5))) + 1u;
    // Bands share curves, so for many of them the whole list is shorter.
    return select(lists, vec2u(0u), lists.y - lists.x > 2u);
}

// Returns the part of a box that a glyph covers.
fn text_coverage(glyph: u32, middle: vec2f, size: vec2f) -> f32 {
    let corner = middle - 0.5 * size;
    let lists = text_lists_for(glyph, corner.y, corner.y + size.y);
    var area = 0.0;
    var bottom = 0.0;
    for (var index = lists.x; index <= lists.y; index++) {
        let list = text_cells[glyph + 1u + index];
        // Each band accounts for its own slice of the box.
        let top = select(clamp(f32(index) * TEXT_STEPS / f32(list.z) - corner.y, bottom, size.y), size.y, index == lists.y);
        let slice = vec2f(size.x, top - bottom);
        let offset = vec2f(0.0, bottom);
        for (var i = 0u; i < list.y; i++) {
            let curve = text_cells[glyph + list.x + i];
            let p0 = text_unpack_point(curve.x) - corner;
            let p1 = text_unpack_point(curve.y) - corner;
            let p2 = text_unpack_point(curve.z) - corner;
            area += text_area_left_of(p0 - offset, p1 - offset, p2 - offset, slice);
        }
        bottom = top;
    }
    return min(abs(area) / (size.x * size.y), 1.0);
}

// Returns the point of a curve that is nearest to the origin, by Newton's method from the best of five.
fn text_nearest_on(p0: vec2f, p1: vec2f, p2: vec2f) -> vec2f {
    let a = (p2 - p1) - (p1 - p0);
    let b = 2.0 * (p1 - p0);
    var t = 0.0;
    var best = p0;
    for (var i = 1; i <= 4; i++) {
        let guess = 0.25 * f32(i);
        let p = (a * guess + b) * guess + p0;
        if dot(p, p) < dot(best, best) {
            best = p;
            t = guess;
        }
    }
    var p = best;
    for (var i = 0; i < 3; i++) {
        let tangent = 2.0 * a * t + b;
        let speed = dot(tangent, tangent);
        t = clamp(t - dot(p, tangent) / max(speed + 2.0 * dot(p, a), 0.25 * speed + 1e-20), 0.0, 1.0);
        p = (a * t + b) * t + p0;
    }
    return select(best, p, dot(p, p) < dot(best, best));
}

// Returns the way from a point to the nearest edge of a glyph, in ems, or one that is as long as limit if there is none nearer.
// A step is ems_per_step long.
fn text_way_to_edge(glyph: u32, point: vec2f, ems_per_step: vec2f, limit: f32) -> vec2f {
    let lists = text_lists_for(glyph, point.y - limit / ems_per_step.y, point.y + limit / ems_per_step.y);
    var best = vec2f(limit, 0.0);
    for (var index = lists.x; index <= lists.y; index++) {
        let list = text_cells[glyph + 1u + index];
        for (var i = 0u; i < list.y; i++) {
            let curve = text_cells[glyph + list.x + i];
            let p0 = (text_unpack_point(curve.x) - point) * ems_per_step;
            let p2 = (text_unpack_point(curve.z) - point) * ems_per_step;
            let to_bounds = clamp(vec2f(0.0), min(p0, p2), max(p0, p2));
            if dot(to_bounds, to_bounds) < dot(best, best) {
                let way = text_nearest_on(p0, (text_unpack_point(curve.y) - point) * ems_per_step, p2);
                best = select(best, way, dot(way, way) < dot(best, best));
            }
        }
    }
    return best;
}
