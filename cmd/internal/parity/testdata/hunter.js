const properties = { speed: 80, prey: field({ type: "entity" }) };
const state = { pace: 1, bites: 0 };

function start(entity) { flow.after(0.5, "rest"); }

function update(entity, dt) {
  const here = world.get(entity, "transform.Position"), there = transform.global({ entity: properties.prey }).position;
  const dx = there.x - here.x, dy = there.y - here.y;
  const distance = Math.hypot(dx, dy);
  if (distance > 20) {
    const step = state.pace * properties.speed * dt / distance;
    world.set(entity, "transform.Position", { x: here.x + dx * step, y: here.y + dy * step + Math.sin(world.time() * 5) });
  } else {
    state.bites++;
    motion.push({ entity: properties.prey, by: { x: 0, y: 0.5 } });
    world.add(properties.prey, "transform.Position", { x: state.bites / 10 });
  }
}

const steps = {
  rest() {
    state.pace = 0.25;
    flow.after(0.25, "run");
  },
  run() { state.pace = 2; },
};
