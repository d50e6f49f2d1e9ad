properties = { speed = 80, prey = field { type = "entity" } }
state = { pace = 1, bites = 0 }

function start(entity) flow.after(0.5, "rest") end

function update(entity, dt)
  local here, there = world.get(entity, "transform.Position"), transform.global { entity = properties.prey }.position
  local dx, dy = there.x - here.x, there.y - here.y
  local distance = math.hypot(dx, dy)
  if distance > 20 then
    local step = state.pace * properties.speed * dt / distance
    world.set(entity, "transform.Position", { x = here.x + dx * step, y = here.y + dy * step + math.sin(world.time() * 5) })
  else
    state.bites = state.bites + 1
    motion.push { entity = properties.prey, by = { x = 0, y = 0.5 } }
    world.add(properties.prey, "transform.Position", { x = state.bites / 10 })
  end
end

steps = {
  rest = function()
    state.pace = 0.25
    flow.after(0.25, "run")
  end,
  run = function() state.pace = 2 end,
}
