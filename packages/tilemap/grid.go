package tilemap

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// ChunkSize is the number of cells along each side of a [Chunk].
const ChunkSize = 1 << chunkShift

const (
	chunkShift = 5
	chunkCells = ChunkSize * ChunkSize
)

// A Chunk is a square of cells that are stored, drawn and watched together.
type Chunk struct{ X, Y int32 }

// Chunk returns the chunk that holds a cell.
func (c Cell) Chunk() Chunk { return Chunk{int32(c.X >> chunkShift), int32(c.Y >> chunkShift)} }

// First returns a chunk's top left cell.
func (c Chunk) First() Cell { return Cell{int(c.X) << chunkShift, int(c.Y) << chunkShift} }

func (c Cell) index() int { return c.Y&(ChunkSize-1)<<chunkShift | c.X&(ChunkSize-1) }

func (c Chunk) cell(index int) Cell {
	return Cell{c.First().X + index&(ChunkSize-1), c.First().Y + index>>chunkShift}
}

func (c Chunk) compare(o Chunk) int { return cmp.Or(cmp.Compare(c.Y, o.Y), cmp.Compare(c.X, o.X)) }

// A Grid holds a number for each cell, and takes memory only for the chunks that have any but zero. The zero Grid is empty.
type Grid[T ~uint32 | ~int32] struct {
	chunks map[Chunk]*[chunkCells]T
}

// At returns a cell's number.
func (g *Grid[T]) At(c Cell) T {
	if cells := g.chunks[c.Chunk()]; cells != nil && c.valid() {
		return cells[c.index()]
	}
	return 0
}

// Set changes a cell's number, while a [Source] is being made. It does nothing beyond [MaxCoordinate].
func (g *Grid[T]) Set(c Cell, to T) {
	cells := g.chunks[c.Chunk()]
	if !c.valid() || cells == nil && to == 0 {
		return
	}
	if g.chunks == nil {
		g.chunks = map[Chunk]*[chunkCells]T{}
	}
	if cells == nil {
		cells = new([chunkCells]T)
		g.chunks[c.Chunk()] = cells
	}
	cells[c.index()] = to
}

// ChunkCount returns the number of chunks that take memory, 4 KiB each.
func (g *Grid[T]) ChunkCount() int { return len(g.chunks) }

// All yields the cells that are not zero: chunk by chunk, and in each row by row.
func (g *Grid[T]) All() iter.Seq2[Cell, T] {
	return func(yield func(Cell, T) bool) {
		for _, chunk := range slices.SortedFunc(maps.Keys(g.chunks), Chunk.compare) {
			for i, v := range g.chunks[chunk] {
				if v != 0 && !yield(chunk.cell(i), v) {
					return
				}
			}
		}
	}
}

// digest is a sum, so that the order of the map cannot matter.
func (g *Grid[T]) digest() (sum uint64) {
	for chunk, cells := range g.chunks {
		var own uint64
		for i, v := range cells {
			if v != 0 {
				own += cellDigest(i, uint32(v))
			}
		}
		sum += mix(own ^ chunk.digest())
	}
	return sum
}

func (c Chunk) digest() uint64 { return mix(uint64(uint32(c.X))<<32 | uint64(uint32(c.Y))) }

func cellDigest(index int, value uint32) uint64 { return mix(uint64(index)<<32 | uint64(value)) }

// mix is SplitMix64's step.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
