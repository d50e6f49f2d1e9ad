// What simulating and drawing share, with its twin in internal/sim. Materials see these names, hence the prefix.

struct Particle {
    position: vec2f,
    previous: vec2f,
    velocity: vec2f,
    anchor: vec2f,
    age: f32,
    life: f32,
    key: u32,
    angle: f32,
}

const PARTICLE_PI = 3.14159265;
const PARTICLE_VIEW_SIDE = 1024.0;

const PARTICLE_DRAW_LIFE = 0u;
const PARTICLE_DRAW_SPEED = 1u;
const PARTICLE_DRAW_HEADING = 2u;
const PARTICLE_DRAW_ACROSS = 3u;
const PARTICLE_DRAW_ALONG = 4u;
const PARTICLE_DRAW_SIZE = 5u;
const PARTICLE_DRAW_ANGLE = 6u;
const PARTICLE_DRAW_SPIN = 7u;
const PARTICLE_DRAW_COLOR = 8u;
const PARTICLE_DRAW_FRAME = 9u;

fn particle_hash(seed: u32) -> u32 {
    var x = seed * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
    return (x >> 22u) ^ x;
}

fn particle_unit(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn particle_random(key: u32, draw: u32) -> f32 {
    return particle_unit(particle_hash(key + draw * 0x9e3779b9u));
}

fn particle_within(span: vec2f, t: f32) -> f32 {
    return span.x + (span.y - span.x) * t;
}

fn particle_ray(angle: f32) -> vec2f {
    // GPUs promise an accurate sine only near zero.
    let near = angle - round(angle / (2.0 * PARTICLE_PI)) * 2.0 * PARTICLE_PI;
    return vec2f(cos(near), sin(near));
}

fn particle_turn(v: vec2f, axis: vec2f) -> vec2f {
    return v.x * axis + v.y * vec2f(-axis.y, axis.x);
}
