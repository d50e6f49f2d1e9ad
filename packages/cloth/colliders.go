package cloth

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth/internal/weave"
	"github.com/weft-engine/weft/systems/transform"
)

// A sweep lets a collider move evenly through the substeps. Jumping in the first, it would fling what it touches.
type sweep struct {
	From  geom.Vec2 `doc:"One end, in the world."`
	To    geom.Vec2 `doc:"The other end."`
	Known bool      `doc:"Whether it has had a tick."`
}

type collider struct {
	Entity   archetypes.Entity
	Collider *Collider `weft:"read"`
	Sweep    *sweep
}

type obstacle struct {
	weave.Collider
	entity archetypes.Entity
	bounds geom.Rect
}

// obstacles holds this tick's colliders in the order of their entities' indices, which a dump keeps.
type obstacles struct{ all, public []obstacle }

func byIndex(o obstacle, e archetypes.Entity) int { return cmp.Compare(o.entity.Index(), e.Index()) }

func (o *obstacles) gather(rows *archetypes.Rows[collider], global *transform.Global) {
	o.all, o.public = o.all[:0], o.public[:0]
	for row := range rows.All() {
		pose, _ := global.Of(row.Entity)
		c, was := row.Collider, *row.Sweep
		now := weave.Capsule{From: pose.Apply(c.From), To: pose.Apply(c.To), Radius: float32(cmp.Or(c.Radius, 16) * largerScale(pose))}
		if !sane(now.From.X, now.From.Y, now.To.X, now.To.Y, now.Radius, c.Friction) || now.Radius <= 0 {
			*row.Sweep = sweep{}
			continue
		}
		if *row.Sweep = (sweep{now.From, now.To, true}); !was.Known {
			was = *row.Sweep
		}
		bounds := geom.Bounds([]geom.Vec2{now.From, now.To}).Grow(geom.Vec2{X: now.Radius, Y: now.Radius})
		one := obstacle{weave.Collider{Was: weave.Capsule{From: was.From, To: was.To}, Now: now, Friction: max(c.Friction, 0)}, row.Entity, bounds}
		if o.all = append(o.all, one); !c.Private {
			o.public = append(o.public, one)
		}
	}
	for _, list := range [...][]obstacle{o.all, o.public} {
		slices.SortFunc(list, func(a, b obstacle) int { return byIndex(a, b.entity) })
	}
}

// near appends the colliders that a fabric can meet within some bounds, made wider by a pad. One that has gone further
// than far was teleported, and sweeps nothing on its way.
func (o *obstacles) near(into []weave.Collider, f *Fabric, bounds geom.Rect, pad, far float32) []weave.Collider {
	consider := func(one *obstacle) {
		if !one.bounds.Overlaps(bounds) {
			return
		}
		c := one.Collider
		if c.Now.Radius += pad; !(c.Now.From.Sub(c.Was.From).Length() <= far && c.Now.To.Sub(c.Was.To).Length() <= far) {
			c.Was = c.Now
		}
		into = append(into, c)
	}
	for _, e := range f.Colliders {
		if i, found := slices.BinarySearchFunc(o.all, e, byIndex); found && o.all[i].entity == e {
			consider(&o.all[i])
		}
	}
	for i := 0; len(f.Colliders) == 0 && i < len(o.public); i++ {
		consider(&o.public[i])
	}
	return into
}
