package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Marked is where the last click landed.
type Marked struct{ mesh.Hit }

type eye struct {
	Entity archetypes.Entity
	Camera *render3d.Camera `weft:"read"`
}

// mark outlines the thing that was clicked, and points along its normal there.
func mark(in input.State, marked *Marked, eyes *archetypes.Rows[eye], poses *transform3d.Global, picker *mesh.Picker, pen *gizmos3d.Pen) {
	if e, ok := eyes.Single(); ok && in.Pressed(input.MouseLeft) {
		pose, _ := poses.Of(e.Entity)
		marked.Hit, _ = picker.Pick(e.Camera.Ray(pose, in.Pointer), 0)
	}
	if pose, ok := poses.Of(marked.Entity); ok {
		style := gizmos3d.Style{Color: core.RGB(255, 240, 80), Width: 2}
		pen.Box(pose.Position, pose.Scale.Add(geom3.Vec3{X: 0.04, Y: 0.04, Z: 0.04}), pose.Rotation, style)
		pen.Arrow(marked.Point, marked.Point.Add(marked.Normal.Scale(0.7)), style)
	}
}
