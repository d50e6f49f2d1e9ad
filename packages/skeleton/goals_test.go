package skeleton_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func arm(root geom.Vec2, ik skeleton.IK) skeleton.Definition {
	ik.Name, ik.Bone = "hand", "lower"
	return skeleton.Definition{
		Bones: []bone{{Name: "root", Scale: root}, {Name: "upper", Parent: "root", Length: 30}, {Name: "lower", Parent: "upper", X: 30, Length: 40}},
		IK:    []skeleton.IK{ik},
	}
}

func reaching(g skeleton.Goal) skeleton.Goals {
	g.IK = "hand"
	return skeleton.Goals{List: []skeleton.Goal{g}}
}

func TestTwoBonesMakeATriangleAtAnyScale(t *testing.T) {
	for _, root := range []geom.Vec2{v(1, 1), v(-1, 1), v(2, -2), v(-0.5, -0.5), v(2, 3)} {
		s := newStage(t, arm(root, skeleton.IK{}))
		for _, scale := range []geom.Vec2{v(1, 1), v(-2, 2), v(1, -3)} {
			for _, flip := range []bool{false, true} {
				pose := transform.Pose{Position: v(7, -9), Angle: 0.7, Scale: scale}
				// The bones lie along their own X axes, so only that scale counts for their lengths.
				own := v(root.X, float32(math.Copysign(float64(root.X), float64(root.Y))))
				target, elbow := pose.Apply(v(50, 0).Mul(own)), v(18, -24)
				if flip {
					elbow.Y = 24
				}
				e := s.spawn(transform.Position(pose.Position), transform.Rotation{Angle: pose.Angle}, transform.Scale(scale),
					reaching(skeleton.Goal{Point: target, Flip: flip}))
				check(s.Step(1))
				name := fmt.Sprint("with ", root, scale, flip)
				s.near(name+", the tip", s.bone(e, "lower").Tip, target, 0.01)
				s.near(name+", the elbow", s.bone(e, "lower").Position, pose.Apply(elbow.Mul(own)), 0.01)
			}
		}
	}
}

func TestReachIsSoftWeightedAndFollowsEntities(t *testing.T) {
	s := newStage(t, arm(v(1, 1), skeleton.IK{Soft: 0.1}))
	ball := s.World().Spawn(transform.Position{Y: 60})
	soft, far := s.spawn(), s.spawn(reaching(skeleton.Goal{Point: v(0, -1e4)}))
	half, inside := s.spawn(reaching(skeleton.Goal{Point: v(0, 1e4), Mute: 0.5})), s.spawn(reaching(skeleton.Goal{Point: v(0, 1)}))
	flat := s.spawn(reaching(skeleton.Goal{Point: v(5, 5)}), transform.Scale{})
	must(s.Call("skeleton.reach", map[string]any{"entity": soft, "ik": "hand", "target": ball, "point": v(0, 10)}))
	check(s.Step(1))
	s.near("a soft tip", s.bone(soft, "lower").Tip, v(0, 70-7/math.E), 0.01)
	s.near("a tip out of reach", s.bone(far, "lower").Tip, v(0, -70), 0.01)
	s.near("a tip at half weight", s.bone(half, "lower").Tip, v(70, 0).Rotate(math.Pi/4), 0.01)
	s.near("a folded tip", s.bone(inside, "lower").Tip, v(0, 10), 0.01)
	s.near("a tip at no scale", s.bone(flat, "lower").Tip, v(0, 0), 0)
	check(s.World().Despawn(ball))
	must(s.Call("skeleton.release", map[string]any{"entity": far, "ik": "hand"}))
	check(s.Step(1))
	s.near("a tip whose target has gone", s.bone(soft, "lower").Tip, v(70, 0), 0)
	s.near("a released tip", s.bone(far, "lower").Tip, v(70, 0), 0)
	reported(t, s.Errors())
}

func TestChainsReachWithinTheirLimits(t *testing.T) {
	const links = 6
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ min, max, mirror float32 }{{0, 0, 1}, {-0.5, 0.5, 1}, {-0.1, 0.6, -1}} {
		d := skeleton.Definition{Bones: []bone{{Name: "0", Scale: v(1, c.mirror)}}, IK: []skeleton.IK{{Name: "hand", Bone: "6", Chain: links}}}
		for i := range links {
			d.Bones = append(d.Bones, bone{Name: fmt.Sprint(i + 1), Parent: fmt.Sprint(i), X: float32(10 * min(i, 1)), Length: 10, Min: c.min, Max: c.max})
		}
		s := newStage(t, d)
		for trial := range 300 {
			// A posture within the limits shows that its tip can be reached.
			var target geom.Vec2
			var angle float32
			for range links {
				if angle += fmath.Lerp(c.min, c.max, random.Float32()); c.max == 0 {
					angle += 3*random.Float32() - 1.5
				}
				target = target.Add(v(10, 0).Rotate(angle * c.mirror))
			}
			if trial == 0 && c.max == 0 {
				target = v(35, 0)
			}
			e, wild := s.spawn(reaching(skeleton.Goal{Point: target})), s.spawn(reaching(skeleton.Goal{Point: target.Rotate(float32(trial)).Scale(2 * random.Float32())}))
			check(s.Step(1))
			s.near(fmt.Sprint("with ", c, ", the tip"), s.bone(e, "6").Tip, target, 0.15)
			for i := 0; i < links && c.max > 0; i++ {
				turn := c.mirror * fmath.WrapAngle(s.bone(wild, fmt.Sprint(i+1)).Angle-s.bone(wild, fmt.Sprint(i)).Angle)
				if !(turn > c.min-1e-4 && turn < c.max+1e-4) {
					t.Fatalf("with %v, joint %d has turned by %g", c, i, turn)
				}
			}
			check(s.World().Despawn(e))
			check(s.World().Despawn(wild))
		}
	}
}

func TestAJiggleSwingsAtItsFrequency(t *testing.T) {
	s := newStage(t, skeleton.Definition{
		Bones:   []bone{{Name: "light", Angle: math.Pi / 2, Length: 50}, {Name: "damped", Angle: math.Pi / 2, Length: 50}},
		Jiggles: []skeleton.Jiggle{{Bone: "light", Frequency: 2, Damping: 0.01}, {Bone: "damped"}},
	})
	e, mirrored := s.spawn(motion.Velocity{}), s.spawn(motion.Velocity{}, transform.Scale{X: -1, Y: 1})
	lag := func(e archetypes.Entity, name string) float32 { b := s.bone(e, name); return b.Tip.X - b.Position.X }
	check(s.Step(2))
	for _, e := range []archetypes.Entity{e, mirrored} {
		check(archetypes.NewAccessor[motion.Velocity](s.World()).Set(e, motion.Velocity{X: 60}))
	}
	for tick := 1.0; tick <= 60; tick++ {
		check(s.Step(1))
		const rate = 4 * math.Pi
		want := float32(-60 / rate * math.Sin(rate*tick/60) * math.Exp(-0.01*rate*tick/60))
		s.near("the lag, plain and mirrored,", v(lag(e, "light"), lag(mirrored, "light")), v(want, want), 0.45)
	}
	check(s.Step(60))
	s.near("the lag at a steady speed", v(lag(e, "damped"), 0), v(0, 0), 0.01)
	check(archetypes.NewAccessor[motion.Velocity](s.World()).Set(e, motion.Velocity{}))
	must(s.Call("transform.teleport", map[string]any{"entity": e, "to": transform.Position{X: 5000}}))
	check(s.Step(3))
	s.near("the lag after a teleport", v(lag(e, "damped"), 0), v(0, 0), 0.01)
}

func TestSocketsFollowBones(t *testing.T) {
	s := newStage(t, arm(v(1, 1), skeleton.IK{}))
	e := s.spawn(transform.Position{X: 100}, transform.Scale{X: -2, Y: 2}, reaching(skeleton.Goal{Point: v(0, 0)}))
	sword, global := s.World().Spawn(), transform.NewGlobal(s.World())
	s.World().Spawn(skeleton.Socket{Bone: "lowre"}, transform.Parent{Entity: e})
	s.World().Spawn(skeleton.Socket{Bone: "lower"}, transform.Parent{Entity: sword})
	must(s.Call("skeleton.attach", map[string]any{"entity": sword, "skeleton": e, "bone": "lower", "offset": v(40, 0)}))
	for range 2 {
		check(s.Step(2))
		pose, _ := global.Of(sword)
		s.near("the hilt", pose.Position, v(0, 0), 0.01)
		s.near("the point", pose.Apply(v(5, 0)), v(-8, 6), 0.01)
		must(s.Call("skeleton.attach", map[string]any{"entity": sword}))
	}
	reported(t, s.Errors(), `did you mean "lower"?`, "has no skeleton.Skeleton")
}

func TestTwoBonesKeepTheirLimitsAndOneAims(t *testing.T) {
	d := arm(v(1, 1), skeleton.IK{Target: "mark"})
	d.Degrees, d.Bones[1].Max, d.Bones[2].Max = true, 90, 90
	d.Bones = append(d.Bones, bone{Name: "mark", X: 30, Y: -80}, bone{Name: "eye", Length: 1})
	d.IK = append(d.IK, skeleton.IK{Bone: "eye", Chain: 1, Target: "lower"})
	s := newStage(t, d)
	stuck, bent := s.spawn(), s.spawn(reaching(skeleton.Goal{Point: v(0, 5)}))
	check(s.Step(1))
	s.near("a tip that cannot turn towards its bone", s.bone(stuck, "lower").Tip, v(70, 0), 0.01)
	s.near("a tip that cannot fold", s.bone(bent, "lower").Tip, v(0, 50), 0.01)
	s.near("the eye, aimed at the elbow,", s.bone(bent, "eye").Tip, v(0.8, 0.6), 0.001)
}
