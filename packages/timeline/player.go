package timeline

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// self stands for the player's own entity in a file.
const self = "self"

// Player is the component that plays a timeline. It starts in the first tick in which the file has loaded, and stays on its
// entity when it is done. To play another file, assign a new Player, or call [Player.Restart].
//
// Each call and marker fires exactly once in each pass, in order, whatever the speed: a seek forward or a skip fires those that
// it passes, and after a seek back they do not fire again. Changes to a Player show in the next Animation phase, paused or not.
type Player struct {
	Timeline    assets.Handle[Timeline] `doc:"What to play."`
	Roles       []Role                  `doc:"Entities for the file's names. Other names are looked for among all entities."`
	Time        float64                 `weft:"min=0" doc:"Seconds from the start. Set it to seek."`
	Speed       float32                 `weft:"min=0,max=1000" doc:"Zero means 1."`
	Loop        bool                    `doc:"Starts it again at its end."`
	Paused      bool                    `doc:"Holds it where it is."`
	WhilePaused bool                    `doc:"Keeps it playing while the game is paused."`
	Skip        bool                    `doc:"Set it to go to the end and stop, even in a loop."`

	Done    bool    `weft:"readonly" doc:"Whether it has stopped at its end."`
	Started bool    `weft:"readonly" doc:"Whether this pass has begun."`
	Shown   float64 `weft:"readonly" doc:"The time that the fields were last set for."`
	Reached float64 `weft:"readonly" doc:"Calls and markers before this time have fired."`
	Fired   int32   `weft:"readonly" doc:"How many at exactly that time have."`
}

// A Role says which entity a name in the file stands for.
type Role struct {
	Name   string            `doc:"As the file has it."`
	Entity archetypes.Entity `doc:"Who plays it."`
}

// Restart goes back to the start, and lets every call and marker fire again.
func (p *Player) Restart() {
	p.Time, p.Shown, p.Reached, p.Fired, p.Started, p.Done, p.Skip = 0, 0, 0, 0, false, false, false
}

// Marker is the event that is sent when a timeline reaches a marker.
type Marker struct {
	Entity  archetypes.Entity `doc:"Whose player it is."`
	Name    string            `doc:"The marker's name."`
	Skipped bool              `doc:"Whether a skip or a seek has passed over it."`
}

// Finished is the event that is sent when a timeline stops at its end.
type Finished struct {
	Entity  archetypes.Entity `doc:"Whose player it is."`
	Skipped bool              `doc:"Whether it was skipped."`
}

type playerArgs struct {
	Entity archetypes.Entity `doc:"Who has the player."`
}

type playArgs struct {
	Entity   archetypes.Entity       `doc:"Who has the player, or gets one."`
	Timeline assets.Handle[Timeline] `doc:"What to play; none keeps the player's."`
	Roles    []Role                  `doc:"Entities for the file's names; none keeps the player's."`
}

func play(args playArgs, all *core.Target[Player]) error {
	p, has := all.Get(args.Entity)
	if args.Timeline != 0 {
		p.Timeline = args.Timeline
	}
	if len(args.Roles) > 0 {
		p.Roles = slices.Clone(args.Roles)
	}
	p.Paused = false
	p.Restart()
	if has || !all.Alive(args.Entity) {
		return all.Set(args.Entity, p)
	}
	return all.Add(args.Entity, p)
}

func change(all *core.Target[Player], e archetypes.Entity, how func(*Player)) error {
	p, _ := all.Get(e)
	how(&p)
	return all.Set(e, p)
}

func pause(args playerArgs, all *core.Target[Player]) error {
	return change(all, args.Entity, func(p *Player) { p.Paused = true })
}

func resume(args playerArgs, all *core.Target[Player]) error {
	return change(all, args.Entity, func(p *Player) { p.Paused = false })
}

func skip(args playerArgs, all *core.Target[Player]) error {
	return change(all, args.Entity, func(p *Player) { p.Skip = true })
}

type speedArgs struct {
	Entity archetypes.Entity `doc:"Who has the player."`
	Speed  float32           `weft:"min=0,max=1000" doc:"Zero means 1."`
}

func speed(args speedArgs, all *core.Target[Player]) error {
	return change(all, args.Entity, func(p *Player) { p.Speed = args.Speed })
}

type loopArgs struct {
	Entity archetypes.Entity `doc:"Who has the player."`
	Loop   bool              `doc:"Whether it starts again at its end."`
}

func loop(args loopArgs, all *core.Target[Player]) error {
	return change(all, args.Entity, func(p *Player) { p.Loop = args.Loop })
}

type seekArgs struct {
	Entity archetypes.Entity `doc:"Who has the player."`
	Time   float64           `weft:"min=0" doc:"Seconds from the start, or from the marker."`
	Marker string            `doc:"A marker's name. The command then waits for the file."`
}

func seek(args seekArgs, all *core.Target[Player], timelines *assets.Of[Timeline]) error {
	p, has := all.Get(args.Entity)
	if p.Time = args.Time; has && args.Marker != "" {
		t, err := timelines.Wait(p.Timeline)
		if err != nil {
			return err
		}
		at, err := t.Marker(args.Marker)
		if err != nil {
			return fmt.Errorf("%s: %w", timelines.Path(p.Timeline), err)
		}
		p.Time += at
	}
	return all.Set(args.Entity, p)
}
