// The game is all in assets/, and weft-player runs it. This only plays it.
package scripted_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type thing struct {
	Name     *core.Name
	Position *transform.Position
}

type game struct {
	*core.App
	t *testing.T
}

func start(t *testing.T, flags ...string) game {
	t.Helper()
	app, err := core.New(append(flags, "--scene", "assets/main.scene.json", "--watch=false", "--data-dir", t.TempDir()), all.Packages()...)
	g := game{app, t}
	g.must(err)
	t.Cleanup(func() { _ = app.Close() }) // A recording's game is closed sooner.
	return g
}

func (g game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g game) step(ticks int) {
	g.t.Helper()
	g.must(g.Step(ticks))
	if errs := g.Errors(); len(errs) > 0 {
		g.t.Fatal(errs)
	}
}

func (g game) live() *input.Live { return archetypes.Resource[input.Live](g.World()) }

func (g game) tap(key input.Button) {
	g.t.Helper()
	g.live().Press(key)
	g.step(1)
	g.live().Release(key)
	g.step(2)
}

func (g game) text(name core.Name) string {
	e, _ := core.NewNames(g.World()).Find(name)
	shown, _ := archetypes.NewReader[text.Text](g.World()).Get(e)
	return shown.Text
}

func (g game) expect(name core.Name, want string) {
	g.t.Helper()
	if got := g.text(name); got != want {
		g.t.Fatalf("the %s says %q, want %q", name, got, want)
	}
}

// find counts the entities that have a name, and returns the place of the lowest.
func (g game) find(name core.Name) (count int, lowest geom.Vec2) {
	for row := range archetypes.NewRows[thing](g.World()).All() {
		if *row.Name != name {
			continue
		}
		if count++; count == 1 || row.Position.Y < lowest.Y {
			lowest = geom.Vec2(*row.Position)
		}
	}
	return count, lowest
}

// play keeps the pointer under the lowest ball, and off centre so as to aim at a brick, until a banner shows.
func (g game) play(ticks int) {
	g.t.Helper()
	for ; ticks > 0 && g.text("banner") == ""; ticks-- {
		_, ball := g.find("ball")
		_, brick := g.find("brick")
		angle := math.Atan2(float64(brick.X-ball.X), float64(brick.Y+550))
		g.live().Point(geom.Vec2{X: ball.X - 65*float32(angle)})
		g.step(1)
	}
}

func (g game) hash() uint64 {
	g.t.Helper()
	hash, err := g.Hash()
	g.must(err)
	return hash
}

func TestWinAndReplay(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "win.replay")
	g := start(t, "--record", recording, "--record-hashes", "100")
	g.step(2)
	g.expect("banner", "AFTERGLOW")
	g.tap(input.KeySpace)
	g.play(10000)
	g.expect("banner", "YOU WIN")
	g.expect("score", "2010") // The rows are worth 480, 650, 440, 270, 140 and 30.
	g.step(30)
	want := g.hash()
	g.must(g.Close())

	again := start(t, "--replay", recording)
	for !again.Done() {
		again.step(1)
	}
	if got := again.hash(); got != want {
		t.Errorf("the replay ends with the hash %x, and the game with %x", got, want)
	}
}

func TestPauseLoseAndRestart(t *testing.T) {
	g := start(t)
	g.step(2)
	whole, _ := g.find("brick")
	g.tap(input.KeySpace)
	g.step(60)

	g.tap(input.KeyP)
	g.expect("banner", "PAUSED")
	_, before := g.find("ball")
	g.step(10)
	if balls, after := g.find("ball"); balls != 1 || after != before {
		t.Fatalf("in a pause, %d balls go from %v to %v", balls, before, after)
	}
	g.tap(input.KeyP)

	g.live().Press(input.KeyLeft)
	for i := 0; i < 3000 && g.text("banner") == ""; i++ {
		g.step(1)
	}
	g.expect("banner", "GAME OVER")
	g.expect("lives", "")

	g.tap(input.KeySpace)
	g.expect("banner", "AFTERGLOW")
	g.expect("lives", "♥♥♥")
	g.expect("score", "0")
	if bricks, _ := g.find("brick"); bricks != whole || whole == 0 {
		t.Errorf("a new game has %d bricks, and the first had %d", bricks, whole)
	}
}

// The snapshot is taken while the serve waits, so it has a flow in it.
func TestSnapshot(t *testing.T) {
	g := start(t)
	g.step(2)
	g.tap(input.KeySpace)
	var snapshot archetypes.Snapshot
	g.must(g.World().Snapshot(&snapshot))
	g.play(300)
	want, score := g.hash(), g.text("score")

	g.must(g.World().Restore(&snapshot))
	g.expect("score", "0")
	g.play(300)
	if got := g.hash(); got != want || score == "0" {
		t.Errorf("after a restore the hash is %x, and it was %x with a score of %s", got, want, score)
	}
}
