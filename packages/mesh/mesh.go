package mesh

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// Mesh draws a shape of a model at its entity's transform, in the views that show its render.Layer. Nothing is drawn while
// the model or the material is on its way. Entities with one shape and material share their draw calls.
type Mesh struct {
	Model    assets.Handle[Model]    `doc:"A file, an added model, or box, sphere, plane, cylinder, cone, capsule or torus."`
	Material assets.Handle[Material] `doc:"Replaces the materials of all the shape's parts."`
	Shape    uint32                  `doc:"Which of the model's shapes to draw."`
	Hidden   bool                    `doc:"Draws nothing, and is not picked."`
	NoShadow bool                    `doc:"Casts no shadow."`
}

// Tint multiplies the colour and alpha of a mesh's materials, and breaks no batch.
type Tint struct {
	Color core.Color `doc:"Each channel from 0 to 1. Alpha counts only for a material that masks or blends."`
}

// Finish replaces three numbers of a mesh's materials, and breaks no batch. The materials' maps still multiply them.
type Finish struct {
	Metallic         float32    `weft:"min=0,max=1" doc:"0 for paint or stone, and 1 for bare metal."`
	Roughness        float32    `weft:"min=0,max=1" doc:"0 for a mirror, and 1 for a matte surface."`
	Emission         core.Color `doc:"The light that it gives off."`
	EmissionStrength float32    `weft:"min=0" doc:"Multiplies the emission; zero means 1."`
}

// Skin makes a mesh's vertices follow joints, which are entities with a transform3d.Position. The mesh's own transform is
// then ignored, as in glTF. A joint that is missing leaves its vertices where they would be with no skin.
type Skin struct {
	Index  uint32              `doc:"Which of the model's skins has the inverse bind matrices."`
	Joints []archetypes.Entity `doc:"The entity for each joint that the vertices name."`
}

// Morph blends a mesh towards its morph targets.
type Morph struct {
	Weights []float32 `doc:"How much of each target is added. Those left out are zero."`
}

// Settings is the presentation resource that trades looks for speed.
type Settings struct {
	Error    float32 `weft:"min=0" doc:"How many pixels a level of detail may stray by. Zero always draws full detail."`
	Smallest float32 `weft:"min=0" doc:"A mesh that is fewer pixels across than this is not drawn."`
}

// Counts is the presentation resource that says what the last drawn frame held, summed over its views.
type Counts struct {
	Meshes          int `doc:"The meshes that could be drawn."`
	Shown           int `doc:"The meshes that a view drew."`
	Draws           int `doc:"Their draw calls."`
	Triangles       int `doc:"Their triangles."`
	Casters         int `doc:"The meshes drawn to shadow cascades."`
	ShadowDraws     int `doc:"Their draw calls."`
	ShadowTriangles int `doc:"Their triangles."`
}
