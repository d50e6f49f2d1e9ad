package core

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A hasher keeps one hash for each part of the world, so that a difference can be named.
type hasher struct {
	// parts is sorted by name, and keeps parts that are gone, with a hash of zero.
	parts []hashedPart
	write func(part string, data []byte)
}

type hashedPart struct {
	name string
	hash uint64
	// recorded is the hash that the recording last got.
	recorded uint64
}

func (h *hasher) find(name string) (int, bool) {
	return slices.BinarySearchFunc(h.parts, name, func(p hashedPart, name string) int { return strings.Compare(p.name, name) })
}

// A digester is a world or a snapshot.
type digester interface {
	Digest(write func(part string, data []byte)) error
}

func (h *hasher) update(w digester) error {
	if h.write == nil {
		h.write = func(name string, data []byte) {
			i, known := h.find(name)
			if !known {
				h.parts = slices.Insert(h.parts, i, hashedPart{name: name})
			}
			h.parts[i].hash = xxh3.HashSeed(data, h.parts[i].hash) | 1
		}
	}
	for i := range h.parts {
		h.parts[i].hash = 0
	}
	if err := w.Digest(h.write); err != nil {
		return fmt.Errorf("cannot hash the world: %w", err)
	}
	return nil
}

// Hash returns a hash of the whole simulation, which is the same on every platform. It ignores padding, addresses,
// input and presentation. It fails on simulated data that has no bytes, such as a func.
func (a *App) Hash() (uint64, error) {
	if err := a.hasher.update(a.world); err != nil {
		return 0, err
	}
	var total uint64
	var word [8]byte
	for _, p := range a.hasher.parts {
		if p.hash != 0 {
			binary.LittleEndian.PutUint64(word[:], p.hash)
			total = xxh3.HashSeed(word[:], xxh3.HashStringSeed(p.name, total))
		}
	}
	return total, nil
}
