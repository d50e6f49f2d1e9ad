package camera

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// Bounds keeps all that its camera shows within a rectangle of the world, apart from shake. Along a side that is too
// short for the view, that is centred. An axis whose Max is not above its Min is left free.
type Bounds struct {
	Min  geom.Vec2 `doc:"The bottom left corner."`
	Max  geom.Vec2 `doc:"The top right corner."`
	Fill bool      `doc:"Zooms in as far as is needed to show nothing outside."`
}

func (b Bounds) confine(v *render.View) {
	room, shown := b.Max.Sub(b.Min), v.Bounds().Size()
	if b.Fill {
		excess := float32(1)
		if room.X > 0 {
			excess = max(excess, shown.X/room.X)
		}
		if room.Y > 0 {
			excess = max(excess, shown.Y/room.Y)
		}
		v.PixelsPerUnit, shown = min(v.PixelsPerUnit*excess, 1e12), shown.Scale(1/excess)
	}
	within := func(center, lo, room, shown float32) float32 {
		switch {
		case !(room > 0) || !fmath.Finite(room):
			return center
		case shown >= room:
			return lo + room/2
		}
		return fmath.Clamp(center, lo+shown/2, lo+room-shown/2)
	}
	v.Center = geom.Vec2{X: within(v.Center.X, b.Min.X, room.X, shown.X), Y: within(v.Center.Y, b.Min.Y, room.Y, shown.Y)}
}

// Zoom makes its camera glide to each new render.Camera Zoom, and keeps that within limits.
type Zoom struct {
	Lag float32 `weft:"min=0" doc:"The seconds in which it makes up 63% of a change."`
	Min float32 `weft:"min=0" doc:"The furthest out; zero is no limit."`
	Max float32 `weft:"min=0" doc:"The furthest in; zero is no limit."`
}

// Limit returns the nearest zoom that is allowed.
func (z Zoom) Limit(zoom float32) float32 {
	if z.Min > 0 {
		zoom = max(zoom, z.Min)
	}
	if z.Max > 0 {
		zoom = min(zoom, z.Max)
	}
	return zoom
}

func (r *Rig) easeZoom(given float32, z Zoom) {
	if r.given = given; !(given > 0) || !fmath.Finite(given) {
		r.given = 1
	}
	wanted, part := z.Limit(r.given), r.Ease(z.Lag)
	// Doubling takes as long from any zoom. The last of the way is cut short, so that the picture comes to rest.
	if ratio := wanted / r.eased; r.eased == 0 || part == 1 || fmath.Abs(ratio-1) < 1e-4 {
		r.eased = wanted
	} else {
		r.eased *= fmath.Pow(ratio, part)
	}
}

type zoomArgs struct {
	Camera archetypes.Entity `doc:"The camera."`
	By     float32           `weft:"min=0.000001,max=1000000" doc:"What to multiply by; above 1 is closer."`
}

func zoom(args zoomArgs, cameras *archetypes.Accessor[render.Camera], zooms *archetypes.Reader[Zoom], names *core.Names) error {
	camera, ok := cameras.Get(args.Camera)
	if !ok {
		return fmt.Errorf("%s is no camera: it has no render.Camera", names.Describe(args.Camera))
	}
	limits, _ := zooms.Get(args.Camera)
	camera.Zoom = limits.Limit(cmp.Or(camera.Zoom, 1) * cmp.Or(args.By, 1))
	return cameras.Set(args.Camera, camera)
}
