-- A batch script: one hook moves every star, a column at a time.
properties = { count = field { default = 100, min = 0, max = 10000, doc = "How many stars." } }

function start(entity)
  for _ = 1, properties.count do
    local near = math.random() ^ 3
    world.spawn {
      parent = entity,
      ["transform.Position"] = { x = math.random(-640, 640), y = math.random(-360, 360) },
      ["transform.Scale"] = { x = 1 + 1.5 * near, y = 1 + 4 * near },
      ["sprite.Sprite"] = { width = 1.2, height = 1.2, z = -10 },
      ["sprite.Tint"] = { color = near > 0.4 and "#9fb4ff" or "#5a4c9c" },
    }
  end
end

function update(entity, dt)
  -- The stars are the game's only sprites. The longer ones are nearer, and so faster.
  local stars = world.select("sprite.Sprite", "transform.Scale")
  local y = stars:get("transform.Position", "y") - stars:get("transform.Scale", "y") * (12 * dt)
  stars:set("transform.Position", "y", y)
  stars:add("transform.Position", "y", 740, y:lt(-370))
end
