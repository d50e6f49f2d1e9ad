package main

import (
	"errors"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func full() bool { return os.Getenv("WEFT_FULL") != "" }

// A table is a game at one screen.
type table struct {
	*core.App
	*Match
	t    *testing.T
	live *input.Live
}

func start(t *testing.T, flags ...string) table {
	t.Helper()
	app, err := core.New(append(flags, "--data-dir", t.TempDir()), duel{}, scenery{}, bots{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	g := table{app, archetypes.Resource[Match](app.World()), t, archetypes.Resource[input.Live](app.World())}
	g.step(1)
	return g
}

func (g table) step(ticks int) {
	g.t.Helper()
	if err := errors.Join(g.Step(ticks), errors.Join(g.Errors()...)); err != nil {
		g.t.Fatal(err)
	}
}

func (g table) until(stage Stage, within int) {
	g.t.Helper()
	for ; g.Stage != stage; within-- {
		if g.step(1); within == 0 {
			g.t.Fatalf("the stage %s never comes: %+v", stage.Names()[stage], *g.Match)
		}
	}
}

func (g table) car(player int) driven {
	for car := range archetypes.NewRows[driven](g.World()).All() {
		if car.Player == player {
			return car
		}
	}
	panic("no such car")
}

// shoot sends the ball into the goal that a player attacks.
func (g table) shoot(player int) {
	g.t.Helper()
	g.until(Playing, 1000)
	b, _ := archetypes.NewRows[struct {
		Position *transform.Position
		Velocity *physics.Velocity
		_        archetypes.With[Ball]
	}](g.World()).Single()
	*b.Position, *b.Velocity = transform.Position{X: 450 * forward(player)}, physics.Velocity{X: 900 * forward(player)}
	g.until(Scored, 20)
}

func TestTwoPlayAtOneKeyboard(t *testing.T) {
	g := start(t)
	g.live.Press(input.KeyD)
	g.live.Press(input.KeyUp)
	if g.until(Playing, countdown); g.car(0).Position.X != -330 {
		t.Errorf("Blue has jumped the start, to %v", *g.car(0).Position)
	}
	g.step(20)
	if blue, orange := geom.Vec2(*g.car(0).Position), geom.Vec2(*g.car(1).Position); blue.X < -300 || blue.Y != 0 || orange.Y < 30 || orange.X != 330 {
		t.Errorf("the cars are at %v and %v", blue, orange)
	}
	// Of two dashes in a row, only the first counts.
	for _, least := range []float32{dashSpeed * 0.85, -dashSpeed} {
		before := g.car(0).Velocity.X
		g.live.Press(input.KeySpace)
		g.live.Release(input.KeySpace)
		g.step(1)
		if gain := g.car(0).Velocity.X - before; gain < least || gain > least+dashSpeed || g.car(1).Spent != 0 {
			t.Errorf("a dash adds %v to Blue's speed, and costs Orange %v", gain, g.car(1).Spent)
		}
	}
	if g.until(Scored, 200); g.Score != [players]int{1, 0} {
		t.Errorf("the score is %v", g.Score)
	}
	if g.until(KickOff, cheering); geom.Vec2(*g.car(0).Position) != vec(-330, 0) {
		t.Errorf("Blue kicks off from %v", *g.car(0).Position)
	}
}

func TestALevelMatchGoesToTheNextGoalAndAnotherBegins(t *testing.T) {
	g := start(t)
	g.shoot(0)
	g.shoot(1)
	g.until(Playing, 1000)
	g.Clock = 0.1
	if g.step(30); g.Stage != Playing || g.Clock != 0 {
		t.Fatalf("a level match is %+v", *g.Match)
	}
	g.shoot(1)
	if g.until(Over, cheering); g.Hero != 1 || g.Score != [players]int{1, 2} {
		t.Errorf("the match ends as %+v", *g.Match)
	}
	if g.until(KickOff, podium); g.Score != [players]int{} || g.Clock != matchSeconds || g.Goals != 3 {
		t.Errorf("the next starts as %+v", *g.Match)
	}
	g.shoot(0)
	g.until(Playing, 1000)
	g.Clock = 0.1
	if g.until(Over, 10); g.Hero != 0 {
		t.Errorf("the second match ends as %+v", *g.Match)
	}
}

func TestTheBotBeatsAParkedCar(t *testing.T) {
	g := start(t)
	archetypes.Resource[core.Launch](g.World()).Headless = false
	archetypes.Resource[Bots](g.World()).On = true
	if g.step(1500); g.Score[1] < 2 || g.Score[0] > 0 {
		t.Errorf("the score is %v", g.Score)
	}
}

func TestAJumpIsSmoothedOnlyAfterARollback(t *testing.T) {
	g := start(t)
	status, shown := archetypes.Resource[rollback.Status](g.World()), func() float32 {
		for s := range archetypes.NewRows[shell](g.World()).All() {
			if pose, _ := transform.NewGlobal(g.World()).Of(s.Parent.Entity); pose.Position == geom.Vec2(*g.car(1).Position) {
				return pose.Apply(geom.Vec2(*s.Position)).Y
			}
		}
		panic("the car has no shell")
	}
	g.until(Playing, countdown)
	g.car(1).Position.Y = 20
	if g.step(1); shown() != 20 {
		t.Errorf("a car that has moved to 20 is shown at %v", shown())
	}
	g.car(1).Position.Y, status.Depth = 80, 5
	g.step(1)
	if status.Depth = 0; shown() < 25 || shown() > 45 {
		t.Errorf("one that a rollback has moved on to 80 is shown at %v", shown())
	}
	if g.step(20); shown() < 79 || shown() > 80 {
		t.Errorf("a third of a second later it is at %v", shown())
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	g := start(t, "--bot")
	g.step(900)
	if n := testing.AllocsPerRun(300, func() { _ = g.Step(1) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
