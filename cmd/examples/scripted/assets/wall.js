// Builds the bricks that the scene has drawn in letters.
const grid = require("lib/grid");

const properties = {
  rows: field({ type: "list", doc: "A string for each row: o is a brick, # a hard one, and * one that drops a gem." }),
};

/** @type {weft.Start} */
function start(entity) {
  let count = 0;
  properties.rows.forEach((letters, row) => {
    [...letters].forEach((letter, column) => {
      if (!"o#*".includes(letter)) return;
      const hits = letter === "#" ? 2 : 1;
      const brick = world.instantiate("brick.prefab.json", {
        parent: entity,
        "transform.Position": grid.place(row, column, letters.length),
        "shapes.Path": { color: grid.color(row) },
        "js.Script": { properties: { hits, gem: letter === "*", points: 10 * hits * (properties.rows.length - row) } },
      });
      if (hits > 1) world.set(brick, "shapes.Path", { fill: { color: "#c8c8c8" } });
      if (letter === "*") world.set(brick, "shapes.Path", { dashes: [8, 5] });
      count++;
    });
  });
  world.send(world.find("game"), "built", count);
}
