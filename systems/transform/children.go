package transform

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
)

// Drawn is presentation data that comes with every [Parent]: the child's blended pose in the world. It is set after
// PreRender, in frames that are drawn, for renderers that read whole columns. Other code uses [Blended].
type Drawn struct{ Pose }

type children struct {
	Drawn            []Drawn            `weft:"quiet"`
	Parent           []Parent           `weft:"read"`
	Position         []Position         `weft:"read"`
	Rotation         []Rotation         `weft:"read,optional"`
	Scale            []Scale            `weft:"read,optional"`
	PreviousParent   []previousParent   `weft:"read"`
	PreviousPosition []PreviousPosition `weft:"read"`
	PreviousRotation []PreviousRotation `weft:"read,optional"`
	PreviousScale    []PreviousScale    `weft:"read,optional"`

	Span       archetypes.Span
	Placed     archetypes.Changes[Drawn]
	Reparented archetypes.Changes[Parent]
	Moved      archetypes.Changes[Position]
	Turned     archetypes.Changes[Rotation]
	Scaled     archetypes.Changes[Scale]
}

// A placer keeps [Drawn] up to date.
type placer struct {
	frame uint64
	// parents remembers the poses worked out in this frame, by presentation or not, then by index.
	parents [2][]knownPose
	// chunks is indexed by table, then by chunk.
	chunks [][]settledChunk
}

type knownPose struct {
	frame uint64
	pose  Pose
}

// A settledChunk describes children that share one parent and were not between two places, such as the tiles of a
// level. Until they or the parent change, they need no work.
type settledChunk struct {
	parent archetypes.Entity
	above  Pose
}

func (p *placer) placeChildren(q *archetypes.Query[children], b *Blended) {
	p.frame++
	for c := range q.Chunks() {
		chunk := c.Span.Row / archetypes.ChunkRows
		p.chunks = grown(p.chunks, c.Span.Table+1)
		p.chunks[c.Span.Table] = grown(p.chunks[c.Span.Table], chunk+1)
		settled := &p.chunks[c.Span.Table][chunk]
		changed := c.Reparented.In(0) || c.Moved.In(0) || c.Turned.In(0) || c.Scaled.In(0)
		if changed || settled.parent == 0 || p.poseOf(settled.parent, b) != settled.above {
			*settled = p.place(&c, b)
		}
	}
}

func (p *placer) place(c *children, b *Blended) settledChunk {
	parent := c.Parent[0].Entity
	above := p.poseOf(parent, b)
	settled := settledChunk{parent, above}
	for i := range c.Drawn {
		if c.Parent[i].Entity != parent {
			parent = c.Parent[i].Entity
			above, settled.parent = p.poseOf(parent, b), 0
		}
		n := blendedNode{
			Position: &c.Position[i], PreviousPosition: &c.PreviousPosition[i],
			Parent: &c.Parent[i], PreviousParent: &c.PreviousParent[i],
		}
		if c.Rotation != nil {
			n.Rotation, n.PreviousRotation = &c.Rotation[i], &c.PreviousRotation[i]
		}
		if c.Scale != nil {
			n.Scale, n.PreviousScale = &c.Scale[i], &c.PreviousScale[i]
		}
		if settled.parent != 0 && n.pose(0) != n.pose(1) {
			settled.parent = 0
		}
		if pose := above.Child(n.pose(b.frame.Blend)); pose != c.Drawn[i].Pose {
			c.Drawn[i].Pose = pose
			c.Placed.Mark(0)
		}
	}
	return settled
}

// poseOf is [Blended.Of] with a memory, which keeps a deep hierarchy linear.
func (p *placer) poseOf(e archetypes.Entity, b *Blended) Pose {
	if e == 0 {
		return identity()
	}
	realm, slot := e.Index()>>31, int(e.Index()<<1>>1)
	p.parents[realm] = grown(p.parents[realm], slot+1)
	if known := p.parents[realm][slot]; known.frame == p.frame {
		return known.pose
	}
	n, _ := b.nodes.Get(e)
	pose := n.pose(b.frame.Blend)
	if n.Parent != nil && n.Parent.Entity != 0 {
		pose = p.poseOf(n.Parent.Entity, b).Child(pose)
	}
	p.parents[realm][slot] = knownPose{p.frame, pose}
	return pose
}

func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return slices.Grow(s, n-len(s))[:n]
}
