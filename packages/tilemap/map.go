package tilemap

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/render"
)

// Map shows a level at its entity's transform, with the level's top left corner there and a unit to a pixel.
// At the end of the tick its objects are spawned, for which the game waits until the source is loaded.
type Map struct {
	Source         assets.Handle[Source] `doc:"A map's file, or the name of one made in code. A change drops the edits and the objects."`
	Level          string                `doc:"Which level of a source that has several; none is the first."`
	Centered       bool                  `doc:"Puts the level's middle at the entity's position, not its top left corner."`
	Z              float32               `doc:"Added to each layer's place in the drawing order."`
	Material       render.Material       `doc:"For the layers that name none."`
	Smooth         bool                  `doc:"Mixes pixels and uses mipmaps, where otherwise pixels are crisp."`
	Hidden         bool                  `doc:"Draws none of its layers and tile objects."`
	KeepBackground bool                  `doc:"Leaves the picture's background as it is, whatever the level's."`
	Carry          bool                  `doc:"Makes the objects children of the map, so that they move with it."`
	Layers         []LayerStyle          `doc:"Changes to how some layers look."`
}

// A LayerStyle changes how a layer's tiles, picture and tile objects look.
type LayerStyle struct {
	Name  string  `doc:"A layer's name, or that of a group of them."`
	Shown bool    `doc:"Draws it even if its file hides it."`
	Fade  float32 `weft:"min=0,max=1" doc:"How far it is faded out: 1 is invisible."`
}

// State is what has become of a [Map], which brings it. [Tiles] and this package write it.
type State struct {
	Source  assets.Handle[Source] `weft:"readonly" doc:"The source that the rest applies to; none is the map's."`
	Level   string                `weft:"readonly" doc:"The level that the rest applies to."`
	Spawned bool                  `doc:"Whether the objects have been spawned. Clear it to have them replaced."`
	Edits   Edits                 `weft:"readonly" doc:"The cells that differ from the source."`
}

// of returns the state as it applies to a map, which may have been given another level.
func (s State) of(m *Map) State {
	if s.Source != 0 && (s.Source != m.Source || s.Level != m.Level) {
		s = State{}
	}
	s.Source, s.Level = m.Source, m.Level
	return s
}

// Object is on each entity that a map's object has become.
type Object struct {
	Map        archetypes.Entity `doc:"The map that spawned it."`
	ID         int               `weft:"name=id" doc:"Its number in the map's file."`
	Class      string            `doc:"Its class, or type, in the editor."`
	Layer      string            `doc:"The name of its layer."`
	Shape      Shape             `doc:"Its outline, about the entity's position and the offset."`
	Offset     geom.Vec2         `doc:"From the entity's position to the shape's origin."`
	Text       string            `doc:"What a text object says."`
	Properties schema.Value      `doc:"A table of its properties that name no component."`
}

// Owner despawns its entity along with a map, and when the map's objects are replaced. Remove it to keep the entity.
type Owner struct {
	Map archetypes.Entity `doc:"The map."`
}

// Decal draws one tile of a map's tilesets at its entity's transform, animated if the tile is. Tile objects have one.
type Decal struct {
	Map    archetypes.Entity `doc:"The map whose source has the tile."`
	Layer  string            `doc:"The layer whose order, tint, material and parallax it takes, if any."`
	Tile   Tile              `doc:"The tile, with any flips."`
	Size   geom.Vec2         `doc:"In units; zero is the tile's size in pixels."`
	Pivot  geom.Vec2         `doc:"The point that lies at the entity's position, from the centre, in parts of the size."`
	Z      float32           `doc:"Added to the map's and the layer's."`
	Fade   float32           `weft:"min=0,max=1" doc:"How far it is faded out: 1 is invisible."`
	Hidden bool              `doc:"Draws nothing."`
}
