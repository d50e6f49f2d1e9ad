package transform3d

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
)

// Drawn is presentation data that comes with every [Position]: the entity's blended place in the world. It is set after
// PreRender, in frames that are drawn, for renderers that read whole columns, and counts as changed only in chunks where
// it has. Other code uses [Blended].
type Drawn struct{ Placement }

type placed struct {
	Entity   []archetypes.Entity
	Drawn    []Drawn               `weft:"quiet"`
	Previous []previous            `weft:"read"`
	Position []Position            `weft:"read"`
	Rotation []Rotation            `weft:"read,optional"`
	Scale    []Scale               `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Shown    []Shown               `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`

	Span       archetypes.Span
	Placed     archetypes.Changes[Drawn]
	Moved      archetypes.Changes[Position]
	Turned     archetypes.Changes[Rotation]
	Scaled     archetypes.Changes[Scale]
	Reparented archetypes.Changes[transform.Parent]
	Reshown    archetypes.Changes[Shown]
}

type parented struct {
	_ archetypes.With[Position]
	_ archetypes.With[transform.Parent]
}

// A placer keeps [Drawn] up to date.
type placer struct {
	frame   uint64
	blended *Blended
	// moving is set, by table and then by chunk, where something was between two poses in the last frame.
	// It is also set for a chunk of roots that is about to be placed.
	moving [][]bool
	// marks is indexed by whether an entity is presentation, then by its index. It is kept only while there are children.
	marks [2][]mark
	// parents holds the placements worked out in this frame.
	parents []Placement
}

// A mark holds what this frame knows of an entity.
type mark struct {
	frame uint64
	// stirred is set if it or an ancestor may have moved, and checked once that is known.
	checked, stirred bool
	// parent is one more than its index in placer.parents.
	parent int32
}

func (p *placer) place(q *archetypes.Query[placed], children *archetypes.Query[parented], b *Blended) {
	p.frame++
	p.parents, p.blended = p.parents[:0], b
	nested, roots := children.Count() > 0, 0
	for c := range q.Chunks() {
		if p.stirs(&c) {
			for i := 0; nested && i < len(c.Entity); i++ {
				*p.markOf(c.Entity[i]) = mark{frame: p.frame, checked: true, stirred: true}
			}
			if c.Parent == nil {
				*p.movingIn(&c), roots = true, roots+len(c.Entity)
			}
		}
	}
	const fewRows = 4 * archetypes.ChunkRows
	if roots > fewRows {
		archetypes.Parallel(q, p, placeRoots)
	} else if roots > 0 {
		for c := range q.Chunks() {
			placeRoots(c, p)
		}
	}
	if !nested {
		return
	}
	for c := range q.Chunks() {
		if c.Parent != nil {
			moving := p.placeChunk(&c, b, p.stirs(&c))
			*p.movingIn(&c) = moving
		}
	}
}

func placeRoots(c placed, p *placer) {
	if moving := &p.moving[c.Span.Table][c.Span.Row/archetypes.ChunkRows]; *moving && c.Parent == nil {
		*moving = p.placeChunk(&c, p.blended, true)
	}
}

func (p *placer) movingIn(c *placed) *bool {
	chunk := c.Span.Row / archetypes.ChunkRows
	p.moving = grown(p.moving, c.Span.Table+1)
	p.moving[c.Span.Table] = grown(p.moving[c.Span.Table], chunk+1)
	return &p.moving[c.Span.Table][chunk]
}

// stirs reports whether any pose of a chunk may differ from the last frame's.
func (p *placer) stirs(c *placed) bool {
	return *p.movingIn(c) || c.Moved.In(0) || c.Turned.In(0) || c.Scaled.In(0) || c.Reparented.In(0) || c.Reshown.In(0)
}

// placeChunk places all the rows, or else those whose ancestors may have moved, and reports whether any is between two poses.
func (p *placer) placeChunk(c *placed, b *Blended, all bool) (anyMoving bool) {
	changed := false
	for i := range c.Drawn {
		var parent archetypes.Entity
		if c.Parent != nil {
			if parent = c.Parent[i].Entity; !all && !p.stirred(parent, b) {
				continue
			}
		}
		position, turn, scale, moving := c.blend(i, parent, b.frame.Blend)
		x, y, z := axesOf(turn, scale)
		if parent != 0 {
			above := p.placementOf(parent, b)
			position, x, y, z = above.Apply(position), above.vector(x), above.vector(y), above.vector(z)
		}
		anyMoving = anyMoving || moving
		if to := &c.Drawn[i]; to.Position != position || to.Basis[0] != x || to.Basis[1] != y || to.Basis[2] != z {
			to.Position, to.Basis[0], to.Basis[1], to.Basis[2], changed = position, x, y, z, true
		}
	}
	if changed {
		c.Placed.Mark(0)
	}
	return anyMoving
}

// blend is [Blended.local] for a row.
func (c *placed) blend(i int, parent archetypes.Entity, t float32) (position geom3.Point, turn geom3.Quat, scale geom3.Vec3, moving bool) {
	position, turn, scale = partsAt(i, c.Position, c.Rotation, c.Scale)
	position, turn, scale, moving = c.Previous[i].blend(position, turn, scale, parent, t)
	if c.Shown != nil {
		position, turn = c.Shown[i].apply(position, turn)
	}
	return position, turn, scale, moving
}

// markOf's result is valid until it is called again.
func (p *placer) markOf(e archetypes.Entity) *mark {
	realm, slot := e.Index()>>31, int(e.Index()<<1>>1)
	p.marks[realm] = grown(p.marks[realm], slot+1)
	m := &p.marks[realm][slot]
	if m.frame != p.frame {
		*m = mark{frame: p.frame}
	}
	return m
}

func (p *placer) stirred(e archetypes.Entity, b *Blended) bool {
	if e == 0 {
		return false
	}
	if m := p.markOf(e); m.checked {
		return m.stirred
	}
	// No query tells when something with no position changes its parent.
	n, _ := b.nodes.Get(e)
	stirred := n.Position == nil || n.Disabled != nil || n.Parent != nil && p.stirred(n.Parent.Entity, b)
	m := p.markOf(e)
	m.checked, m.stirred = true, stirred
	return stirred
}

// placementOf is [Blended.Placement] with a memory, which keeps a deep hierarchy linear. The result is valid until it is called again.
func (p *placer) placementOf(e archetypes.Entity, b *Blended) *Placement {
	if known := p.markOf(e).parent; known != 0 {
		return &p.parents[known-1]
	}
	pose, parent, _ := b.local(e)
	placement := pose.Placement()
	if parent != 0 {
		placement = p.placementOf(parent, b).child(placement)
	}
	p.parents = append(p.parents, placement)
	p.markOf(e).parent = int32(len(p.parents))
	return &p.parents[len(p.parents)-1]
}

func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return slices.Grow(s, n-len(s))[:n]
}
