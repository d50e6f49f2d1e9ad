package mesh

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/internal/drawlist"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A painter draws the meshes on one device. Every mesh has an instance on the GPU, which is sent when its chunk changes;
// a view sends only the numbers of those that it draws.
type painter struct {
	looks  looks
	set    drawlist.Set
	joints *archetypes.Reader[transform3d.Drawn]
	// chunks is by table, and then by chunk.
	chunks [][]*chunk
	views  []*viewer

	// instances is by slot. Poses has the joints and morph weights of this frame, and first a pose with neither.
	instances                  []instance
	poses                      []geom3.Affine
	instanceBuffer, poseBuffer growing
}

// sources is what a painter reads.
type sources struct {
	meshes    *archetypes.Query[columns]
	joints    *archetypes.Reader[transform3d.Drawn]
	models    assets.Of[Model]
	materials assets.Of[Material]
	errors    *archetypes.Errors
}

func (from *sources) Bind(s *archetypes.Scope) {
	from.meshes, from.joints, from.errors = archetypes.NewQuery[columns](s), archetypes.NewReader[transform3d.Drawn](s), archetypes.NewErrors(s)
	from.models.Bind(s)
	from.materials.Bind(s)
}

func (p *painter) prepare(flat *render.Frame, frame *render3d.Frame, from *sources, detail Settings, counts *Counts) {
	if *counts = (Counts{}); flat.Fresh {
		*p = painter{}
	}
	if p.looks.device == nil {
		if len(frame.Views) == 0 || from.meshes.Count() == 0 {
			return
		}
		p.joints, p.looks = from.joints, looks{set: &p.set, models: &from.models, materials: &from.materials, errors: from.errors, byKey: map[lookKey]*look{}}
		if err := p.looks.open(flat, frame); err != nil {
			p.looks.device = nil
			flat.Fail(err)
			return
		}
	}
	p.follow(from.meshes)
	p.looks.update()
	p.rewrite(from.meshes)
	p.set.Settle()
	counts.Meshes = p.set.Count()
	err := p.send()
	for len(p.views) < len(frame.Views) {
		p.views = append(p.views, new(viewer))
	}
	for i := 0; i < len(frame.Views) && err == nil; i++ {
		err = p.views[i].prepare(p, &frame.Views[i], detail, counts)
	}
	if err != nil {
		p.views = nil
		flat.Fail(err)
	}
}

func (p *painter) chunkAt(s archetypes.Span) *chunk {
	return p.chunks[s.Table][s.Row/archetypes.ChunkRows]
}

// follow finds the chunks that have come, gone or changed.
func (p *painter) follow(q *archetypes.Query[columns]) {
	p.looks.number++
	for c := range q.Chunks() {
		for len(p.chunks) <= c.Span.Table {
			p.chunks = append(p.chunks, nil)
		}
		for table := &p.chunks[c.Span.Table]; len(*table) <= c.Span.Row/archetypes.ChunkRows; {
			*table = append(*table, new(chunk))
		}
		ch := p.chunkAt(c.Span)
		reshaped := ch.block == nil || c.Reshaped.In(0) || len(ch.rows) != len(c.Mesh)
		if ch.block == nil {
			ch.block = p.set.NewBlock()
		}
		if reshaped {
			ch.resolve(&p.looks, c.Mesh)
		}
		ch.seen, ch.due = p.looks.number, reshaped || c.Moved.In(0) || c.Tinted.In(0) || c.Refinished.In(0) || c.Relayered.In(0)
	}
	for _, table := range p.chunks {
		for _, ch := range table {
			if ch.block != nil && ch.seen != p.looks.number {
				ch.resolve(&p.looks, nil)
				p.set.Free(ch.block)
				ch.block, ch.due = nil, false
			}
		}
	}
	if more := p.set.Slots() - len(p.instances); more > 0 {
		p.instances = slices.Grow(p.instances, more)[:p.set.Slots()]
	}
}

// rewrite writes the chunks that are due, on several cores if that pays.
func (p *painter) rewrite(q *archetypes.Query[columns]) {
	const fewRows = 4 * archetypes.ChunkRows
	p.poses = append(p.poses[:0], geom3.Affine{})
	rigid := 0
	for c := range q.Chunks() {
		ch := p.chunkAt(c.Span)
		if ch.due || p.looks.rebuilt {
			ch.posed = false
			for _, l := range ch.looks {
				ch.due = ch.due || l.built == p.looks.number
				if l.model != nil {
					morphed := l.outline.morphed && (c.Morph != nil || len(l.model.Shapes[l.shape].Weights) > 0)
					ch.posed = ch.posed || morphed || l.outline.skinned && c.Skin != nil
				}
			}
		}
		switch {
		case ch.posed:
			ch.due = true
			p.write(ch, &c)
		case ch.due:
			rigid += len(ch.rows)
		}
	}
	if rigid > fewRows {
		archetypes.Parallel(q, p, writeRigid)
	} else if rigid > 0 {
		for c := range q.Chunks() {
			writeRigid(c, p)
		}
	}
}

func writeRigid(c columns, p *painter) {
	if ch := p.chunkAt(c.Span); ch.due && !ch.posed {
		p.write(ch, &c)
	}
}

func (p *painter) send() error {
	const instanceBytes = 80
	instances, poses := gpu.Bytes(p.instances), gpu.Bytes(p.poses)
	renewed, err := p.instanceBuffer.fit(p.looks.device, "mesh instances", len(instances), gpu.StorageBuffer)
	if err != nil {
		return err
	}
	// Neighbours go in one write.
	var from, to int
	flush := func() {
		if to > from {
			p.instanceBuffer.Write(from*instanceBytes, instances[from*instanceBytes:to*instanceBytes])
		}
	}
	for _, table := range p.chunks {
		for _, ch := range table {
			if ch.block == nil || !ch.due && !renewed {
				continue
			} else if first := int(ch.block.First); first != to {
				flush()
				from, to = first, first
			}
			to += len(ch.rows)
		}
	}
	flush()
	if _, err = p.poseBuffer.fit(p.looks.device, "mesh poses", len(poses), gpu.StorageBuffer); err == nil && len(p.poses) > 1 {
		p.poseBuffer.Write(0, poses)
	}
	return err
}

// A growing is a buffer that is replaced by an empty one when it is too small.
type growing struct{ *gpu.Buffer }

func (g *growing) fit(d *gpu.Device, label string, size int, usage gpu.BufferUsage) (renewed bool, err error) {
	if g.Buffer != nil && g.Size() >= size {
		return false, nil
	}
	g.Release()
	const step = 256
	g.Buffer, err = d.NewBuffer(label, max(size, min(size+size/2+step, d.Limits().MaxStorageBinding)/step*step), usage)
	return true, err
}
