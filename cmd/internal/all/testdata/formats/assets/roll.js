function update(entity, dt) {
  const at = world.get(entity, "transform.Position");
  world.set(entity, "transform.Position", { x: at.x + 4 });
}
