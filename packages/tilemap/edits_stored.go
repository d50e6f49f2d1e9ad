package tilemap

import (
	"encoding/binary"
	"fmt"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// CopyState implements [codec.Custom].
func (e *Edits) CopyState(src any) {
	e.list = src.(*Edits).list
	e.share()
}

func (e Edits) share() {
	if e.list != nil && !e.list.shared {
		e.list.shared = true
	}
}

// AppendState implements [codec.Custom].
func (e *Edits) AppendState(b []byte) []byte {
	for _, p := range e.all() {
		b = append(binary.AppendUvarint(b, uint64(len(p.layer))), p.layer...)
		for _, n := range [...]uint32{uint32(p.chunk.X), uint32(p.chunk.Y), uint32(p.plane), uint32(p.count)} {
			b = binary.AppendUvarint(b, uint64(n))
		}
		for i, next := 0, 0; i < chunkCells; i++ {
			if p.edited[i/64] == 0 {
				i |= 63
			} else if p.has(i) {
				b, next = binary.AppendUvarint(binary.AppendUvarint(b, uint64(i-next)), uint64(p.cells[i])), i+1
			}
		}
	}
	return b
}

// ReadState implements [codec.Custom].
func (e *Edits) ReadState(b []byte) error {
	*e = Edits{}
	d := codec.Decoder{Bytes: b}
	for len(d.Bytes) > 0 && d.Err == nil {
		layer, chunk, plane := d.Text(), Chunk{int32(d.Uint()), int32(d.Uint())}, int(int32(d.Uint()))
		for count, next := d.Count(2), uint64(0); count > 0 && d.Err == nil; count-- {
			skipped, value := d.Uint(), d.Uint()
			if skipped >= chunkCells-next || e.restore(layer, plane, chunk.cell(int(next+skipped)), uint32(value)) != nil {
				return codec.ErrDamaged
			}
			next += skipped + 1
		}
	}
	return d.Err
}

func (e *Edits) restore(layer string, plane int, c Cell, value uint32) error {
	if !c.valid() || plane < valuePlane || plane >= limit.Stack {
		return fmt.Errorf("cell (%d, %d) or height %d is out of range", c.X, c.Y, plane)
	}
	return e.set(layer, plane, c, value, true)
}

// An editedRun is how files hold edits.
type editedRun struct {
	Layer  string  `doc:"The layer's name."`
	Height int     `weft:"min=-1,max=63" doc:"The place in the cells' stacks of tiles, from 0; -1 is for their values."`
	X      int     `doc:"The first cell's column."`
	Y      int     `doc:"The row."`
	Cells  []int64 `doc:"What each cell holds, from left to right."`
}

func (e Edits) runs() []editedRun {
	runs := []editedRun{}
	for _, p := range e.all() {
		for i, value := range p.cells {
			if !p.has(i) {
				continue
			}
			if c := p.chunk.cell(i); i%ChunkSize == 0 || !p.has(i-1) {
				runs = append(runs, editedRun{Layer: p.layer, Height: p.plane, X: c.X, Y: c.Y})
			}
			number := int64(value)
			if p.plane == valuePlane {
				number = int64(int32(value))
			}
			runs[len(runs)-1].Cells = append(runs[len(runs)-1].Cells, number)
		}
	}
	return runs
}

func editsOf(runs []editedRun) (e Edits, err error) {
	for _, run := range runs {
		for i, number := range run.Cells {
			if int64(uint32(number)) != number && int64(int32(number)) != number {
				return Edits{}, fmt.Errorf("%d is no tile or value", number)
			} else if err := e.restore(run.Layer, run.Height, Cell{run.X + i, run.Y}, uint32(number)); err != nil {
				return Edits{}, err
			}
		}
	}
	// Every copy of a scene starts from this value.
	e.share()
	return e, nil
}
