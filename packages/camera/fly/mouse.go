package fly

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

// A look is the input record. Whether the cursor is captured is the window's business, so it is settled before the tick.
type look struct {
	Motion geom.Vec2 `doc:"How far the mouse moved while it was looking around, in points, with Y up."`
}

// A mouse is the source of looks, and knows of the motion that no tick has had yet.
type mouse struct {
	live    *input.Live
	journal *core.Journal

	// captured and drag are as the last frame left them.
	captured bool
	drag     input.Button
	// wanted is set while a camera asks for the cursor.
	wanted bool
	// pending is the motion since the last tick, and sampled is set if this frame has had one.
	pending geom.Vec2
	sampled bool
}

// motion is zero unless the player is looking around. A press on the interface never reaches a State.
func (m *mouse) motion(in input.State) geom.Vec2 {
	if m.captured || in.Down(m.drag) || in.Released(m.drag) {
		return in.Motion
	}
	return geom.Vec2{}
}

// Sample implements core.InputSource.
func (m *mouse) Sample(player int, record *look) {
	if player == 0 {
		*record, m.pending, m.sampled = look{m.motion(m.live.Sampled(0))}, geom.Vec2{}, true
	}
}

// Predict implements core.InputPredictor.
func (*mouse) Predict(record *look) { *record = look{} }

type watched struct {
	Camera *Camera `weft:"read"`
}

func watchMouse(m *mouse, in *input.Live, pace core.Pace, cameras *archetypes.Rows[watched]) {
	replaying := m.journal.Replaying()
	if !m.sampled && !replaying {
		m.pending = m.pending.Add(m.motion(in.State))
	}
	wanted := false
	m.sampled, m.drag = false, input.NoButton
	for c := range cameras.All() {
		if !c.Camera.Off {
			wanted, m.drag = wanted || c.Camera.Capture, max(m.drag, c.Camera.Drag)
		}
	}
	switch wanted = wanted && !pace.Paused && !replaying; {
	case wanted && in.Pressed(input.KeyEscape), m.wanted && !wanted:
		in.Captured = false
	case wanted && in.LastUsed != input.Touchscreen && (!m.wanted || in.Pressed(input.MouseLeft)):
		in.Captured = true
	}
	m.wanted, m.captured = wanted, in.Captured
}
