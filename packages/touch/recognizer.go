package touch

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// Distances are in points, and times in seconds.
const (
	tapReach, doubleTapReach, swipeReach = 10, 40, 50
	longPressTime, doubleTapTime         = 0.5, 0.3
)

// A recognizer turns touches into records. Its clock is the ticks, so that a script of input gives the same gestures every time.
type recognizer struct {
	screen *render.Screen
	time   *core.Time
	ticks  int

	down    []contact
	pending State
	lastTap struct {
		at    geom.Vec2
		ticks int
		valid bool
	}
}

// A contact is a finger that is down. Its places are in points, with Y up.
type contact struct {
	id         int
	start, at  geom.Vec2
	startWorld geom.Vec2
	since      int
	// A finger that is spent makes no gesture: it has had company, or has made one.
	strayed, spent bool
}

func (g *recognizer) hear(e input.Event) bool {
	if e.Kind == input.FocusLost {
		g.spendAll()
	}
	scale := cmp.Or(g.screen.Scale, 1)
	at := geom.Vec2{X: e.Pixel.X / scale, Y: -e.Pixel.Y / scale}
	switch i := slices.IndexFunc(g.down, func(c contact) bool { return c.id == e.Finger }); {
	case e.Kind == input.TouchBegan:
		g.down = append(g.down, contact{id: e.Finger, start: at, at: at, startWorld: e.World, since: g.ticks})
		g.pending.Fingers = append(g.pending.Fingers, Finger{ID: e.Finger, At: e.World, Began: true})
		if len(g.down) > 1 {
			g.spendAll()
		}
	case e.Kind == input.TouchMoved && i >= 0:
		g.move(i, at)
		g.finger(e.Finger).At = e.World
	case e.Kind == input.TouchEnded && i >= 0:
		g.lift(g.down[i])
		g.finger(e.Finger).Ended = true
		g.down = slices.Delete(g.down, i, i+1)
	}
	return false
}

func (g *recognizer) spendAll() {
	for i := range g.down {
		g.down[i].spent = true
	}
}

func (g *recognizer) finger(id int) *Finger {
	return &g.pending.Fingers[slices.IndexFunc(g.pending.Fingers, func(f Finger) bool { return f.ID == id && !f.Ended })]
}

func (g *recognizer) move(i int, to geom.Vec2) {
	c, s := &g.down[i], &g.pending
	s.Pan = s.Pan.Add(to.Sub(c.at).Scale(1 / float32(len(g.down))))
	if i < 2 && len(g.down) >= 2 {
		other := g.down[1-i].at
		if before, after := c.at.Sub(other), to.Sub(other); before.Length() >= 1 && after.Length() >= 1 {
			s.Pinch += fmath.Log(after.Length() / before.Length())
			s.Twist += fmath.Atan2(before.Cross(after), before.Dot(after))
		}
	}
	c.at, c.strayed = to, c.strayed || to.Sub(c.start).Length() > tapReach
}

func (g *recognizer) lift(c contact) {
	switch way := c.at.Sub(c.start); {
	case c.spent || g.seconds(g.ticks-c.since) >= longPressTime:
	case way.Length() >= swipeReach:
		g.made(Swipe, c, way.Scale(1/way.Length()))
	case !c.strayed:
		g.made(Tap, c, geom.Vec2{})
		last := &g.lastTap
		double := last.valid && g.seconds(c.since-last.ticks) <= doubleTapTime && c.start.Sub(last.at).Length() <= doubleTapReach
		if last.at, last.ticks, last.valid = c.at, g.ticks, !double; double {
			g.made(DoubleTap, c, geom.Vec2{})
		}
	}
}

func (g *recognizer) seconds(ticks int) float32 { return float32(ticks) / float32(g.time.Rate) }

func (g *recognizer) made(kind Kind, c contact, direction geom.Vec2) {
	g.pending.Gestures = append(g.pending.Gestures, Gesture{kind, c.startWorld, direction})
}

// Sample implements core.InputSource.
func (g *recognizer) Sample(player int, record *State) {
	if player != 0 {
		return
	}
	g.ticks++
	for i := range g.down {
		if c := &g.down[i]; !c.spent && !c.strayed && g.seconds(g.ticks-c.since) >= longPressTime {
			c.spent = true
			g.made(LongPress, *c, geom.Vec2{})
		}
	}
	// The two trade their memory.
	*record, g.pending = g.pending, State{Fingers: record.Fingers[:0], Gestures: record.Gestures[:0]}
	if record.Fingers == nil || record.Gestures == nil {
		// Otherwise ticks that are alike would differ in which lists are nil, and so spoil a peer's guess.
		record.Fingers, record.Gestures = slices.Grow(record.Fingers, 1), slices.Grow(record.Gestures, 1)
	}
	for _, f := range record.Fingers {
		if !f.Ended {
			g.pending.Fingers = append(g.pending.Fingers, Finger{ID: f.ID, At: f.At})
		}
	}
}

// Predict implements core.InputPredictor.
func (*recognizer) Predict(record *State) {
	last := record.Fingers
	*record = State{Fingers: last[:0], Gestures: record.Gestures[:0]}
	for _, f := range last {
		if !f.Ended {
			record.Fingers = append(record.Fingers, Finger{ID: f.ID, At: f.At})
		}
	}
}
