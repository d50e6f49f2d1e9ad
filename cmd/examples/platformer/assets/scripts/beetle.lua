-- A beetle walks until it meets a wall, an edge or the end of its beat, and then turns round.
properties = {
  speed = field { default = 28, min = 0, doc = "Pixels a second." },
  beat = field { default = 52, min = 0, doc = "How far it goes each way." },
}
state = { way = -1, home = 0 }

function start(entity)
  state.home = world.get(entity, "transform.Position").x
end

function update(entity)
  local footing = world.get(entity, "physics.Footing")
  if state.way == 0 or not footing.grounded then return end

  local at = world.get(entity, "transform.Position")
  local ahead = at.x + 9 * state.way
  local ground = physics.ray { from = { x = ahead, y = at.y + 4 }, to = { x = ahead, y = at.y - 4 }, mask = 1 }
  if not ground or footing.wallNormal.x * state.way < 0 or (at.x - state.home) * state.way > properties.beat then
    state.way = -state.way
  end
  world.set(entity, "physics.Character", { velocity = { x = state.way * properties.speed } })
  world.set(entity, "sprite.Sprite", { flipX = state.way < 0 })
end

on = {
  ["wick.Stomped"] = function(entity)
    state.way = 0
    world.set(entity, "physics.Character", { velocity = { x = 0 } })
    world.set(entity, "sheets.Animator", { clip = "beetleFlat" })
    flow.after(0.5, "vanish")
  end,
}

steps = { vanish = function(entity) world.despawn(entity) end }
