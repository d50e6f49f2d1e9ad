// Each workgroup lights one tile. Its threads first share the work of finding the lights that reach the tile, and for each
// of those the edges that may be in the way; then each thread goes through what was found, for its own texel.
const TILE = 16u;
const THREADS = TILE * TILE;
const WORDS = THREADS / 32u;

// A bit for each light of a batch. Unlike a list, bits keep the lights in order, so that sums round alike in every frame.
var<workgroup> marks: array<atomic<u32>, WORDS>;
var<workgroup> reaching: array<u32, WORDS>;
// A ring, so that its count never has to be reset.
var<workgroup> found: array<Edge, THREADS>;
var<workgroup> found_count: atomic<u32>;
var<private> found_read = 0u;

struct Tile {
    middle: vec2f,
    radius: f32,
}

// The part of a light that the edges leave to a point. Every thread of the workgroup must call it.
fn unshaded(l: Light, tile: Tile, thread: u32, p: vec2f, wanted: bool) -> f32 {
    let wide = beam_to(l, tile.middle);
    let beam = beam_to(l, p);
    var dark = vec4u();
    var hidden = 0.0;
    for (var batch = 0u; batch < l.casters.y; batch += THREADS) {
        if batch + thread < l.casters.y {
            let e = edges[casters[l.casters.x + batch + thread]];
            if may_shade(l, wide, tile.radius, e) {
                found[atomicAdd(&found_count, 1u) % THREADS] = e;
            }
        }
        workgroupBarrier();
        let end = atomicLoad(&found_count);
        for (var i = found_read; wanted && l.kind != AMBIENT && i != end && any(dark != vec4u(0xffffffffu)); i++) {
            dark |= stopped(beam, found[i % THREADS]);
        }
        for (var i = found_read; l.kind == AMBIENT && i != end; i++) {
            // Multiples of a power of two add exactly, in whatever order the edges were found.
            hidden += round(hidden_angle(found[i % THREADS], p, l.reach) * 65536.0) / 65536.0;
        }
        found_read = end;
        workgroupBarrier();
    }
    return select(visibility(dark), openness(l, hidden), l.kind == AMBIENT);
}

fn direction_to(l: Light, p: vec2f) -> vec3f {
    if l.kind == AMBIENT {
        return vec3f();
    }
    return normalize(vec3f(select(l.position - p, l.toward, l.kind == SUN), l.height));
}

@compute @workgroup_size(TILE, TILE)
fn compute_main(
    @builtin(global_invocation_id) texel: vec3u,
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    // WebGPU promises that workgroup memory starts as zeros, but lavapipe keeps the last workgroup's.
    if thread < WORDS {
        atomicStore(&marks[thread], 0u);
        atomicStore(&found_count, 0u);
    }
    workgroupBarrier();

    let p = sheet.corner + sheet.right * (f32(texel.x) + 0.5) + sheet.down * (f32(texel.y) + 0.5);
    let middle = (vec2f(group.xy) + 0.5) * f32(TILE);
    let tile = Tile(
        sheet.corner + sheet.right * middle.x + sheet.down * middle.y,
        length(sheet.right + sheet.down) * f32(TILE - 1u) / 2.0 + 1.5 * sheet.blur,
    );

    // The three texels hold the light's colour, and for each channel the sum of the directions to it, weighted by that channel:
    // (colour, blue.z), (red, blue.x) and (green, blue.y).
    var sum_0 = vec4f();
    var sum_1 = vec4f();
    var sum_2 = vec4f();
    let uv = (p - sheet.map_corner) * sheet.map_scale;
    if all(uv > vec2f(0.0)) && all(uv < vec2f(1.0)) {
        sum_0 = textureSampleLevel(map_0, map_sampler, uv, 0.0);
        sum_1 = textureSampleLevel(map_1, map_sampler, uv, 0.0);
        sum_2 = textureSampleLevel(map_2, map_sampler, uv, 0.0);
    }

    for (var batch = 0u; batch < sheet.lights; batch += THREADS) {
        let own = batch + thread;
        if own < sheet.lights {
            if lights[own].kind < POINT || distance(lights[own].position, tile.middle) < lights[own].reach + tile.radius {
                atomicOr(&marks[thread / 32u], 1u << (thread % 32u));
            }
        }
        workgroupBarrier();
        if thread < WORDS {
            reaching[thread] = atomicExchange(&marks[thread], 0u);
        }
        for (var word = 0u; word < WORDS && batch + word * 32u < sheet.lights; word++) {
            for (var bits = workgroupUniformLoad(&reaching[word]); bits != 0u; bits &= bits - 1u) {
                let l = lights[batch + word * 32u + firstTrailingBit(bits)];
                let local = vec2f(dot(p - l.anchor, l.local_x), dot(p - l.anchor, l.local_y));
                var amount = glow(l, p, local);
                amount *= unshaded(l, tile, thread, p, amount > 0.0);
                if amount > 0.0 {
                    var color = l.color * amount;
                    if l.cookie != 0u {
                        color *= cookie_at(l, local);
                    }
                    let direction = direction_to(l, p);
                    sum_0 += vec4f(color, direction.z * color.b);
                    sum_1 += vec4f(direction * color.r, direction.x * color.b);
                    sum_2 += vec4f(direction * color.g, direction.y * color.b);
                }
            }
        }
    }

    if all(texel.xy < textureDimensions(out_0)) {
        // Half floats end at 65,504.
        let fit = min(1.0, 60000.0 / max(max(sum_0.r, sum_0.g), max(sum_0.b, 1.0)));
        textureStore(out_0, texel.xy, sum_0 * fit);
        textureStore(out_1, texel.xy, sum_1 * fit);
        textureStore(out_2, texel.xy, sum_2 * fit);
    }
}
