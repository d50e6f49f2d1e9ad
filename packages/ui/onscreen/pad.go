package onscreen

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

const (
	// reach is how far outside its circle a control still takes a finger, in radii. Thumbs are blunt.
	reach = 1.2
	// travel is how far the knob moves at full tilt, and rest how far a thumb can be off the middle and not count, in radii.
	travel, rest = 0.62, 0.15
)

// A pad is all the controls.
type pad struct {
	live     *input.Live
	controls []*control
	fingers  []finger
	// stale is set when a control has gone from under a finger.
	stale bool
}

type control struct {
	entity, face, knob archetypes.Entity
	// button is none for a stick.
	button input.Button
	right  bool
	text   string

	// center and radius are in pixels. The radius is zero while it is hidden.
	center geom.Vec2
	radius float32
	seen   bool

	held bool
	// lean has Y up.
	lean geom.Vec2
}

type finger struct {
	id    int
	pixel geom.Vec2
	// stick is the one that it came down on, if any.
	stick *control
}

// at returns the control whose middle is nearest, among those that reach a pixel.
func (p *pad) at(pixel geom.Vec2, buttonsOnly bool) (nearest *control) {
	least := float32(reach)
	for _, c := range p.controls {
		if far := pixel.Sub(c.center).Length() / c.radius; far < least && (c.button != input.NoButton || !buttonsOnly) {
			nearest, least = c, far
		}
	}
	return nearest
}

func (p *pad) hear(e input.Event) bool {
	switch i := slices.IndexFunc(p.fingers, func(f finger) bool { return f.id == e.Finger }); {
	case e.Kind == input.TouchBegan:
		f, under := finger{id: e.Finger, pixel: e.Pixel}, p.at(e.Pixel, false)
		if under == nil {
			return false
		} else if under.button == input.NoButton {
			f.stick = under
		}
		p.fingers = append(p.fingers, f)
	case e.Kind == input.TouchMoved && i >= 0:
		p.fingers[i].pixel = e.Pixel
	case e.Kind == input.TouchEnded && i >= 0:
		p.fingers = slices.Delete(p.fingers, i, i+1)
	default:
		return false
	}
	p.stale = true
	p.send()
	return true
}

// send gives the input the position of every control. It must not be called from a system.
func (p *pad) send() {
	if !p.stale {
		return
	}
	p.stale = false
	for _, c := range p.controls {
		c.held, c.lean = false, geom.Vec2{}
	}
	var reading input.Reading
	for _, f := range p.fingers {
		if f.stick == nil {
			if c := p.at(f.pixel, true); c != nil {
				c.held = true
				reading.Hold(c.button)
			}
		} else if c := f.stick; c.radius > 0 {
			if c.tilt(f.pixel); c.right {
				reading.RightStick = c.lean
			} else {
				reading.LeftStick = c.lean
			}
		}
	}
	p.live.Read(input.OnScreen, reading)
}

func (c *control) tilt(pixel geom.Vec2) {
	way := geom.Vec2{X: pixel.X - c.center.X, Y: c.center.Y - pixel.Y}.Scale(1 / c.radius)
	if c.held = true; way.Length() > rest {
		c.lean = way.Scale(1 / max(way.Length(), travel))
	}
}
