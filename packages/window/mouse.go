//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/core/geom"
)

// A mouse turns GLFW's events, which are in the desktop's coordinates, into live input.
type mouse struct {
	driver
	pixels                                   *image.Point
	pixelsPerCoordinate, pointsPerCoordinate float64

	x, y float64
	// placed is set once x and y hold a position, and tracking while the next one continues from it.
	placed, tracking bool
	moved            bool // since the last report
	inside, captured bool
	wasInside        bool // at the last report
	pointing         bool // as far as the game has been told
	touching         bool // with --touch
}

func (m *mouse) listen(handle *glfw.Window) {
	handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if m.tracking {
			m.live.Move(geom.Vec2{X: float32((x - m.x) * m.pointsPerCoordinate), Y: float32((m.y - y) * m.pointsPerCoordinate)})
		}
		m.x, m.y, m.placed, m.tracking, m.moved = x, y, true, true, true
	})
	handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered && (m.captured || !m.wasInside) {
			m.tracking = false
		}
		// A window manager that watches clicks makes the cursor seem to leave at each one.
		m.inside = entered || handle.GetAttrib(glfw.Hovered) == glfw.True
	})
	handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		// The interface must hear of a click where it was made, not where the frame leaves the cursor.
		if m.point(); !*m.touch {
			feed(m.live, mouseButtons[:], int(button), action)
		} else if button == glfw.MouseButtonLeft {
			if m.touching = action == glfw.Press; m.touching {
				m.point()
			} else {
				m.live.Lift(0)
			}
		}
	})
	handle.SetScrollCallback(func(_ *glfw.Window, left, away float64) {
		m.point()
		m.live.Scroll(geom.Vec2{X: float32(-left), Y: float32(away)})
	})
}

func (m *mouse) setMode(handle *glfw.Window, mode CursorMode) {
	setting := glfw.CursorNormal
	switch mode {
	case CursorHidden:
		setting = glfw.CursorHidden
	case CursorCaptured:
		setting = glfw.CursorDisabled
	}
	if glfw.RawMouseMotionSupported() {
		handle.SetInputMode(glfw.RawMouseMotion, glfw.True) // It applies only while the cursor is captured.
	}
	handle.SetInputMode(glfw.CursorMode, setting)
	// A captured cursor has a position of its own, and the jump to or from it is not motion.
	m.x, m.y = handle.GetCursorPos()
	m.captured, m.placed, m.tracking = mode == CursorCaptured, true, true
}

// report runs every frame, because the world moves under a still cursor when the camera does.
func (m *mouse) report() {
	m.point()
	if away := m.captured || !m.inside; away && m.pointing {
		m.live.Leave()
		m.pointing = false
	}
	m.moved, m.wasInside = false, m.inside
}

func (m *mouse) point() {
	// The view is the last frame's, so it is no use for the frame after a change of size.
	current := m.views.Size == geom.Vec2{X: float32(m.pixels.X), Y: float32(m.pixels.Y)}
	if !current || !m.placed || m.captured || !m.inside && !m.moved {
		return
	}
	pixel := geom.Vec2{X: float32(m.x * m.pixelsPerCoordinate), Y: float32(m.y * m.pixelsPerCoordinate)}
	if !*m.touch {
		m.live.PointAt(pixel, m.toWorld(pixel))
		m.pointing = true
	} else if m.touching {
		m.live.Touch(0, pixel, m.toWorld(pixel))
	}
}
