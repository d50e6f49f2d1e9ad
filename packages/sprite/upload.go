package sprite

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

// stagedRows bounds the rows that are converted at once, for the mirrors that are not plain copies of a column.
const stagedRows = 32 * archetypes.ChunkRows

// staging holds converted rows. Each method's result is valid until its next call.
type staging struct {
	looks             []look
	details           []detail
	positions, scales []geom.Vec2
	angles            []float32
}

func (s *staging) drawnPositions(drawn []transform.Drawn) []geom.Vec2 {
	s.positions = s.positions[:0]
	for i := range drawn {
		s.positions = append(s.positions, drawn[i].Position)
	}
	return s.positions
}

func (s *staging) drawnScales(drawn []transform.Drawn) []geom.Vec2 {
	s.scales = s.scales[:0]
	for i := range drawn {
		s.scales = append(s.scales, drawn[i].Scale)
	}
	return s.scales
}

func (s *staging) drawnAngles(drawn []transform.Drawn) []float32 {
	s.angles = s.angles[:0]
	for i := range drawn {
		s.angles = append(s.angles, drawn[i].Angle)
	}
	return s.angles
}

// needs returns the flags of a table's sprites, and a bit for each mirror that the shader will read for them.
func (t *columns) needs(blending bool) (flags uint32, mirrors mirrors) {
	mirrors = 1<<mirrorLook | 1<<mirrorDetail | 1<<mirrorPosition | 1<<mirrorPreviousPosition
	if t.Tint != nil {
		flags, mirrors = flags|flagTinted, mirrors|1<<mirrorTint
	}
	if t.Rotation != nil || t.Drawn != nil {
		flags, mirrors = flags|flagTurned, mirrors|1<<mirrorAngle|1<<mirrorPreviousAngle
	}
	if t.Scale != nil || t.Drawn != nil {
		flags, mirrors = flags|flagScaled, mirrors|1<<mirrorScale|1<<mirrorPreviousScale
	}
	// A child's pose comes blended already.
	if t.Drawn == nil {
		flags |= flagBlends
	}
	if t.Drawn != nil || !blending {
		mirrors &^= 1<<mirrorPreviousPosition | 1<<mirrorPreviousAngle | 1<<mirrorPreviousScale
	}
	return flags, mirrors
}

// upload sends, of some chunks, each run of stale ones that has sprites in the queue. The others stay stale until they are needed.
func (p *painter) upload(t *columns, r *slotRange, from, to int) {
	flags, needed := t.needs(p.blending)
	for m := range mirrorCount {
		bit := mirrors(1) << m
		for first := from; first < to && needed&bit != 0; first++ {
			end := first
			for ; end < to && r.chunks[end].stale&bit != 0 && r.chunks[end].reads(m); end++ {
				r.chunks[end].stale &^= bit
			}
			if end > first {
				lo, _ := rowsOf(t, first)
				_, hi := rowsOf(t, end-1)
				p.send(t, m, flags, lo, hi, r.base)
				first = end
			}
		}
	}
}

// reads reports whether drawing a chunk reads a mirror.
func (c *chunk) reads(m mirror) bool { return c.coverage != none && (m != mirrorDetail || c.detailed) }

func (p *painter) send(t *columns, m mirror, flags uint32, lo, hi, base int) {
	if m != mirrorLook && m != mirrorDetail && (t.Drawn == nil || m == mirrorTint) {
		p.pipeline.write(m, base+lo, t.column(m, lo, hi))
		return
	}
	for ; lo < hi; lo += stagedRows {
		p.pipeline.write(m, base+lo, p.convert(t, m, flags, lo, min(lo+stagedRows, hi)))
	}
}

// column returns the very memory of some rows of a component.
func (t *columns) column(m mirror, lo, hi int) []byte {
	switch m {
	case mirrorPosition:
		return gpu.Bytes(t.Position[lo:hi])
	case mirrorPreviousPosition:
		return gpu.Bytes(t.PreviousPosition[lo:hi])
	case mirrorScale:
		return gpu.Bytes(t.Scale[lo:hi])
	case mirrorPreviousScale:
		return gpu.Bytes(t.PreviousScale[lo:hi])
	case mirrorAngle:
		return gpu.Bytes(t.Rotation[lo:hi])
	case mirrorPreviousAngle:
		return gpu.Bytes(t.PreviousRotation[lo:hi])
	}
	return gpu.Bytes(t.Tint[lo:hi])
}

func (p *painter) convert(t *columns, m mirror, flags uint32, lo, hi int) []byte {
	s := &p.staging
	switch m {
	case mirrorPosition:
		return gpu.Bytes(s.drawnPositions(t.Drawn[lo:hi]))
	case mirrorScale:
		return gpu.Bytes(s.drawnScales(t.Drawn[lo:hi]))
	case mirrorAngle:
		return gpu.Bytes(s.drawnAngles(t.Drawn[lo:hi]))
	case mirrorDetail:
		s.details = s.details[:0]
		for row := lo; row < hi; row++ {
			s.details = append(s.details, p.detail(t, row))
		}
		return gpu.Bytes(s.details)
	}
	s.looks = s.looks[:0]
	for i := lo; i < hi; i++ {
		sprite := &t.Sprite[i]
		s.looks = append(s.looks, sprite.look(p.textures.find(sprite.Image), flags))
	}
	return gpu.Bytes(s.looks)
}
