package physics_test

import (
	"testing"

	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// A crowd is written back a chunk at a time, and a few bodies one by one.
func TestACrowdFallsAsOneBodyDoes(t *testing.T) {
	fall := func(count int) (*lab, entity, entity) {
		l := newLab(t)
		first := l.crate(0, 0, physics.Velocity{X: 5, Spin: 1})
		child := l.crate(0, 500, transform.Parent{Entity: l.crate(-500, 0, physics.Velocity{Spin: 1})})
		for i := range count {
			l.crate(100*float32(i+1), 0)
		}
		l.step(20)
		l.noErrors()
		return l, first, child
	}
	few, alone, aloneChild := fall(0)
	many, among, amongChild := fall(2500)
	equal(t, "the position", get[transform.Position](many, among), get[transform.Position](few, alone))
	equal(t, "the rotation", get[transform.Rotation](many, among), get[transform.Rotation](few, alone))
	equal(t, "the velocity", get[physics.Velocity](many, among), get[physics.Velocity](few, alone))
	equal(t, "the child's place", many.where(amongChild), few.where(aloneChild))
}
