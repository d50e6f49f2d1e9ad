package solver

import (
	"slices"

	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// A body that joints pull on hard swings about like a taut string. If it is light, it does so faster than a substep can follow,
// and a chain with a heavy load flies apart. So for one step it is given the inertia that slows that swing enough.

// A strain is how the joints of an awake body pull on it.
type strain struct {
	// stiffness is the torque for each radian that it turns, and agility its own, if that has been replaced.
	stiffness, agility float32
}

func (w *World) steady() {
	if w.strains = w.strains[:0]; len(w.liveJoints) == 0 {
		return
	}
	w.strains = slices.Grow(w.strains, len(w.awake))[:len(w.awake)]
	clear(w.strains)
	for _, id := range w.liveJoints {
		j := &w.joints[id]
		force := j.force.Length()
		for side, anchor := range [...]Vec{j.AnchorA, j.AnchorB} {
			if b := &w.bodies[j.bodies[side]]; b.awakeAt != 0 {
				w.strains[b.awakeAt-1].stiffness += float32(force * convex.Length(anchor.Sub(b.centre)))
			}
		}
	}
	// The swing is kept to a radian in this many substeps.
	const substeps = 2
	time := float32(substeps * w.h)
	for i := range w.strains {
		s := &w.strains[i]
		if least, f := float32(s.stiffness*time)*time, &w.frames[w.awake[i]]; least*f.Agility > 1 {
			s.agility, f.Agility = f.Agility, 1/least
		}
	}
}

func (w *World) unsteady() {
	for i, s := range w.strains {
		if s.agility != 0 {
			w.frames[w.awake[i]].Agility = s.agility
		}
	}
}
