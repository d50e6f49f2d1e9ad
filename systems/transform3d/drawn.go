package transform3d

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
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
	frame uint64
	// moving is set, by table and then by chunk, where something was between two poses in the last frame.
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
	p.parents = p.parents[:0]
	nested := children.Count() > 0
	for c := range q.Chunks() {
		if p.stirs(&c) {
			for i := 0; nested && i < len(c.Entity); i++ {
				*p.markOf(c.Entity[i]) = mark{frame: p.frame, checked: true, stirred: true}
			}
			if c.Parent == nil {
				p.placeChunk(&c, b, true)
			}
		}
	}
	if !nested {
		return
	}
	for c := range q.Chunks() {
		if c.Parent != nil {
			p.placeChunk(&c, b, p.stirs(&c))
		}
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

// placeChunk places all the rows, or else those whose ancestors may have moved.
func (p *placer) placeChunk(c *placed, b *Blended, all bool) {
	var anyMoving, changed bool
	for i := range c.Drawn {
		if !all && !p.stirred(c.Parent[i].Entity, b) {
			continue
		}
		n := nodeAt(i, c.Position, c.Rotation, c.Scale, c.Parent)
		pose, moving := c.Previous[i].blend(&n, b.frame.Blend)
		if c.Shown != nil {
			c.Shown[i].apply(&pose)
		}
		placement := pose.Placement()
		if parent := n.parent(); parent != 0 {
			placement = p.placementOf(parent, b).child(placement)
		}
		anyMoving = anyMoving || moving
		if placement != c.Drawn[i].Placement {
			c.Drawn[i].Placement, changed = placement, true
		}
	}
	*p.movingIn(c) = anyMoving
	if changed {
		c.Placed.Mark(0)
	}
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
