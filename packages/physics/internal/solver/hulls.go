package solver

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/zeebo/xxh3"
)

// hulls holds each shape's hull. They are a ninth of a world's bytes and seldom change, so a snapshot copies them only when they have.
type hulls struct {
	of []convex.Hull
	// sum mixes a hash of each hull with its place.
	sum uint64
}

// set replaces a hull, or adds the next.
func (h *hulls) set(id int32, hull convex.Hull) {
	if int(id) == len(h.of) {
		h.of = append(h.of, convex.Hull{})
	} else {
		h.sum ^= hashHull(id, &h.of[id])
	}
	h.of[id] = hull
	h.sum ^= hashHull(id, &h.of[id])
}

func hashHull(id int32, hull *convex.Hull) uint64 {
	var room [5 + 16*convex.MaxPoints]byte
	return xxh3.HashSeed(appendHull(room[:0], hull), uint64(id))
}

func appendHull(b []byte, hull *convex.Hull) []byte {
	order := binary.LittleEndian
	b = order.AppendUint32(append(b, byte(hull.Count)), math.Float32bits(hull.Radius))
	for i := range hull.Count {
		for _, v := range [...]Vec{hull.Points[i], hull.Normals[i]} {
			b = order.AppendUint64(b, uint64(math.Float32bits(v.Y))<<32|uint64(math.Float32bits(v.X)))
		}
	}
	return b
}

// CopyState implements codec.Custom.
func (h *hulls) CopyState(src any) {
	if from := src.(*hulls); h.sum != from.sum || len(h.of) != len(from.of) {
		h.of, h.sum = append(h.of[:0], from.of...), from.sum
	}
}

// AppendState implements codec.Custom.
func (h *hulls) AppendState(b []byte) []byte {
	for i := range h.of {
		b = appendHull(b, &h.of[i])
	}
	return b
}

// ReadState implements codec.Custom.
func (h *hulls) ReadState(b []byte) error {
	next := func() float32 {
		bits := binary.LittleEndian.Uint32(b)
		b = b[4:]
		return math.Float32frombits(bits)
	}
	for *h = (hulls{}); len(b) > 0; {
		hull := convex.Hull{Count: int32(b[0])}
		if b = b[1:]; hull.Count > convex.MaxPoints || len(b) < int(4+16*hull.Count) {
			return errors.New("a hull is damaged")
		}
		hull.Radius = next()
		for i := range hull.Count {
			hull.Points[i], hull.Normals[i] = Vec{X: next(), Y: next()}, Vec{X: next(), Y: next()}
		}
		h.set(int32(len(h.of)), hull)
	}
	return nil
}
