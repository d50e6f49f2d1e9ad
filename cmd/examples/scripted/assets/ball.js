const properties = {
  speed: field({ default: 400, min: 1, doc: "Units a second, at first." }),
  gain: field({ default: 0, min: 0, doc: "What each bounce off the paddle adds to that." }),
};
const state = { speed: 0 };

// The angle is from straight up, clockwise.
function aim(entity, angle) {
  world.set(entity, "physics.Velocity", { x: Math.sin(angle) * state.speed, y: Math.cos(angle) * state.speed });
}

/** @type {weft.Start} */
function start(entity) {
  state.speed = properties.speed;
  aim(entity, Math.random() - 0.5);
}

/** @type {weft.Update} */
function update(entity) {
  // A ball that flew level would never come down.
  const { x, y } = world.get(entity, "physics.Velocity");
  const lean = math.clamp(Math.atan2(x, Math.abs(y)), -1.2, 1.2);
  aim(entity, y > 0 ? lean : Math.PI - lean);
}

/** @type {weft.Collide} */
function collide(entity, other, contact) {
  if (other === world.find("paddle")) {
    state.speed = Math.min(state.speed + properties.gain, 1.6 * properties.speed);
    aim(entity, (contact.point.x - world.get(other, "transform.Position").x) / 65);
    particles.play({ effect: "shatter.particles", at: contact.point, scale: 0.4, tint: "#8ff4ff" });
  } else if (other === world.find("drain")) {
    world.send(world.find("game"), "drained");
    world.despawn(entity);
  }
}

/** @type {weft.On} */
const on = {
  over(entity) {
    particles.play({ effect: "shatter.particles", at: world.get(entity, "transform.Position") });
    world.despawn(entity);
  },
};
