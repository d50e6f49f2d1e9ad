package skeleton

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton/internal/reach"
)

// Goals gives targets to the IK constraints of its entity's [Skeleton].
type Goals struct {
	List []Goal `doc:"At most one for each constraint."`
}

// A Goal is what one IK constraint reaches for. One whose constraint is unknown is reported once.
type Goal struct {
	IK     string            `weft:"name=ik" doc:"The constraint's name."`
	Entity archetypes.Entity `doc:"The entity to reach for, or none. The goal goes when that does."`
	Point  geom.Vec2         `doc:"In that entity's space, or with none, in the world."`
	Mute   float32           `weft:"min=0,max=1" doc:"One less the goal's weight: at 0 it has its full effect, and at 1 none."`
	Flip   bool              `doc:"Folds the joints the other way than the rig says."`
}

// Set adds a goal, or replaces the one for its constraint.
func (g *Goals) Set(goal Goal) {
	if old := find(g.List, goal.IK); old != nil {
		*old = goal
	} else {
		g.List = append(g.List, goal)
	}
}

// Release removes a constraint's goal, if it has one.
func (g *Goals) Release(ik string) {
	g.List = slices.DeleteFunc(g.List, func(goal Goal) bool { return goal.IK == ik })
}

func ownGoals(e archetypes.Entity, g Goals, all *archetypes.Accessor[Goals]) {
	if cap(g.List) > 0 {
		_ = all.Set(e, Goals{slices.Clone(g.List)}) // It has just been added.
	}
}

func find(goals []Goal, ik string) *Goal {
	for i := range goals {
		if goals[i].IK == ik {
			return &goals[i]
		}
	}
	return nil
}

// A chain is a checked [IK]. Its bones run from the top down, and its target is -1 for none.
type chain struct {
	name               string
	bones              []int
	target             int
	bend, soft, weight float32
}

func (r *Rig) chainNames() (names []string) {
	for _, c := range r.chains {
		names = append(names, c.name)
	}
	return names
}

func (r *Rig) hasChain(name string) bool {
	return slices.ContainsFunc(r.chains, func(c chain) bool { return c.name == name })
}

func (b builder) addChains(d *Definition) error {
	for i, ik := range d.IK {
		at, count := path{"ik", i}, cmp.Or(ik.Chain, 2)
		c := chain{name: cmp.Or(ik.Name, ik.Bone), target: -1, bend: 1, soft: ik.Soft, weight: cmp.Or(ik.Weight, 1)}
		last, err := b.bone(ik.Bone, at.to("bone"))
		switch {
		case err != nil:
			return err
		case b.tree[last].Length == 0:
			return at.to("bone").errorf("%q needs a length, since it is its tip that reaches", ik.Bone)
		case b.hasChain(c.name):
			return at.to("name").errorf("there are two constraints called %q", c.name)
		case count < 1 || count > maxChain:
			return at.to("chain").errorf("it is %d, and must be from 1 to %d", count, maxChain)
		case c.soft != unit(c.soft) || c.weight != unit(c.weight):
			return at.errorf("soft and weight must be from 0 to 1")
		}
		for bone := last; len(c.bones) < count; bone = b.tree[bone].Parent {
			if bone < 0 {
				return at.to("chain").errorf("it takes %d bones, and there are %d from %q up to its root", count, len(c.bones), ik.Bone)
			}
			c.bones = slices.Insert(c.bones, 0, bone)
		}
		if ik.Target != "" {
			if c.target, err = b.bone(ik.Target, at.to("target")); err != nil {
				return err
			} else if top := c.bones[0]; c.target >= top && c.target < b.tree[top].End {
				return at.to("target").errorf("%q moves with the chain, so it can never be reached", ik.Target)
			}
		}
		if ik.Clockwise {
			c.bend = -1
		}
		b.chains = append(b.chains, c)
	}
	return nil
}

// forget removes the goals whose entities have gone. A dump would write those as none, which means a point of the world.
func (p *poser) forget(g *Goals) {
	g.List = slices.DeleteFunc(g.List, func(goal Goal) bool {
		if goal.Entity == 0 {
			return false
		}
		_, alive := p.global.Of(goal.Entity)
		return !alive
	})
}

// reach solves in the entity's own space, so that its rotation, scale and mirroring change nothing but the target.
func (p *poser) reach(goals []Goal) {
	for _, g := range goals {
		if !p.rig.hasChain(g.IK) && p.fail() {
			p.fault = unknown("IK constraint", g.IK, p.rig.chainNames())
		}
	}
	for i := range p.rig.chains {
		c := &p.rig.chains[i]
		if g := find(goals, c.name); g != nil {
			target, bend := g.Point, c.bend
			if g.Entity != 0 {
				pose, _ := p.global.Of(g.Entity)
				target = pose.Apply(target)
			}
			if g.Flip {
				bend = -bend
			}
			p.solve(c, p.world.Local(target), bend, float32(c.weight*(1-unit(g.Mute))))
		} else if c.target >= 0 {
			p.solve(c, p.frames[c.target].Position, c.bend, c.weight)
		}
	}
}

func (p *poser) solve(c *chain, target geom.Vec2, bend, weight float32) {
	if weight == 0 || !fmath.Finite(target.X+target.Y) {
		return
	}
	tree, top, links := p.rig.tree, c.bones[0], p.links[:len(c.bones)]
	end := tree.Tip(p.frames, c.bones[len(links)-1])
	for i, bone := range slices.Backward(c.bones) {
		b, start, turn := &tree[bone], p.frames[bone].Position, fmath.WrapAngle(p.offsets[bone].Turn)
		links[i], end = reach.Link{Span: end.Sub(start), Min: b.Min - turn, Max: b.Max - turn, Limited: b.Limited}, start
		if tree.Hand(p.frames, bone) < 0 {
			links[i].Min, links[i].Max = -links[i].Max, -links[i].Min
		}
	}
	reach.Solve(links, target.Sub(end), float32(bend*p.frames[top].Hand()), c.soft)
	for i, bone := range c.bones {
		p.offsets[bone].Turn += float32(links[i].Turn * float32(weight*tree.Hand(p.frames, bone)))
	}
	tree.Place(p.frames, p.offsets, top, tree[top].End)
}
