const pace = require("lib/pace");

const properties = { speed: field({ default: 60 }) };
const state = { hits: 0 };

/** @type {weft.Update} */
function update(entity, dt) {
  world.get(entity, "transform.Positon"); // wrong
  world.get(entity, "transform.Position")?.z; // wrong
  world.get(entity, "transform.Position").x; // wrong
  world.get(entity, "game.glow"); // wrong
  world.get(entity, "physics.Settings"); // wrong
  world.set(entity, "transform.Position", { x: "1" }); // wrong
  world.set(entity, "physics.Collider", { shape: "ball" }); // wrong
  world.set(entity, "physics.Collider", { offset: { z: 1 } }); // wrong
  world.set(entity, "game.Words", { fixed: 1 }); // wrong
  world.add(entity, "physics.Collider", { sensor: true }); // wrong
  world.insert(entity, "core.Disabled", { on: true }); // wrong
  world.insert(entity, "game.Tree", { left: { branches: [{ twigs: [{ ower: entity }] }] } }); // wrong
  world.spawn({ "physics.Bdy": {} }); // wrong
  world.emit("timers.Rang", { who: entity }); // wrong
  world.query(); // wrong
  world.select("physics.Collider").get("physics.Collider", "offset"); // wrong
  physics.kick({ entity, by: 1 }); // wrong
  physics.kik({ entity }); // wrong
  physics.counts().bodies.length; // wrong
  pace.stride("far"); // wrong
  properties.speed.length; // wrong
  flow.start(function () { flow.wait(1); }); // wrong
  flow.start(function* () { yield 1; }); // wrong
  setTimeout(update, 1); // wrong
}

/** @type {weft.On} */
const on = {
  "physics.ContactHit"(entity, event) { event.sped; }, // wrong
};
