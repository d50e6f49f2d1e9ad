const pace = require("lib/pace");

const properties = { speed: field({ default: 60, min: 0 }), target: field({ type: "entity" }) };
const state = { hits: 0 };

/** @type {weft.Update} */
function update(entity, dt) {
  const p = world.get(entity, "transform.Position");
  if (!p) return;
  world.set(entity, "transform.Position", { x: p.x + pace.stride(dt) * properties.speed });
  world.set(entity, "physics.Collider", { shape: "circle", offset: { y: 1 } });
  world.set(entity, "sprite.Sprite", { image: null });
  world.add(entity, "physics.Collider", { offset: { x: math.min(math.random(), Math.clamp(dt, 0, 1)) } });
  world.set("physics.Settings", { gravity: { y: world.get("game.Score").points } });
  const child = world.spawn({ name: "child", parent: entity, "physics.Body": { kind: "static" }, "core.Disabled": {} });
  world.insert(child, "game.Tree", { left: { branches: [{ twigs: [{ owner: entity }] }] } });
  world.emit("timers.Rang", { entity });
  world.send("hit", 1);
  world.send(child, "hit");
  physics.kick({ entity: properties.target, y: 3 });
  log(physics.ray({ to: p })?.point.x, physics.counts().bodies, world.has(world.find("boss"), "physics.Body"), world.ping());
  for (const other of physics.at({ at: p })) world.despawn(other);
  game.new({ class: true, 'two "words"|': "", mood: 'very "cross"\n|`' })[0].branches[0].twigs[0].owner;

  const rows = world.select("physics.Collider", "!physics.Body");
  const y = rows.get("physics.Collider", "offset.y");
  rows.set("physics.Collider", "sensor", y.mul(2).add(y), y.lt(0));
  rows.where(y.gt(y.most())).despawn();
}

/** @type {weft.Collide} */
function collide(entity, other, contact) {
  state.hits += contact.normal.x;
  flow.start(function* (seconds) {
    yield flow.wait(seconds);
    const rang = yield flow.waitFor("timers.Rang", 2);
    console.log(rang);
  }, 1.5);
}

/** @type {weft.On} */
const on = {
  "physics.ContactHit"(entity, event) { state.hits += event.speed; },
  hit(entity, data, from) { flow.after(1, "heal", data); },
};

/** @type {weft.Steps} */
const steps = { heal(entity, data) { state.hits = data; } };
