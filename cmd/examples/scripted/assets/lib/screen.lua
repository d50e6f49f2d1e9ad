-- What the player reads, and presses in answer.
local screen = {}

function screen.write(name, words)
  world.set(world.find(name), "text.Text", { text = words })
end

function screen.announce(banner, prompt)
  screen.write("banner", banner)
  screen.write("prompt", prompt)
end

function screen.pressed(one, other)
  return input.button { button = one }.pressed or input.button { button = other }.pressed
end

return screen
