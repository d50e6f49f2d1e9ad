properties = {
  speed = field { default = 800, min = 0, doc = "Units a second." },
  reach = field { default = 300, min = 0, doc = "How far it goes from the middle." },
}
-- The paddle follows the pointer from when that moves until a key is pressed.
state = { pointer = 0, following = false }

function update(entity, dt)
  local x, pointer = world.get(entity, "transform.Position").x, input.pointer().x
  local keys = input.axis { negative = "left", positive = "right" }
  state.following = keys == 0 and (state.following or pointer ~= state.pointer)
  state.pointer = pointer

  local stride = properties.speed * dt
  x = x + (state.following and math.clamp(pointer - x, -2 * stride, 2 * stride) or keys * stride)
  world.set(entity, "transform.Position", { x = math.clamp(x, -properties.reach, properties.reach) })
end
