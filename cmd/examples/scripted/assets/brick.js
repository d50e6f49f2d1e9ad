const properties = {
  hits: field({ default: 1, min: 1, doc: "How many hits break it." }),
  points: field({ default: 10, doc: "What breaking it scores." }),
  gem: field({ type: "boolean", doc: "Whether it drops a gem." }),
};
const state = { taken: 0 };

/** @type {weft.Collide} */
function collide(entity, other, contact) {
  // Two balls can strike in one tick, and a despawn waits for the end of the step.
  if (++state.taken > properties.hits) return;
  const tint = world.get(entity, "shapes.Path").color;
  if (state.taken < properties.hits) {
    world.set(entity, "shapes.Path", { fill: { color: "#505050" } });
    particles.play({ effect: "shatter.particles", at: contact.point, scale: 0.4, tint });
    return;
  }

  const at = transform.global({ entity }).position;
  particles.play({ effect: "shatter.particles", at, tint, z: 3 });
  world.instantiate("points.prefab.json", { "transform.Position": at, "text.Text": { text: `+${properties.points}`, color: tint } });
  if (properties.gem) world.instantiate("gem.prefab.json", { "transform.Position": at });
  world.send(world.find("game"), "broken", properties.points);
  world.despawn(entity);
}
