package fly

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform3d"
)

// eased holds the part of the last tick's turn that came from keys, sticks and fingers. The picture blends that part alone.
type eased struct {
	From geom3.Quat `doc:"The rotation after the mouse's part."`
	To   geom3.Quat `doc:"The rotation after all of it."`
}

type seen struct {
	Camera   *Camera               `weft:"read"`
	Rotation *transform3d.Rotation `weft:"read"`
	Eased    *eased                `weft:"read"`
	Shown    *transform3d.Shown
}

// turnPicture shows each camera as the next tick will have turned it, if the mouse moves no further.
func turnPicture(m mouse, frame core.Frame, pace core.Pace, cameras *archetypes.Rows[seen]) {
	for c := range cameras.All() {
		// A turn that the game made is blended as any other.
		c.Shown.UseRotation = !c.Camera.Off && !pace.Paused && c.Eased.To == geom3.Quat(*c.Rotation)
		c.Shown.Rotation = turned(c.Eased.From.Slerp(c.Eased.To, frame.Blend), c.Camera.byMouse(look{m.pending}))
	}
}

type abandoned struct {
	Shown *transform3d.Shown
	_     archetypes.Removed[Camera]
}

func freePicture(cameras *archetypes.Rows[abandoned]) {
	for c := range cameras.All() {
		c.Shown.UseRotation = false
	}
}
