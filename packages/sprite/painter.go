package sprite

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// columns is everything that drawing reads of one table, and what has changed in it.
type columns struct {
	Entity           []archetypes.Entity
	Sprite           []Sprite                     `weft:"read"`
	Tint             []Tint                       `weft:"read,optional"`
	Position         []transform.Position         `weft:"read"`
	Rotation         []transform.Rotation         `weft:"read,optional"`
	Scale            []transform.Scale            `weft:"read,optional"`
	PreviousPosition []transform.PreviousPosition `weft:"read"`
	PreviousRotation []transform.PreviousRotation `weft:"read,optional"`
	PreviousScale    []transform.PreviousScale    `weft:"read,optional"`
	Drawn            []transform.Drawn            `weft:"read,optional"`
	Parent           []transform.Parent           `weft:"read,optional"`
	SortGroup        []render.SortGroup           `weft:"read,optional"`
	Layer            []render.Layer               `weft:"read,optional"`
	Params           []render.Params              `weft:"read,optional"`
	Surface          []Surface                    `weft:"read,optional"`

	Span       archetypes.Span
	Restyled   archetypes.Changes[Sprite]
	Tinted     archetypes.Changes[Tint]
	Moved      archetypes.Changes[transform.Position]
	Turned     archetypes.Changes[transform.Rotation]
	Scaled     archetypes.Changes[transform.Scale]
	WasMoved   archetypes.Changes[transform.PreviousPosition]
	WasTurned  archetypes.Changes[transform.PreviousRotation]
	WasScaled  archetypes.Changes[transform.PreviousScale]
	Relinked   archetypes.Changes[transform.Parent]
	Placed     archetypes.Changes[transform.Drawn]
	Relayered  archetypes.Changes[render.Layer]
	Adjusted   archetypes.Changes[render.Params]
	Resurfaced archetypes.Changes[Surface]
}

// A painter keeps the GPU's copy of the columns, and the sprites' list in the queue, in step with the world.
// Each table has a range of slots, so that neighbouring chunks go to the GPU in one piece.
type painter struct {
	pipeline *pipeline
	textures textures
	list     render.List
	groups   *render.Groups

	// ranges is indexed by table, and active lists those of them that have slots.
	ranges, active []*slotRange
	// used is the first slot that no range has had since they were last laid out.
	used  int
	frame uint64

	drawing *render.Frame
	// areas holds the parts of the band that one chunk reaches into, widened by its largest sprite.
	areas []geom.Rect

	// blending is set in a frame that lies between two ticks.
	blending bool
	// measured counts the chunks that have been measured, and so tells whether one has listed an image yet.
	measured uint64
	revisits

	staging staging
}

// A slotRange is one table's slots: row i is in slot base+i.
type slotRange struct {
	base, capacity int
	// rows is the number of rows in the last frame, and wanted the number in this one.
	rows, wanted int
	frame        uint64
	chunks       []chunk
}

func (p *painter) prepare(f *render.Frame, q *archetypes.Query[columns], images *Images, shared *Textures, groups *render.Groups, errs *archetypes.Errors) {
	if f.Fresh {
		if err := p.start(f); err != nil {
			f.Fail(err)
			return
		}
		p.groups = groups
		p.textures.start(f.Device, images, errs)
	}
	p.textures.followShown(shared)
	if err := p.update(f, q); err != nil {
		f.Fail(err)
	}
}

func (p *painter) start(f *render.Frame) (err error) {
	*p = painter{drawing: f}
	if p.pipeline, err = newPipeline(f, &p.textures); err != nil {
		return err
	}
	p.list, err = f.NewList(p.pipeline)
	return err
}

func (p *painter) update(f *render.Frame, q *archetypes.Query[columns]) error {
	if err := p.allocate(q); err != nil {
		return err
	}
	p.blending = f.Blend < 1
	p.textures.takeIn()
	p.markDue()
	for table := range q.Tables() {
		r := p.ranges[table.Span.Table]
		for i := range r.chunks {
			p.refresh(&table, r, i)
		}
		p.upload(&table, r, 0, len(r.chunks))
	}
	p.followImages(q)
	if p.textures.renewed {
		p.textures.renewed = false
		p.pipeline.unbind()
	}
	return p.textures.failure
}

// allocate gives every table slots for its rows, and takes the rows that are gone out of the queue.
func (p *painter) allocate(q *archetypes.Query[columns]) error {
	p.frame++
	for table := range q.Tables() {
		id := table.Span.Table
		if id >= len(p.ranges) {
			p.ranges = append(p.ranges, make([]*slotRange, id+1-len(p.ranges))...)
		}
		if p.ranges[id] == nil {
			p.ranges[id] = new(slotRange)
			p.active = append(p.active, p.ranges[id])
		}
		p.ranges[id].wanted, p.ranges[id].frame = len(table.Entity), p.frame
	}
	for _, r := range p.active {
		if r.frame != p.frame {
			r.wanted = 0
		}
		if r.wanted > r.capacity {
			p.reassign(r, roomFor(r.wanted))
		}
	}
	if p.used > p.pipeline.slots {
		if err := p.layOut(); err != nil {
			return err
		}
	}
	for _, r := range p.active {
		p.truncate(r, r.wanted)
		r.rows = r.wanted
		for i := len(r.chunks); i*archetypes.ChunkRows < r.rows; i++ {
			// A chunk that comes back has the memory that it had before.
			r.chunks = slices.Grow(r.chunks, 1)[:i+1]
			r.chunks[i] = chunk{unseen: true, images: slices.Grow(r.chunks[i].images[:0], 8)}
		}
	}
	return nil
}

func roomFor(rows int) int { return rows + rows/4 + min(rows, 8) }

// reassign gives a range new slots after all the others.
func (p *painter) reassign(r *slotRange, capacity int) {
	p.truncate(r, 0)
	r.base, r.capacity = p.used, capacity
	p.used += capacity
}

func (p *painter) truncate(r *slotRange, rows int) {
	if rows >= r.rows {
		return
	}
	for row := rows; row < r.rows; row++ {
		p.list.Hide(r.base + row)
	}
	r.rows, r.chunks = rows, r.chunks[:(rows+archetypes.ChunkRows-1)/archetypes.ChunkRows]
}

// layOut closes the gaps between ranges, and grows the buffers unless that leaves plenty of room.
func (p *painter) layOut() error {
	sprites, roomy, most := 0, 0, p.pipeline.maxSlots()
	for _, r := range p.active {
		sprites, roomy = sprites+r.wanted, roomy+roomFor(r.wanted)
	}
	if sprites > most {
		return fmt.Errorf("there are %d sprites, and this GPU can hold %d", sprites, most)
	}
	p.used = 0
	for _, r := range p.active {
		if roomy <= most {
			p.reassign(r, roomFor(r.wanted))
		} else {
			p.reassign(r, r.wanted)
		}
	}
	slots := min(most, max(1024, p.used+p.used/4))
	if slots <= p.pipeline.slots {
		return nil
	}
	p.list.Grow(slots)
	return p.pipeline.resize(slots)
}
