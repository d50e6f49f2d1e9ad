// Package tilemap draws, reads and edits tile maps.
//
// Give an entity a [Map], and a level of its [Source] is drawn at its transform, and the level's objects become entities.
// Sources come from files, through a package such as tilemap/tiled, or are made in code. A system takes *[Reader] to
// read cells, and *[Tiles] to change them. Only the chunks in view are built, so a map's size costs a frame nothing.
package tilemap

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds tile maps.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "tilemap", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the components "tilemap.Map", "State", "Object", "Owner" and "Decal", the loader "tile map", the commands
// that read and edit cells, the spawning of objects between ticks, and the drawing.
func (Package) Register(r *core.Registrar) {
	known := core.Resource(r, formats{scenes: *core.Needed[scene.Compiler](r)},
		core.Named("Formats"), core.Doc("The kinds of file that maps are read from."), core.Presentation(), core.Hidden())
	core.Asset(r, known.loader())
	core.Serializer(r, "tile edits", Edits.runs, editsOf)
	core.Component[Map](r, core.Doc("Shows a level of a tile map, and spawns its objects."))
	core.Component[State](r, core.Doc("A map's edits, and whether its objects have been spawned."))
	core.Require[Map, State](r)
	core.Require[Map, transform.Position](r)
	core.Component[Object](r, core.Doc("What a map's file says of an object."))
	core.Component[Owner](r, core.Doc("Despawns its entity along with a map's objects."), core.Relation(archetypes.Owned))
	core.Component[Decal](r, core.Doc("Draws one tile of a map's tilesets."))
	core.Require[Decal, transform.Position](r)
	core.Resource(r, Stats{}, core.Doc("Counts the work of drawing tile maps."), core.Presentation())
	registerCommands(r)
	known.scenes.Wrap(known.asScene)
	r.BetweenTicks(new(spawner).run)
	render.System(r, render.Prepare, new(painter).prepare)
	render.Measure(r, measureAll)
}
