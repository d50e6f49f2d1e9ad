// Each invocation brings one particle up to date. This is the twin of internal/sim, which explains the fields.

struct Motion {
    gravity: vec2f,
    wind: vec2f,
    extent: vec2f,
    center: vec2f,
    life: vec2f,
    speed: vec2f,
    heading: vec2f,
    radius: vec2f,
    drag: f32,
    attraction: f32,
    vortex: f32,
    reach: f32,
    turbulence: f32,
    frequency: f32,
    drift: f32,
    softness: f32,
    shape: u32,
    outward: u32,
    keys: u32,
    tick: f32,
    pace: array<vec4f, 16>,
}

struct Job {
    first: u32,
    mask: u32,
    count: u32,
    old: u32,
    behind: u32,
    stride: u32,
    now: u32,
    births: u32,
}

struct Birth {
    to: vec2f,
    moved: vec2f,
    inherited: vec2f,
    scale: vec2f,
    angle: f32,
    turned: f32,
    lead: f32,
    spacing: f32,
    seed: u32,
    start: i32,
    ago: u32,
}

struct Work {
    job: Job,
    births: array<Birth>,
}

const LINE = 1u;
const CIRCLE = 2u;
const BOX = 3u;
const CONE = 4u;
const VIEW = 5u;
const CLOCK_MASK = 0x3ffffu;

@group(0) @binding(0) var<uniform> m: Motion;
@group(0) @binding(1) var<storage, read> work: Work;
@group(0) @binding(2) var<storage, read_write> ring: array<Particle>;

fn slope(point: vec2f) -> vec2f {
    let p = select(vec2f(0.0), point, abs(point) < vec2f(1073741824.0));
    let cell = bitcast<vec2u>(vec2i(floor(p)));
    let t = p - floor(p);
    let up = 0x9e3779b9u;
    let corner = cell.x + cell.y * up;
    let a = particle_unit(particle_hash(corner));
    let b = particle_unit(particle_hash(corner + 1u));
    let c = particle_unit(particle_hash(corner + up));
    let d = particle_unit(particle_hash(corner + up + 1u));
    let eased = t * t * (3.0 - 2.0 * t);
    return 6.0 * t * (1.0 - t) * (vec2f(b - a, c - a) + (a - b - c + d) * eased.yx);
}

fn swirl(p: vec2f, time: f32) -> vec2f {
    let a = slope(p + vec2f(time, 0.4 * time));
    let b = slope(vec2f(1.2 * p.x + 0.9 * p.y - time + 17.5, 1.2 * p.y - 0.9 * p.x + 0.3 * time));
    return vec2f(1.5 * a.y + 0.6 * b.x + 0.8 * b.y, -1.5 * a.x - 0.8 * b.x + 0.6 * b.y);
}

fn pace(t: f32) -> f32 {
    if m.keys == 0u {
        return 1.0;
    }
    var before = m.pace[0].xy;
    if t <= before.x {
        return before.y;
    }
    for (var i = 1u; i < m.keys; i++) {
        let key = m.pace[i].xy;
        if t < key.x {
            return before.y + (key.y - before.y) * (t - before.x) / (key.x - before.x);
        }
        before = key;
    }
    return before.y;
}

fn take_step(p: ptr<function, Particle>, seconds: f32, tick: u32) {
    let x = m.drag * seconds;
    var second = 0.5 + x * (-1.0 / 6.0 + x * (1.0 / 24.0 + x * (-1.0 / 120.0 + x / 720.0)));
    var first = 1.0 - x * second;
    if x > 0.25 {
        first = (1.0 - exp(-x)) / x;
        second = (1.0 - first) / x;
    }
    let carried = seconds * first;

    var force = m.gravity;
    if m.attraction != 0.0 || m.vortex != 0.0 {
        let d = (*p).anchor - (*p).position;
        var strength = inverseSqrt(dot(d, d) + m.softness * m.softness);
        if m.reach > 0.0 {
            strength *= max(1.0 - length(d) / m.reach, 0.0);
        }
        force += (d * m.attraction + vec2f(d.y, -d.x) * m.vortex) * strength;
    }
    if m.turbulence != 0.0 {
        force += swirl((*p).position * m.frequency, f32(tick & CLOCK_MASK) * m.tick * m.drift) * m.turbulence;
    }
    let own = (*p).velocity * carried + force * (seconds * seconds * second);
    (*p).position += own * pace(((*p).age + seconds / 2.0) / (*p).life) + m.wind * seconds;
    (*p).velocity = (*p).velocity * (1.0 - x * first) + force * carried;
    (*p).age += seconds;
}

fn spawn(b: Birth, index: u32, tick: u32) -> Particle {
    let key = particle_hash(b.seed + particle_hash(index));
    let lived = saturate(b.lead - f32(index) * b.spacing);
    let uv = vec2f(particle_random(key, PARTICLE_DRAW_ACROSS), particle_random(key, PARTICLE_DRAW_ALONG));
    let radius = sqrt(particle_within(m.radius * m.radius, uv.y));
    var heading = particle_ray(particle_within(m.heading, particle_random(key, PARTICLE_DRAW_HEADING)));
    var place = vec2f(0.0);
    switch m.shape {
        case LINE: { place.x = (uv.x - 0.5) * m.extent.x; }
        case CIRCLE: { place = particle_ray((2.0 * uv.x - 1.0) * PARTICLE_PI) * radius; }
        case BOX: { place = (uv - 0.5) * m.extent; }
        case CONE: { place = heading * radius; }
        case VIEW: { place = uv * PARTICLE_VIEW_SIDE; }
        default: {}
    }
    if m.outward != 0u && m.shape < CONE && dot(place, place) > 0.0 {
        heading = particle_turn(heading, normalize(place));
    }

    let origin = b.to - b.moved * lived;
    var p: Particle;
    p.angle = b.angle - b.turned * lived;
    let axis = particle_ray(p.angle);
    p.position = origin + particle_turn(place * b.scale, axis);
    p.anchor = origin + particle_turn(m.center * b.scale, axis);
    p.velocity = particle_turn(heading * particle_within(m.speed, particle_random(key, PARTICLE_DRAW_SPEED)) * b.scale, axis) + b.inherited;
    p.life = particle_within(m.life, particle_random(key, PARTICLE_DRAW_LIFE));
    p.key = key;
    if m.shape == VIEW {
        p.position = place;
        p.anchor = place;
    }
    take_step(&p, lived * m.tick, tick);
    p.previous = p.position - (p.velocity * pace(0.0) + m.wind) * m.tick;
    return p;
}

fn birth_of(index: u32) -> Birth {
    var low = 0u;
    var high = work.job.births;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if work.births[middle].start <= i32(index) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return work.births[low];
}

@compute @workgroup_size(64)
fn compute_main(@builtin(global_invocation_id) id: vec3u) {
    let job = work.job;
    if id.x >= job.count {
        return;
    }
    let slot = (job.first + id.x) & job.mask;
    var p: Particle;
    var ticks = job.behind;
    if id.x < job.old {
        p = ring[slot];
    } else {
        let b = birth_of(id.x);
        ticks = b.ago;
        p = spawn(b, u32(i32(id.x) - b.start), job.now - ticks);
    }
    while ticks > 0u && p.age - m.tick < p.life {
        let n = max(min(job.stride, ticks - 1u), 1u);
        ticks -= n;
        p.previous = p.position;
        take_step(&p, f32(n) * m.tick, job.now - ticks);
    }
    ring[slot] = p;
}
