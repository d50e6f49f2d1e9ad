// A beam is 128 rays, side by side, from a point to a light. An edge stops a run of them, so all are traced at once, as bits.
struct Beam {
    start: vec2f,
    toward: vec2f,
    length: f32,
    spread: f32,
    taper: f32,
    fade: f32,
}

fn beam_to(l: Light, p: vec2f) -> Beam {
    if l.kind == SUN {
        return Beam(p, l.toward, l.reach, l.size, 0.0, max(l.feather, 2.0 * sheet.blur));
    }
    let far = distance(l.position, p);
    if far < 1e-6 {
        return Beam(p, vec2f(1.0, 0.0), 1e-6, 0.0, 0.0, 1e-6);
    }
    return Beam(p, (l.position - p) / far, far, l.size / far, 1.0 / far, 1e-6);
}

// A point's offset across a beam, and its depth along it.
fn in_beam(b: Beam, p: vec2f) -> vec2f {
    return vec2f(cross2(p - b.start, b.toward), dot(p - b.start, b.toward));
}

fn beam_width(b: Beam, depth: f32) -> f32 {
    return max(max(depth * b.spread, sheet.blur * (1.0 - max(depth, 0.0) * b.taper)), 1e-6);
}

fn clip_to_beam(b: Beam, end: vec2f, other: vec2f) -> vec2f {
    let depth = clamp(end.y, -sheet.blur, b.length);
    if depth == end.y {
        return end;
    }
    return vec2f(end.x + (other.x - end.x) * ((depth - end.y) / (other.y - end.y)), depth);
}

fn rays_below(across: f32) -> vec4u {
    let count = vec4u(clamp(vec4i(i32(across * 64.0 + 64.5)) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)));
    return select((vec4u(1u) << (count & vec4u(31u))) - 1u, vec4u(0xffffffffu), count == vec4u(32u));
}

fn stopped(b: Beam, e: Edge) -> vec4u {
    let start = in_beam(b, e.a);
    let end = in_beam(b, e.b);
    if max(start.y, end.y) <= -sheet.blur || min(start.y, end.y) >= b.length {
        return vec4u();
    }
    let p = clip_to_beam(b, start, end);
    let q = clip_to_beam(b, end, start);
    let width = vec2f(beam_width(b, p.y), beam_width(b, q.y));
    let across = clamp(vec2f(p.x, q.x) / width, vec2f(-1.0), vec2f(1.0));
    if across.x == across.y || (across.x > across.y && (e.flags & TWO_SIDED) == 0u) {
        return vec4u();
    }
    let rays = rays_below(across.x) ^ rays_below(across.y);
    let off = abs(vec2f(p.x, q.x) - (across.x + across.y) / 2.0 * width);
    let depth = mix(p.y, q.y, off.x / max(off.x + off.y, 1e-12));
    // An edge that runs through the texel itself, or lies near the end of a sun's shadow, stops only some of its rays.
    let weight = min((depth + sheet.blur) / (2.0 * sheet.blur), (b.length - depth) / b.fade);
    if weight < 1.0 {
        return rays & spreads[u32(saturate(weight) * 128.0 + 0.5)];
    }
    return rays;
}

fn visibility(dark: vec4u) -> f32 {
    return ease(1.0 - f32(dot(countOneBits(dark), vec4u(1u))) / 128.0);
}

fn hidden_angle(e: Edge, p: vec2f, radius: f32) -> f32 {
    let a = (e.a - p) / radius;
    let b = (e.b - p) / radius;
    let along = normalize(e.b - e.a);
    let side = cross2(along, a);
    let outside = select(ease(0.5 + side * radius / (2.0 * sheet.blur)), 1.0, (e.flags & OPEN) != 0u);
    let h = max(abs(side), 1e-5);
    if outside == 0.0 || h >= 1.0 {
        return 0.0;
    }
    let chord = sqrt(1.0 - h * h);
    let s = clamp(dot(a, along), -chord, chord);
    let t = clamp(dot(b, along), -chord, chord);
    if t <= s {
        return 0.0;
    }
    let angle = atan2(h * (t - s), h * h + s * t);
    return outside * max(angle + h * (t - s) * (h * h - 2.0 + (s * s + s * t + t * t) / 3.0), 0.0);
}

fn openness(l: Light, hidden: f32) -> f32 {
    return 1.0 - l.size * min(hidden / radians(270.0), 1.0);
}

// Whether an edge can shade any point within a radius of the start of a beam.
fn may_shade(l: Light, b: Beam, radius: f32, e: Edge) -> bool {
    if l.kind == AMBIENT {
        return gap_squared(b.start, e.a, e.b) < (l.reach + radius) * (l.reach + radius);
    }
    let p = in_beam(b, e.a);
    let q = in_beam(b, e.b);
    let low = min(p, q);
    let high = max(p, q);
    let room = select(max(radius, l.size), radius + l.size * (max(high.y, 0.0) + radius), l.kind == SUN);
    return low.x < room && high.x > -room && high.y > -room && low.y < b.length + room;
}
