package field

import (
	"math"
	"reflect"

	"github.com/weft-engine/weft/core/schema"
)

// Numbers holds a value for each of a field's lanes.
type Numbers [4]float64

// A Mask has a bit for each lane that is meant, from the lowest.
type Mask uint8

// A lane is one number in a field.
type lane struct {
	offset uintptr
	kind   reflect.Kind
	// least and most also cover what the Go type can hold.
	least, most float64
}

func newLane(of schema.Field, offset uintptr) lane {
	t := of.Type.Go
	most := math.MaxFloat64
	least := -most
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		most = math.Ldexp(1, min(t.Bits()-1, 53)) - 1
		least = -most - 1
	case zero.CanUint():
		least, most = 0, math.Ldexp(1, min(t.Bits(), 53))-1
	case t.Kind() == reflect.Float32:
		least, most = -math.MaxFloat32, math.MaxFloat32
	}
	return lane{offset, t.Kind(), max(least, of.Min), min(most, of.Max)}
}

// All returns the mask of all the field's lanes.
func (f *Field) All() Mask { return 1<<len(f.lanes) - 1 }

// Mix sets the lanes of a mask to a point between two values: exactly from at 0, and exactly to at 1. With shortest they are
// angles, and take the short way round. Each is kept within its field's bounds, and an integer is rounded. NaN is not written.
func (p Place) Mix(mask Mask, from, to *Numbers, t float32, shortest bool) {
	if !shortest && t != 1 && p.mixPlain(mask, from, to, float64(t)) {
		return
	}
	for i := range p.field.lanes {
		if mask>>i&1 == 0 {
			continue
		}
		n := to[i&3]
		if t != 1 {
			way := n - from[i&3]
			if shortest {
				way -= float64(math.Round(way/(2*math.Pi)) * (2 * math.Pi))
			}
			n = from[i&3] + float64(way*float64(t))
		}
		switch l := &p.field.lanes[i]; {
		case n >= l.least && n <= l.most:
			p.store(l, n)
		case n < l.least:
			p.store(l, l.least)
		case n > l.most:
			p.store(l, l.most)
		}
	}
}

// mixPlain is the commonest case of Mix, in a loop that calls nothing. It gives up at a lane that is no float32 within its bounds.
func (p Place) mixPlain(mask Mask, from, to *Numbers, t float64) bool {
	lanes := p.field.lanes
	for i := range lanes {
		if mask>>(i&3)&1 == 0 {
			continue
		}
		l, n := &lanes[i], from[i&3]+float64((to[i&3]-from[i&3])*t)
		if l.kind != reflect.Float32 || !(n >= l.least && n <= l.most) {
			return false
		}
		p.storeFloat32(l, n)
	}
	return true
}

// Numbers returns the value of each lane.
func (p Place) Numbers() (n Numbers) {
	for i := range p.field.lanes {
		n[i] = p.load(&p.field.lanes[i])
	}
	return n
}
