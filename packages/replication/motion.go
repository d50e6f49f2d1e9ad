package replication

import (
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

// A motion takes transforms through the moves of one frame.
type motion struct {
	tracks  []track
	started bool
	// reached keeps a clock that is put back from taking anything backwards.
	reached float32
}

type track struct {
	entity   archetypes.Entity
	kind     *kind
	from, to pose
}

// A pose has room for any one component of a transform.
type pose [3]float64

func (p *pose) address() unsafe.Pointer { return unsafe.Pointer(p) }

func copyPose(k *kind, to, from unsafe.Pointer) {
	switch k.number {
	case rotationKind:
		*(*float32)(to) = *(*float32)(from)
	case positionKind, scaleKind:
		*(*geom.Vec2)(to) = *(*geom.Vec2)(from)
	case position3DKind:
		*(*geom3.Point)(to) = *(*geom3.Point)(from)
	case rotation3DKind:
		*(*geom3.Quat)(to) = *(*geom3.Quat)(from)
	default:
		*(*geom3.Vec3)(to) = *(*geom3.Vec3)(from)
	}
}

// start reads a frame's moves, unless it has done so already.
func (m *motion) start(all *replicas, moves []byte) error {
	if m.started {
		return nil
	}
	m.started = true
	r := wire.Reader{Bytes: moves}
	for r.More() {
		e := all.find(&r).local
		for more := true; more && r.Err == nil; {
			entry := r.Entry(parentKind)
			k := all.catalog.kinds[entry.Kind]
			if entry.Removed || !entry.Fits(len(k.fields)) || len(m.tracks) >= parentKind*len(all.locals) {
				return wire.ErrDamaged
			}
			m.tracks, more = append(m.tracks, track{entity: e, kind: k}), entry.More
			t := &m.tracks[len(m.tracks)-1]
			if p := k.column.Address(e, false); p != nil {
				copyPose(k, t.from.address(), p)
				t.to = t.from
			}
			for i := range k.fields {
				if entry.Fields>>i&1 != 0 {
					r.Field(&k.fields[i], t.to.address())
				}
			}
		}
	}
	return r.Err
}

func (m *motion) blend(part float32) {
	m.reached = max(m.reached, part)
	for i := range m.tracks {
		t := &m.tracks[i]
		if p := t.kind.column.Address(t.entity, true); p != nil {
			t.blend(p, m.reached)
		}
	}
}

// blend leaves a value as it is where that would give no number.
func (t *track) blend(p unsafe.Pointer, part float32) {
	from, to := t.from.address(), t.to.address()
	switch t.kind.number {
	case rotationKind:
		a, b := *(*float32)(from), *(*float32)(to)
		if fmath.Finite(b - a) {
			*(*float32)(p) = a + float32(fmath.WrapAngle(b-a)*part)
		}
	case positionKind, scaleKind:
		if v := (*geom.Vec2)(from).Lerp(*(*geom.Vec2)(to), part); fmath.Finite(v.X + v.Y) {
			*(*geom.Vec2)(p) = v
		}
	case position3DKind:
		if v := (*geom3.Point)(from).Lerp(*(*geom3.Point)(to), part); v.Finite() {
			*(*geom3.Point)(p) = v
		}
	case rotation3DKind:
		if q := (*geom3.Quat)(from).Normalize().Slerp((*geom3.Quat)(to).Normalize(), part); fmath.Finite(q.X + q.Y + q.Z + q.W) {
			*(*geom3.Quat)(p) = q
		}
	default:
		if v := (*geom3.Vec3)(from).Lerp(*(*geom3.Vec3)(to), part); v.Finite() {
			*(*geom3.Vec3)(p) = v
		}
	}
}

// finish gives each transform exactly the server's value.
func (m *motion) finish() {
	for i := range m.tracks {
		t := &m.tracks[i]
		if p := t.kind.column.Address(t.entity, true); p != nil {
			copyPose(t.kind, p, t.to.address())
		}
	}
	m.stop()
}

func (m *motion) stop() { m.tracks, m.started, m.reached = m.tracks[:0], false, 0 }
