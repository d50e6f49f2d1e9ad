package tween

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/packages/tween/field"
)

// Forever is the count of repeats or loops that never ends.
const Forever = -1

// A Tween takes one field from one value to another. Of From and To, one that is left out is the field's value when the
// delay is over. With no Field it only waits.
//
// An entity that lacks the component is given its default. If it loses the component, the chain is cancelled.
// A mistake cancels the chain too, and is reported once.
type Tween struct {
	Field   string     `doc:"The path to a component's or a resource's field, such as transform.Position.x."`
	From    Value      `doc:"Where it starts; none is the field's value."`
	To      Value      `doc:"Where it ends; none is the field's value."`
	By      Value      `doc:"How far it goes, in place of to."`
	Seconds float32    `weft:"min=0" doc:"The length of one play."`
	Delay   float32    `weft:"min=0" doc:"Seconds before the first play."`
	Ease    ease.Curve `doc:"A name such as outQuad, or cubic-bezier(x1, y1, x2, y2)."`
	Repeat  int32      `weft:"min=-1" doc:"How many more times it plays; -1 is for ever."`
	Loops   int32      `weft:"min=-1" doc:"For the first of a chain, how many more times the whole chain plays; -1 is for ever."`
	Name    string     `doc:"For events, and for cancelling."`

	Elapsed float64 `weft:"readonly" doc:"Seconds that it has run, with the delay."`

	Yoyo        bool `doc:"Makes each play go there and back, in twice the seconds."`
	Shortest    bool `doc:"Takes the numbers as angles, and turns the short way to the end."`
	Join        Join `doc:"How it follows the one before it in the list."`
	WhilePaused bool `doc:"For the first of a chain, keeps the chain running while the game is paused."`

	Stage    Stage `weft:"readonly" doc:"How far it has come."`
	TookFrom bool  `weft:"readonly" doc:"Whether from was filled in at the start."`
	TookTo   bool  `weft:"readonly" doc:"Whether to was filled in at the start."`
}

// A Join says how a tween follows the one before it.
type Join uint8

const (
	// Alone begins a chain, which runs side by side with the others.
	Alone Join = iota
	// After starts when all before it in the chain have finished, with the time that they left over.
	After
	// With starts along with the one before it.
	With
)

// Names returns each join's name in files and scripts.
func (Join) Names() []string { return []string{"alone", "after", "with"} }

// A Stage says how far a tween has come.
type Stage uint8

// The stages. A tween that is done stays in the list until its chain is.
const (
	Waiting Stage = iota
	Running
	Done
)

// Names returns each stage's name in files and scripts.
func (Stage) Names() []string { return []string{"waiting", "running", "done"} }

// Tweens is the component that holds an entity's tweens. Where two change one number, the later in the list wins.
// Adding the component copies the list; to overwrite it, give each entity a list of its own.
type Tweens struct {
	List   []Tween `doc:"Chains, one after another. One that has finished is taken out."`
	Speed  float32 `weft:"min=0,max=1000" doc:"How fast they all run; zero means 1."`
	Paused bool    `doc:"Stops them all."`
}

// Finished is the event that is sent in the tick in which a tween writes its last value. A cancelled one sends none.
type Finished struct {
	Entity archetypes.Entity `doc:"Whose tween it is."`
	Name   string            `doc:"The tween's name, or else that of the first in its chain."`
	Field  string            `doc:"The tween's field."`
	Last   bool              `doc:"Whether its whole chain has now finished."`
}

// Reaches returns the components and resources that the tweens change, which a script needs grants for.
func (t Tweens) Reaches(*core.Caller) (names []string) {
	for i := range t.List {
		if path := t.List[i].Field; path != "" {
			names = append(names, field.OwnerOf(path))
		}
	}
	return names
}

func ownList(e archetypes.Entity, t Tweens, all *archetypes.Accessor[Tweens]) {
	if len(t.List) > 0 {
		t.List = slices.Clone(t.List)
		_ = all.Set(e, t) // It has just been added.
	}
}

// firstChain returns the chain that a list starts with.
func firstChain(list []Tween) []Tween {
	n := 1
	for n < len(list) && list[n].Join != Alone {
		n++
	}
	return list[:n]
}

// matches reports whether a chain has a tween with a name or a field. Every chain matches no text.
func matches(chain []Tween, which string) bool {
	for i := range chain {
		if which == "" || chain[i].Name == which || chain[i].Field == which {
			return true
		}
	}
	return false
}
