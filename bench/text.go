package bench

import (
	"runtime"
	"strconv"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// Labels times frames of 10,000 short texts, all in view.
func Labels(b *testing.B) {
	moving := labelScene{Count: 10_000, Area: geom.Vec2{X: 1920, Y: 1080}}
	still := moving
	still.Still = true
	rewritten := still
	rewritten.Rewritten = 100
	b.Run("still", func(b *testing.B) { labelCost(b, still) })
	b.Run("moving", func(b *testing.B) { labelCost(b, moving) })
	b.Run("100-rewritten", func(b *testing.B) { labelCost(b, rewritten) })
}

// labelCost keeps to one thread, so that a frame's time is all of its CPU time.
func labelCost(b *testing.B, s labelScene) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := startGame(b, scene.Sprites{Area: s.Area}.Size(), s)
	g.open()
	g.warm()
	reportGPU := g.timeGPU()
	g.cost(3, nil)
	reportGPU()
}

// labelScene fills the picture with short texts. It is not in package scene, which the peers would then need fonts to build.
type labelScene struct {
	Count int
	// Area is the size of the picture.
	Area  geom.Vec2
	Still bool
	// Rewritten is how many of them get a new string in each tick.
	Rewritten int
}

func (l labelScene) Info() core.Info {
	// With no sprites of its own, that scene still bounces whatever moves off the picture's edges.
	return core.Info{Name: "labels", Needs: []core.Package{text.Package{}, scene.Sprites{Area: l.Area, Still: l.Still}}}
}

func (l labelScene) Register(r *core.Registrar) {
	r.System(phases.Startup, l.spawn)
	if l.Rewritten > 0 {
		scores := make([]string, 1000)
		for i := range scores {
			scores[i] = "Score " + strconv.Itoa(i)
		}
		r.System(phases.ScriptExec, func(t core.Time, q *archetypes.Query[labelColumn]) { l.rewrite(scores, int(t.Tick), q) })
	}
}

func (l labelScene) spawn(c *archetypes.Commands) {
	for i, m := range (scene.Sprites{Count: l.Count, Images: 1, Area: l.Area}).Movers() {
		label, at := text.Text{Text: "Unit " + strconv.Itoa(i), Size: 12}, transform.Position(m.Position)
		if l.Still {
			c.Spawn(label, at)
		} else {
			c.Spawn(label, at, motion.Velocity(m.Velocity))
		}
	}
}

type labelColumn struct{ Text []text.Text }

// rewrite takes every chunk for writing, as a game's loop over its labels would.
func (l labelScene) rewrite(scores []string, tick int, q *archetypes.Query[labelColumn]) {
	left := l.Rewritten
	for c := range q.Chunks() {
		for i := range min(left, len(c.Text)) {
			c.Text[i].Text = scores[(tick+i)%len(scores)]
			left--
		}
	}
}
