-- A bat sleeps until the hero's light wakes it. Then it swoops under its roost, and back, for as long as the hero is near.
properties = {
  wakes = field { default = 105, min = 0, doc = "How near the hero comes before it wakes." },
  span = field { default = 56, min = 0, doc = "How far it flies to each side." },
  depth = field { default = 74, min = 0, doc = "How far it dives." },
  seconds = field { default = 3.4, min = 0.1, doc = "How long a flight takes." },
}
state = { roost = { x = 0, y = 0 }, flown = -1, way = 1, stomped = false }

function start(entity)
  state.roost = world.get(entity, "transform.Position")
end

local function sleep(entity)
  local hero = world.get(world.find("hero"), "transform.Position")
  local dx, dy = hero.x - state.roost.x, hero.y - state.roost.y
  if math.abs(dx) < properties.wakes and math.abs(dy) < properties.wakes then
    state.flown, state.way = 0, dx < 0 and -1 or 1
    world.set(entity, "sheets.Animator", { clip = "bat" })
    audio.play { sound = "sounds/squeak.ogg", follow = entity, vary = 2 }
  end
end

local function fly(entity, dt)
  state.flown = math.min(state.flown + dt / properties.seconds, 1)
  local turn = 2 * math.pi * state.flown
  world.set(entity, "transform.Position", {
    x = state.roost.x + state.way * properties.span * math.sin(turn),
    y = state.roost.y - properties.depth * (1 - math.cos(turn)) / 2,
  })
  if state.flown == 1 then
    state.flown = -1
    world.set(entity, "sheets.Animator", { clip = "batAsleep" })
    flow.after(1, "rested")
  end
end

function update(entity, dt)
  if state.stomped then
    world.add(entity, "transform.Position", { y = -160 * dt })
  elseif state.flown >= 0 then
    fly(entity, dt)
  elseif not flow.waiting("rested") then
    sleep(entity)
  end
end

on = {
  ["wick.Stomped"] = function(entity)
    state.stomped = true
    world.set(entity, "sheets.Animator", { clip = "batAsleep" })
    flow.after(0.5, "vanish")
  end,
}

steps = {
  rested = function() end,
  vanish = function(entity) world.despawn(entity) end,
}
