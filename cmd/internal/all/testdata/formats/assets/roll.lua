function update(entity, dt)
  local at = world.get(entity, "transform.Position")
  world.set(entity, "transform.Position", {x = at.x + 3})
end
