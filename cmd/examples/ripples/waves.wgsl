// One tick of the wave equation is push_cells and then move_cells. Neither writes what it reads of other cells.

struct Cell { height: f32, speed: f32 }
struct Drop { at: vec2f, radius: f32, force: f32 }

@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(1) var<storage, read_write> clock: u32;
@group(0) @binding(2) var<storage, read> drops: array<Drop>;

fn index(cell: vec2i) -> i32 {
    let inside = clamp(cell, vec2i(0), grid - 1);
    return inside.y * grid.x + inside.x;
}

// A dent with a rim that holds the water from it, so that the pond keeps its level.
fn dent(drop: Drop, point: vec2f) -> f32 {
    let away = (point - drop.at) / max(drop.radius, 1.0);
    let d = min(2.0 * dot(away, away), 30.0);
    return drop.force * (d - 1.0) * exp(-d);
}

@compute @workgroup_size(workgroup, workgroup)
fn push_cells(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let i = index(cell);
    let around = cells[index(cell + vec2i(1, 0))].height + cells[index(cell - vec2i(1, 0))].height
        + cells[index(cell + vec2i(0, 1))].height + cells[index(cell - vec2i(0, 1))].height;
    let point = (vec2f(cell - grid / 2) + 0.5) * cell_size;
    let fallen = dent(drops[2u * clock], point) + dent(drops[2u * clock + 1u], point);
    // The shallows by the bank soak waves up.
    let shallow = smoothstep(0.92, 1.0, length(point / (vec2f(grid) * cell_size / 2.0)));
    let pull = 0.16 * (around - 4.0 * cells[i].height) - 0.02 * cells[i].height;
    cells[i].speed = (cells[i].speed + pull + fallen) * mix(0.984, 0.85, shallow);
}

@compute @workgroup_size(workgroup, workgroup)
fn move_cells(@builtin(global_invocation_id) id: vec3u) {
    let i = index(vec2i(id.xy));
    cells[i].height += cells[i].speed;
    if i == 0 {
        clock = (clock + 1u) % memory;
    }
}
