package sheets

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// A Nib is the part of a pen that puts marks on a sheet.
type Nib[M any] struct {
	sheet *sheet[M]
	// frame is nil unless the nib belongs to presentation.
	frame *core.Frame
	// part is zero, or one more than the key of a Part.
	part uint32
}

// NewNib returns a nib with a sheet of its own. It panics if the canvas of the package called owner is missing.
func NewNib[M any](s *archetypes.Scope, owner string) Nib[M] {
	c, n := canvasOf[M](s, owner), Nib[M]{sheet: new(sheet[M])}
	if s.Role() != archetypes.Presenting {
		c.ticks = append(c.ticks, n.sheet)
		return n
	}
	// Reading the canvas makes the system wait for beginFrame, which writes it.
	c = archetypes.ReadResource[Canvas[M]](s)
	c.frames, n.frame = append(c.frames, n.sheet), archetypes.ReadResource[core.Frame](s)
	return n
}

// CallersNib returns a nib for the one sheet of all the commands, which keeps their marks in the order of their calls.
// No two run at once, since a system that calls commands runs alone.
func CallersNib[M any](s *archetypes.Scope, owner string) Nib[M] {
	return Nib[M]{sheet: canvasOf[M](s, owner).called}
}

func canvasOf[M any](s *archetypes.Scope, owner string) *Canvas[M] {
	c := archetypes.Resource[Canvas[M]](s.World())
	if c == nil {
		panic(fmt.Errorf("nothing to draw on; add %s.Package to Needs", owner))
	}
	return c
}

// Part returns a nib for one part of a parallel loop.
func (n *Nib[M]) Part(key int) Nib[M] { return Nib[M]{n.sheet, n.frame, uint32(max(key, 0)) + 1} }

// Unseen reports whether a mark that lasts so many seconds would be gone before any picture.
func (n *Nib[M]) Unseen(seconds float32) bool {
	return n.frame != nil && !n.frame.Drawn && seconds == 0
}

// Add keeps a mark for some seconds, or with none, for a tick or a frame.
func (n *Nib[M]) Add(m *M, seconds float32) {
	if n.part == 0 {
		n.sheet.add(m, 0, max(seconds, 0))
		return
	}
	n.sheet.parts.Lock()
	n.sheet.add(m, n.part, max(seconds, 0))
	n.sheet.mixed = true
	n.sheet.parts.Unlock()
}
