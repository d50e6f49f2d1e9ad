package tween

import (
	"cmp"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// requests keeps what systems ask for in order, since an entity may not have its component yet, or not be spawned.
type requests struct {
	List  []request `doc:"In the order of asking."`
	Loose Tweens    `doc:"The tweens of no entity."`
}

type request struct {
	Entity archetypes.Entity `doc:"Whose tweens."`
	Action action            `doc:"What to do."`
	Tween  Tween             `doc:"The tween to start, or the name of those to stop."`
}

type action uint8

const (
	starting action = iota
	cancelling
	finishing
)

func (action) Names() []string { return []string{"start", "cancel", "finish"} }

// Player is the system parameter that starts and stops tweens. What it is asked is done, in order, when tweens next run:
// in this tick, for a system ahead of the Animation phase. It allocates only to lengthen an entity's list.
type Player struct {
	requests *requests
	tweens   *archetypes.Reader[Tweens]
}

// NewPlayer returns a player for use outside a system.
func NewPlayer(w *archetypes.World) *Player {
	return &Player{archetypes.Resource[requests](w), archetypes.NewReader[Tweens](w)}
}

// Bind implements [archetypes.Binder].
func (p *Player) Bind(s *archetypes.Scope) {
	v, err := s.Bind(reflect.TypeFor[*requests]())
	if err != nil {
		panic(err)
	}
	p.requests, p.tweens = v.Interface().(*requests), archetypes.NewReader[Tweens](s)
}

// Start adds a chain to an entity: each tween follows the one before it, unless its Join is [With]. If the first has a name,
// the entity's chains with that name are cancelled. For a resource's field the entity can be none, and then the chain
// belongs to the world.
func (p *Player) Start(e archetypes.Entity, chain ...Tween) {
	for i, t := range chain {
		if t.Join = cmp.Or(t.Join, After); i == 0 {
			t.Join = Alone
		}
		p.requests.List = append(p.requests.List, request{e, starting, t})
	}
}

// Cancel stops, where they are, the entity's chains that have a tween with a name or a field; with no text, all of them.
func (p *Player) Cancel(e archetypes.Entity, which string) {
	p.requests.List = append(p.requests.List, request{e, cancelling, Tween{Name: which}})
}

// Finish is [Player.Cancel], but writes each last value and sends each event. What would go on for ever plays once.
func (p *Player) Finish(e archetypes.Entity, which string) {
	p.requests.List = append(p.requests.List, request{e, finishing, Tween{Name: which}})
}

// Running reports whether the entity had a chain that [Player.Cancel] would stop, when tweens last ran.
func (p *Player) Running(e archetypes.Entity, which string) bool {
	return p.requests.has(p.tweens, e, which)
}

func (r *requests) has(all *archetypes.Reader[Tweens], e archetypes.Entity, which string) bool {
	t := r.Loose
	if e != 0 {
		t, _ = all.Get(e)
	}
	return matches(t.List, which)
}

type startArgs struct {
	Entity archetypes.Entity `doc:"Whose field it is, or none for a resource's."`
	Tween
}

func (a startArgs) Reaches(c *core.Caller) []string {
	return Tweens{List: []Tween{a.Tween}}.Reaches(c)
}

func start(args startArgs, p *Player) { p.Start(args.Entity, args.Tween) }

type chainArgs struct {
	Entity archetypes.Entity `doc:"Whose fields they are."`
	Tweens []Tween           `doc:"The chain."`
}

func (a chainArgs) Reaches(c *core.Caller) []string { return Tweens{List: a.Tweens}.Reaches(c) }

func chain(args chainArgs, p *Player) { p.Start(args.Entity, args.Tweens...) }

type whichArgs struct {
	Entity archetypes.Entity `doc:"Whose tweens."`
	Name   string            `doc:"The name or the field of a tween in the chain; none is every chain."`
}

func cancel(args whichArgs, p *Player) { p.Cancel(args.Entity, args.Name) }

func finish(args whichArgs, p *Player) { p.Finish(args.Entity, args.Name) }

func running(args whichArgs, all *archetypes.Reader[Tweens], r requests) bool {
	return r.has(all, args.Entity, args.Name)
}
