// Each element is a quad around one glyph, or around its outline.

struct TextQuad {
    // The glyph's origin, and the length of an em, in the figure's units.
    origin: vec2f,
    em: f32,
    // Its first cell. Zero draws nothing.
    glyph: u32,
    // Four half floats, with straight alpha.
    color: vec2u,
    // In ems, or zero for the letter itself.
    outline: f32,
    // The letter's alpha, or a negative number if the letter has the figure's colour.
    letter_alpha: f32,
    // The top left corner of the text's box, and its size.
    corner: vec2f,
    size: vec2f,
}

const TEXT_QUADS_PER_BLOCK = 8u;

@group(1) @binding(3) var<storage, read> elements: array<TextQuad>;

struct TextVaryings {
    @builtin(position) clip: vec4f,
    // The point in steps, and in the text's box.
    @location(0) point: vec4f,
    // The size of a pixel, and of a step, in ems.
    @location(1) @interpolate(flat) scales: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    // The outline's width, and the letter's alpha.
    @location(3) @interpolate(flat) outline: vec2f,
    // The glyph, and the figure's slot.
    @location(4) @interpolate(flat) owners: vec2u,
}

// Comparisons will not do, since a shader compiler may assume that there is no NaN.
fn text_finite(v: vec2f) -> bool {
    return all((bitcast<vec2u>(v) & vec2u(0x7f800000u)) != vec2u(0x7f800000u));
}

fn text_pixels_along(axis: vec2f) -> f32 {
    return 0.5 * length(vec2f(dot(view.clip_x, axis), dot(view.clip_y, axis)) * view.size);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) block: u32) -> TextVaryings {
    var out: TextVaryings;
    out.clip = vec4f(0.0, 0.0, 2.0, 1.0);
    let quad = elements[block * TEXT_QUADS_PER_BLOCK + vertex / 6u];
    if quad.glyph == 0u {
        return out;
    }
    let figure = figure_of(block);
    let pixels_per_em = quad.em * vec2f(text_pixels_along(figure.axis_x), text_pixels_along(figure.axis_y));
    if !text_finite(pixels_per_em) || min(pixels_per_em.x, pixels_per_em.y) < 1e-3 {
        return out;
    }
    let bounds = bitcast<vec4f>(text_cells[quad.glyph]);
    let corner = vec2f(f32((0x16u >> (vertex % 6u)) & 1u), f32((0x34u >> (vertex % 6u)) & 1u));
    // A pixel is touched from half its width away.
    let margin = quad.outline + 0.6 / pixels_per_em;
    let within = corner * (bounds.zw + 2.0 * margin) - margin;
    let point = quad.origin + (bounds.xy + within) * quad.em;
    let clip = to_clip(figure_point(figure, point));
    if text_finite(clip.xy) {
        out.clip = clip;
    }
    let ems_per_step = bounds.zw / TEXT_STEPS;
    out.point = vec4f(within / ems_per_step, (point - quad.corner) * vec2f(1.0, -1.0) / max(quad.size, vec2f(1e-20)));
    // A pixel much smaller than a step would show the rounding of floats as noise.
    out.scales = vec4f(max(1.0 / pixels_per_em, ems_per_step / 8.0), ems_per_step);
    out.color = vec4f(unpack2x16float(quad.color.x), unpack2x16float(quad.color.y));
    out.outline = vec2f(quad.outline, quad.letter_alpha);
    if quad.letter_alpha < 0.0 {
        out.outline.y = figure.color.a;
        out.color = select(out.color, figure.color, quad.outline == 0.0);
    }
    out.owners = vec2u(quad.glyph, figure.slot);
    return out;
}

fn item_image(uv: vec2f) -> vec4f {
    return vec4f(1.0);
}

// Returns how strongly to draw the outline, so that once the letter is over it, it shows only where the letter is not.
fn text_outline(in: TextVaryings, letter: f32) -> f32 {
    if letter > 0.999 {
        return 0.0;
    }
    let width = in.outline.x;
    let way = text_way_to_edge(in.owners.x, in.point.xy, in.scales.zw, width + max(in.scales.x, in.scales.y));
    let gap = length(way);
    let pixel = select(in.scales.x, length(way * in.scales.xy) / gap, gap > 1e-12);
    let both = clamp((width - select(gap, -gap, letter > 0.5)) / pixel + 0.5, letter, 1.0);
    return (both - letter) / (1.0 - letter * in.outline.y);
}

@fragment
fn fragment_main(in: TextVaryings) -> @location(0) vec4f {
    var covered = text_coverage(in.owners.x, in.point.xy, in.scales.xy / in.scales.zw);
    if in.outline.x > 0.0 {
        covered = text_outline(in, covered);
    }
    var s = figure_surface(in.owners.y, vec4f(in.color.rgb * in.color.a, in.color.a), in.point.zw, in.clip.xy);
    s.tint = in.color;
    return shade(s) * covered;
}
