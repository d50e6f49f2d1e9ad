package main

import (
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

// A Level is a scene in the folder "levels".
type Level uint8

// The levels, in order.
const (
	Woods Level = iota
	Caves
	Peaks
)

// Names gives each level's file, and the key of its name in the string tables.
func (Level) Names() []string { return []string{"woods", "caves", "peaks"} }

// Journey is how the player is getting on.
type Journey struct {
	Level   Level     `doc:"The level that is being played."`
	Loaded  float32   `weft:"min=0,max=1" doc:"How full the loading screen's bar is."`
	Lamp    geom.Vec2 `doc:"Where the hero comes back after being put out."`
	Edges   geom.Rect `doc:"Those of the level."`
	Embers  int       `doc:"How many have been gathered."`
	Hidden  int       `doc:"How many there were in the levels so far."`
	Falls   int       `doc:"How often the hero has been put out."`
	Seconds float32   `doc:"The time played."`
}

// slot is the one saved game.
const slot = "journey"

func addJourney(r *core.Registrar) {
	core.Resource(r, Journey{}, core.Doc("How the player is getting on."))
	r.Command("newGame", "Starts from the first level.", newGame)
	r.Command("continue", "Goes on from the last lamp that was lit.", func(_ struct{}, ask *saves.Requests) { ask.Load(slot) })

	r.System(phases.Startup, setGravity)
	r.System(phases.PreUpdate, frameLevel)
	r.System(phases.ScriptExec, loadLevel, states.In(Loading))
	states.OnExit(r, Loading, beginLevel)
	r.System(phases.ScriptExec, keepTime, states.In(Playing))
	r.System(phases.ScriptExec, finishLevel, states.In(Playing))
	states.OnEnter(r, Won, bringTheDawn)
}

func setGravity(world *physics.Settings) {
	world.Gravity, world.UnitsPerMeter = geom.Vec2{Y: -gravity}, 32
}

func newGame(_ struct{}, journey *Journey, screen *screens) {
	*journey = Journey{}
	screen.Go(Loading)
}

// loadLevel lets the picture go dark, changes the scene, and leaves the level's name up for long enough to be read.
func loadLevel(t core.Time, asked *phases.Local[bool], timer *timers.Named, stack *scene.Stack, progress *assets.Progress,
	journey *Journey, screen *screens,
) {
	switch {
	case !timer.After("darkness", 450*time.Millisecond):
	case !asked.Value:
		asked.Value = true
		stack.Replace(stack.Handle("levels/" + Woods.Names()[journey.Level] + ".scene.json"))
	case journey.Loaded < 1 || stack.Busy():
		journey.Loaded = min(journey.Loaded+t.Delta/2, progress.Fraction())
	default:
		asked.Value = false
		timer.Stop("darkness")
		screen.Go(Playing)
	}
}

type newcomer struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.Added[Hero]
}

type view struct {
	Camera *sidescroller.Camera
	Bounds *camera.Bounds
}

// frameLevel points the camera at the hero whom a map has just spawned, and keeps it within that map.
func frameLevel(heroes *archetypes.Rows[newcomer], cameras *archetypes.Rows[view], names *core.Names, maps *tilemap.Reader, journey *Journey) {
	for h := range heroes.All() {
		land, _ := names.Find("land")
		level, _ := maps.Of(land)
		edges := level.Bounds()
		for v := range cameras.All() {
			v.Camera.Target, v.Bounds.Min, v.Bounds.Max = h.Entity, edges.Min, edges.Max
		}
		journey.Lamp, journey.Edges = geom.Vec2(*h.Position), edges
	}
}

func beginLevel(journey *Journey, embers *archetypes.Rows[ember], history *rewind.Request, ask *saves.Requests) {
	journey.Hidden += embers.Count()
	journey.Loaded = 0
	history.Forget = true
	ask.Save(slot, saves.Details{})
}

func keepTime(t core.Time, journey *Journey) { journey.Seconds += t.Delta }

func finishLevel(heroes *archetypes.Rows[hero], journey *Journey, screen *screens) {
	switch h, ok := heroes.Single(); {
	case !ok || h.Mood != Cheering || h.MoodTicks != cheerTicks:
	case journey.Level == Peaks:
		screen.Go(Won)
	default:
		journey.Level++
		screen.Go(Loading)
	}
}

func bringTheDawn(timelines *assets.Of[timeline.Timeline], sounds *audio.Sounds, ask *saves.Requests, c *archetypes.Commands) {
	c.Spawn(timeline.Player{Timeline: timelines.Load("levels/dawn.timeline.json")})
	sounds.Music("music/dawn.ogg", 2)
	ask.Delete(slot)
}
