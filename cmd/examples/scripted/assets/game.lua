-- The rules: the screens, the score and the lives. The other scripts tell this one what has happened, by messages.
local screen = require("lib/screen")

properties = { lives = field { default = 3, min = 1, max = 5, doc = "How many times the last ball can be lost." } }
state = { phase = "title", score = 0, lives = 0, balls = 0, bricks = 0 }

local function addBall(at)
  state.balls = state.balls + 1
  world.instantiate("ball.prefab.json", { ["transform.Position"] = at })
end

local function setLives(lives)
  state.lives = lives
  screen.write("lives", string.rep("♥", lives))
end

local function getReady()
  state.phase = "playing"
  screen.announce("", "Get ready")
  flow.after(0.8, "serve")
end

local function finish(phase, banner)
  state.phase = phase
  world.send("over")
  screen.announce(banner, "You scored " .. state.score .. "\nSpace to play again")
end

local function pause(on)
  world.set("core.Pace", { paused = on })
  screen.announce(on and "PAUSED" or "", on and "P to go on" or "")
end

function start(entity)
  setLives(properties.lives)
  screen.announce("AFTERGLOW", "Space to play\nArrows or the mouse to move, P to pause")
end

function update(entity, dt)
  if state.phase == "playing" then
    if screen.pressed("p", "escape") then pause(true) end
  elseif screen.pressed("space", "mouseLeft") then
    if state.phase == "title" then getReady() else core.restartScene() end
  end
end

function paused(entity)
  if screen.pressed("p", "escape") then pause(false) end
end

on = {
  built = function(entity, bricks) state.bricks = bricks end,

  broken = function(entity, points)
    state.score, state.bricks = state.score + points, state.bricks - 1
    screen.write("score", tostring(state.score))
    if state.bricks == 0 and state.phase == "playing" then
      finish("won", "YOU WIN")
      flow.after(0, "firework", 12)
    end
  end,

  caught = function(entity, at)
    if state.phase == "playing" and state.balls > 0 then addBall { x = at.x, y = -270 } end
  end,

  drained = function(entity)
    state.balls = state.balls - 1
    if state.balls > 0 or state.phase ~= "playing" then return end
    setLives(state.lives - 1)
    if state.lives > 0 then getReady() else finish("lost", "GAME OVER") end
  end,
}

steps = {
  serve = function(entity)
    screen.announce("", "")
    addBall { x = world.get(world.find("paddle"), "transform.Position").x, y = -270 }
  end,

  firework = function(entity, left)
    local tints = { "#ff4fa8", "#ffd84a", "#38d8ff" }
    local at = { x = math.random(-380, 380), y = math.random(40, 260) }
    particles.play { effect = "shatter.particles", at = at, scale = 1.8, tint = tints[left % 3 + 1] }
    if left > 1 then flow.after(0.25, "firework", left - 1) end
  end,
}
