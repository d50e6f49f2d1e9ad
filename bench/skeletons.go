package bench

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// starRig has five limbs of four bones on a root, each with a skinned strip, and two clips that key every bone.
func starRig() skeleton.Definition {
	d := skeleton.Definition{
		Bones:  []skeleton.Bone{{Name: "root"}},
		Clips:  map[string]skeleton.Clip{},
		Blends: map[string]map[string]float32{"move": {"walk": 0, "run": 1}},
		IK:     []skeleton.IK{{Name: "hand", Bone: "0.3", Soft: 0.1}},
	}
	for limb := range 5 {
		bone, skin := skeleton.Bone{Parent: "root", Angle: float32(limb) * 1.25, Length: 3}, []string{}
		for joint := range 4 {
			bone.Name = fmt.Sprint(limb, ".", joint)
			d.Bones, skin = append(d.Bones, bone), append(skin, bone.Name)
			bone = skeleton.Bone{Parent: bone.Name, X: 3, Length: 3}
		}
		d.Attachments = append(d.Attachments, skeleton.Attachment{Bone: skin[0], X: 6, Width: 12, Height: 1, Skin: skin, Rows: 1})
	}
	for name, seconds := range map[string]float32{"walk": 1, "run": 0.6} {
		clip := skeleton.Clip{
			Seconds: seconds, Loop: true, Ease: ease.InOutQuad.Curve(), Bones: map[string]skeleton.Track{},
			Events: []skeleton.Event{{Name: "step"}},
		}
		for _, bone := range d.Bones {
			clip.Bones[bone.Name] = skeleton.Track{Angle: []skeleton.AngleKey{{Turn: 0.3}, {At: seconds / 4}, {At: seconds / 2, Turn: -0.3}}}
		}
		d.Clips[name] = clip
	}
	return d
}

// troupe scatters skeletons over the picture, or else capes of 8 by 8 cells.
type troupe struct {
	count int
	capes bool
}

func (troupe) Info() core.Info {
	return core.Info{Name: "troupe", Needs: []core.Package{skeleton.Package{}, cloth.Package{}}}
}

func (t troupe) Register(r *core.Registrar) {
	r.System(phases.Startup, func(w *archetypes.World, random *core.Rand, rigs *skeleton.Rigs, weather *cloth.Weather) error {
		rig, err := skeleton.New(starRig())
		if err != nil {
			return err
		}
		handle := rigs.Add("star", rig)
		weather.Wind.X = 200
		for i := range t.count {
			at := transform.Position{X: random.Range(-640, 640), Y: random.Range(-360, 360)}
			if t.capes {
				w.Spawn(at, cloth.Cloth{TopWidth: 16, Fabric: cloth.Fabric{Flutter: 1}})
				continue
			}
			w.Spawn(at, skeleton.Skeleton{Rig: handle},
				skeleton.Animator{Layers: []skeleton.Layer{{Clip: "move", Value: 0.4, Phase: float32(i) / float32(t.count)}}},
				skeleton.Goals{List: []skeleton.Goal{{IK: "hand", Point: geom.Vec2{X: at.X + 9, Y: at.Y + 2}}}})
		}
		return nil
	})
}

func (t troupe) start(b *testing.B) *Game {
	g := startGame(b, "1280x720", t)
	must(b, g.app.Step(10))
	return g
}

func skeletons(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	tick := func(g *Game) trial { return trial{run: func() { must(g.b, g.app.Step(1)) }} }
	b.Run("ticks", func(b *testing.B) {
		few, many := tick(troupe{count: 1000}.start(b)), tick(troupe{count: 10_000}.start(b))
		medians := race(b, few, many)
		b.ReportMetric(medians[0]/1000, "ns/skeleton")
		b.ReportMetric(medians[1]/medians[0], "x-at-10x")
		b.ReportMetric(testing.AllocsPerRun(3, few.run)+testing.AllocsPerRun(3, many.run), "allocs/tick")
	})
	b.Run("frames", func(b *testing.B) {
		var trials []trial
		for _, count := range []int{1000, 10_000} {
			g := troupe{count: count}.start(b)
			g.open()
			g.warm()
			trials = append(trials, trial{reset: g.renderer.Device().Wait, run: g.advance})
		}
		// Each waits for both GPUs, since a software one would take cores from the other's frame.
		first, second := trials[0].reset, trials[1].reset
		wait := func() { first(); second() }
		trials[0].reset, trials[1].reset = wait, wait
		medians := race(b, trials...)
		b.ReportMetric(medians[0]/1000, "ns/skeleton")
		b.ReportMetric(medians[1]/medians[0], "x-at-10x")
	})
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("work/", count), func(b *testing.B) {
			g := troupe{count: count}.start(b)
			g.open()
			g.warm()
			g.cost(5, nil)
		})
	}
	b.Run("capes", func(b *testing.B) {
		b.ReportMetric(race(b, tick(troupe{count: 100, capes: true}.start(b)))[0]/100, "ns/cape")
	})
}
