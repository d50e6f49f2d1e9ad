package camera

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Rigs is the presentation resource that holds a [Rig] for each camera that is being drawn.
type Rigs struct {
	Shaking float32 `weft:"min=0" doc:"Multiplies every shake; set it to zero for players whom that troubles."`

	rigs []Rig
	// seconds is this frame's length.
	seconds float32
	// teleported lists the entities that have jumped since the last frame.
	teleported []transform.Teleported
	tremors    *tremors
}

// A Rig is where one camera looks. It lasts from frame to frame, and through rewinds.
type Rig struct {
	// Center and Angle start each frame as the last one left them, if [Rig.Follow] or [Rig.Hold] was called then, and otherwise as
	// the camera's entity has them.
	Center geom.Vec2
	Angle  float32
	// Zoom multiplies the camera's own. It is 1 at first.
	Zoom float32
	// Focus and Lead are for a way of following to keep its own state in. [Rig.Follow] resets them when it cuts.
	Focus, Lead geom.Vec2
	// Seconds is the length of this frame.
	Seconds float32

	owner  *Rigs
	camera archetypes.Entity
	// view is the camera's own, and eased the zoom that is shown in place of that.
	view, shown    render.View
	given, eased   float32
	target         archetypes.Entity
	last, velocity geom.Vec2
	// held is set in a frame that steers the rig, and wasHeld if the last did.
	held, wasHeld, seen bool
	shaker              shaker
}

// Of returns a camera's rig, or nil if the camera is not being drawn.
func (r *Rigs) Of(camera archetypes.Entity) *Rig {
	for i := range r.rigs {
		if r.rigs[i].camera == camera {
			return &r.rigs[i]
		}
	}
	return nil
}

// Shown returns the view of the last frame.
func (r *Rig) Shown() render.View { return r.shown }

// OwnZoom returns the camera's own zoom, as far as it has been eased.
func (r *Rig) OwnZoom() float32 { return r.eased }

// PixelsPerUnit returns the magnification, with every zoom.
func (r *Rig) PixelsPerUnit() float32 { return r.view.PixelsPerUnit * (r.eased / r.given) * r.Zoom }

// Size returns how many units the view shows, with every zoom.
func (r *Rig) Size() geom.Vec2 { return r.view.Size.Scale(1 / r.PixelsPerUnit()) }

// Hold keeps the rig's Center and Angle for this frame and the start of the next.
func (r *Rig) Hold() { r.held = true }

// Follow is [Rig.Hold] for a rig that follows a target, which is at a place in this frame. It returns the target's velocity.
// It also reports a cut: the rig should jump, since it has only now begun to follow, or the target has teleported or is over
// three views away. Focus is then the target's place.
func (r *Rig) Follow(target archetypes.Entity, at geom.Vec2) (velocity geom.Vec2, cut bool) {
	size := r.Size()
	cut = !r.wasHeld || r.target == 0 || !(at.Sub(r.last).Length() < 3*max(size.X, size.Y)) ||
		slices.Contains(r.owner.teleported, transform.Teleported{Entity: target})
	switch {
	case cut:
		r.Focus, r.Lead, r.velocity = at, geom.Vec2{}, geom.Vec2{}
	case r.target != target:
		r.velocity = geom.Vec2{}
	case r.Seconds > 0:
		r.velocity = at.Sub(r.last).Scale(1 / r.Seconds)
	}
	r.held, r.target, r.last = true, target, at
	return r.velocity, cut
}

// Ease returns the part of the way that something with a lag makes up in this frame: 63% of it in that many seconds,
// at any frame rate. With no lag it is 1.
func (r *Rig) Ease(lag float32) float32 {
	if !(lag > 0) {
		return 1
	}
	return 1 - fmath.Exp(-r.Seconds/lag)
}

// lenses is what a frame's rigs are made from.
type lenses struct {
	frame     *core.Frame
	cameras   *archetypes.Reader[render.Camera]
	zooms     *archetypes.Reader[Zoom]
	teleports *archetypes.Receiver[transform.Teleported]
}

func (l *lenses) Bind(s *archetypes.Scope) {
	l.frame, l.cameras, l.zooms = archetypes.ReadResource[core.Frame](s), archetypes.NewReader[render.Camera](s), archetypes.NewReader[Zoom](s)
	l.teleports = archetypes.NewReceiver[transform.Teleported](s)
	archetypes.Resource[Rigs](s.World()).tremors.events = archetypes.NewReceiver[Shake](s)
}

func begin(rigs *Rigs, all *render.Views, from *lenses) {
	rigs.seconds, rigs.teleported = from.frame.Delta, append(rigs.teleported[:0], from.teleports.Read()...)
	shakes := rigs.tremors.take()
	for _, v := range all.List {
		if v.Size.X < 1 || v.Size.Y < 1 {
			continue
		}
		r := rigs.Of(v.Camera)
		if r == nil {
			rigs.rigs = append(rigs.rigs, Rig{camera: v.Camera, Zoom: 1, shown: v})
			r = &rigs.rigs[len(rigs.rigs)-1]
		}
		r.owner, r.view, r.Seconds, r.seen, r.wasHeld, r.held = rigs, v, rigs.seconds, true, r.held, false
		if !r.wasHeld {
			r.Center, r.Angle, r.Zoom, r.target = v.Center, v.Angle, 1, 0
		}
		camera, _ := from.cameras.Get(v.Camera)
		zoom, _ := from.zooms.Get(v.Camera)
		r.easeZoom(camera.Zoom, zoom)
		for _, s := range shakes {
			if s.Camera == v.Camera || s.Camera == 0 && v.Area != (geom.Rect{}) {
				r.shaker.add(s)
			}
		}
	}
	// A minimised window has no views, and must not make the cameras forget.
	if len(all.List) > 0 && all.Size.X > 0 {
		rigs.rigs = slices.DeleteFunc(rigs.rigs, func(r Rig) bool { return !r.seen })
	}
}

func finish(rigs *Rigs, all *render.Views, main *render.View, bounds *archetypes.Reader[Bounds], snapped *archetypes.Reader[views.PixelPerfect]) {
	for i := range all.List {
		v := &all.List[i]
		r := rigs.Of(v.Camera)
		if r == nil || !r.seen {
			continue
		}
		if r.seen = false; !fmath.Finite(r.Center.X+r.Center.Y+r.Angle+r.Zoom) || r.Zoom <= 0 {
			r.Center, r.Angle, r.Zoom, r.held = v.Center, v.Angle, 1, false
		}
		if !r.held {
			r.Center, r.Angle, r.Zoom = v.Center, v.Angle, 1
		}
		v.Center, v.Angle, v.PixelsPerUnit = r.Center, r.Angle, r.PixelsPerUnit()
		if b, ok := bounds.Get(v.Camera); ok {
			b.confine(v)
			r.Center = v.Center
		}
		offset, angle := r.shaker.advance(r.Seconds)
		v.Center, v.Angle = v.Center.Add(offset.Scale(rigs.Shaking)), v.Angle+angle*rigs.Shaking
		if snapped.Has(v.Camera) {
			v.Center = views.Snapped(*v)
		}
		if r.shown = *v; v.Camera == main.Camera {
			*main = *v
		}
	}
}
