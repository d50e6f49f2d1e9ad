package main

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// crash is a tick in which the wrecking ball is in the pyramid.
const crash = 80

type game struct {
	*core.App
	*testing.T
	live  *input.Live
	space *physics.Space
}

func start(t *testing.T, args []string, packages ...core.Package) game {
	app, err := core.New(append([]string{"--headless", "--size", "160x90"}, args...), append(packages, Sandbox{})...)
	g := game{App: app, T: t}
	g.must(err)
	t.Cleanup(func() {
		if g.must(app.Close()); len(app.Errors()) > 0 {
			t.Error(app.Errors())
		}
	})
	g.live, g.space = archetypes.Resource[input.Live](app.World()), physics.NewSpace(app.World())
	return g
}

func (g game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g game) hash() uint64 {
	hash, err := g.Hash()
	g.must(err)
	return hash
}

func (g game) hold(b input.Button, ticks int) {
	g.live.Press(b)
	g.must(g.Step(ticks))
	g.live.Release(b)
}

func (g game) find(name core.Name) (archetypes.Entity, geom.Vec2) {
	e, _ := core.NewNames(g.World()).Find(name)
	pose, _ := transform.NewGlobal(g.World()).Of(e)
	return e, pose.Position
}

// carry drags a body by its middle to a place, and leaves the button down.
func (g game) carry(name core.Name, to geom.Vec2, ticks int) {
	_, from := g.find(name)
	g.live.Point(from)
	g.live.Press(input.MouseLeft)
	g.must(g.Step(1))
	g.live.Point(to)
	g.must(g.Step(ticks))
}

func racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestASnapshotTakenMidCollisionGoesOnTheSame(t *testing.T) {
	// Forty rows give the step enough work for three workers.
	rows := []string{"--rows", "40"}
	if racing() && os.Getenv("WEFT_FULL") == "" {
		rows[1] = "14"
	}
	straight := start(t, rows, physics.Package{Workers: 1})
	straight.must(straight.Step(crash))
	ball, _ := straight.find("ball")
	velocity, _ := archetypes.NewReader[physics.Velocity](straight.World()).Get(ball)
	if len(straight.space.Touching(nil, ball)) == 0 || velocity.X < 50 {
		t.Fatalf("the ball is hitting nothing, at %v", velocity)
	}
	if n := straight.space.Counts(); rows[1] == "40" && n.Awake+n.Pairs < 3000 {
		t.Fatalf("too little is going on for several workers: %+v", n)
	}
	var fork archetypes.Snapshot
	straight.must(straight.World().Snapshot(&fork))
	data, err := fork.MarshalBinary()
	straight.must(err)
	future := func(g game) (hashes []uint64) {
		for range 6 {
			g.must(g.Step(5))
			hashes = append(hashes, g.hash())
		}
		return hashes
	}
	want := future(straight)

	straight.carry("car", vec(0, 200), 10)
	straight.live.ReleaseAll()
	straight.must(straight.World().Despawn(ball))
	straight.must(straight.Step(2))
	straight.must(straight.World().Restore(&fork))
	if got := future(straight); !slices.Equal(got, want) {
		t.Errorf("after another future the hashes are %x, want %x", got, want)
	}

	fresh := start(t, rows, physics.Package{Workers: 3})
	read, err := fresh.World().ReadSnapshot(data)
	fresh.must(err)
	fresh.must(fresh.World().Restore(read))
	if got := future(fresh); !slices.Equal(got, want) {
		t.Errorf("in a new game with three workers the hashes are %x, want %x", got, want)
	}
}

func TestSceneryAndTheOverlayChangeNoHash(t *testing.T) {
	gputest.Need(t)
	recording := filepath.Join(t.TempDir(), "game.replay")
	played := start(t, []string{"--record", recording})
	played.must(played.Step(2))
	played.carry("chest", vec(100, 200), 12)
	played.hold(input.KeyR, 3)
	played.hold(input.KeyRight, 8)
	played.must(played.Close())

	g := start(t, []string{"--replay", recording, "--physics-overlay"}, Scenery{})
	g.must(archetypes.Resource[render.Renderer](g.World()).Open(nil))
	for !g.Done() {
		g.must(g.Advance(time.Second / 100))
	}
	if g.hash() != played.hash() {
		t.Errorf("the hash is %x, want %x", g.hash(), played.hash())
	}
}

func TestTheMouseCarriesABodyAndDropsIt(t *testing.T) {
	g := start(t, nil)
	g.must(g.Step(1))
	joints, target := g.space.Counts().Joints, vec(-500, 200)
	g.carry("car", target, 150)
	if _, at := g.find("car"); at.Sub(target).Length() > 15 {
		t.Errorf("the car is held at %v, want %v", at, target)
	}
	g.live.Release(input.MouseLeft)
	g.must(g.Step(45))
	if _, at := g.find("car"); at.Y > 0 || g.space.Counts().Joints != joints {
		t.Errorf("the car is at %v, with %d joints of %d", at, g.space.Counts().Joints, joints)
	}
}

func TestTheKeysDriveTheCar(t *testing.T) {
	reach := func(key input.Button) float32 {
		g := start(t, nil)
		g.hold(key, 80)
		_, at := g.find("car")
		return at.X
	}
	if left, idle, right := reach(input.KeyLeft), reach(input.NoButton), reach(input.KeyRight); left > -690 || idle < -600 || right < idle+20 {
		t.Errorf("from -690, the car reaches %v to the left, %v with no key and %v to the right", left, idle, right)
	}
}

func TestHoldingTheKeyRetracesTheCrash(t *testing.T) {
	g := start(t, nil)
	g.must(g.Step(crash / rewindStep * rewindStep))
	var past []uint64
	for range 8 {
		past = append(past, g.hash())
		g.must(g.Step(rewindStep))
	}
	for i, want := range slices.Backward(past) {
		if g.hold(input.KeyR, 1); g.hash() != want {
			t.Fatalf("going back did not reach kept tick %d", i)
		}
	}
}

func TestEverythingStaysInTheYard(t *testing.T) {
	g := start(t, nil)
	g.must(g.Step(600))
	poses := transform.NewGlobal(g.World())
	for p := range archetypes.NewRows[partRow](g.World()).All() {
		if pose, _ := poses.Of(p.Entity); !(max(pose.Position.X, -pose.Position.X) < halfWidth && pose.Position.Y > groundAt(pose.Position.X)) {
			t.Errorf("%+v is at %v", *p.Part, pose.Position)
		}
	}
}

func TestTooManyRowsAreRefused(t *testing.T) {
	if app, err := core.New([]string{"--rows", "61"}, Sandbox{}); err == nil {
		t.Error("the game started", app.Close())
	}
}

func TestNoStarPokesThroughTheBridge(t *testing.T) {
	g := start(t, nil)
	poses, parts := transform.NewGlobal(g.World()), archetypes.NewRows[partRow](g.World())
	for tick := range 150 {
		g.must(g.Step(1))
		for star := range parts.All() {
			if star.Part.Material != gold {
				continue
			}
			pose, _ := poses.Of(star.Entity)
			for plank := range parts.All() {
				deck, _ := poses.Of(plank.Entity)
				for _, corner := range star.Outline.Points {
					at, half := deck.Local(pose.Apply(corner)), plank.Collider.Height/2
					if plank.Part.Material == wood && max(at.X, -at.X) < plank.Collider.Width/2 && at.Y < -half {
						t.Fatalf("in tick %d, a star's corner is %v under the bridge", tick, -half-at.Y)
					}
				}
			}
		}
	}
}
