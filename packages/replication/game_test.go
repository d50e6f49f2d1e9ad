package replication_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	entity = archetypes.Entity
	mood   uint8
	song   struct{ Text string }

	Stats struct {
		Points int32 `weft:"replicated"`
		Mood   mood  `weft:"replicated"`
		Secret int
		Inner  struct {
			Shown  geom.Vec2 `weft:"replicated"`
			Hidden float32
		}
	}
	item struct {
		Name string
		From entity
	}
	Bag struct {
		Items []item              `weft:"replicated"`
		Song  assets.Handle[song] `weft:"replicated"`
		Tint  core.Color          `weft:"replicated"`
		Notes map[string]int      `weft:"replicated"`
		Spare *uint16             `weft:"replicated"`
		Any   schema.Value        `weft:"replicated"`
		When  time.Time           `weft:"replicated"`
	}
	Chases struct {
		Prey entity `weft:"replicated"`
		Zeal int    `weft:"replicated"`
	}
	Burning struct{}
	Score   struct {
		Goals  int    `weft:"replicated"`
		Leader entity `weft:"replicated"`
		Seed   int
	}
	Hit struct {
		Who  entity `weft:"replicated"`
		Text string `weft:"replicated"`
	}
	walkArgs struct {
		Who  entity
		Step float32 `weft:"min=-5,max=5"`
		Mood mood
		Say  string
	}
	crashArgs struct{}

	// Log is what a game's systems have seen, and what they are to do.
	Log struct {
		Joined, Left []network.Member
		Walks        []walked
		Hits         []Hit
		Ask          []walkArgs
		Tell         []telling
		Wander       bool
	}
	walked struct {
		By    network.Member
		Args  walkArgs
		Owned bool
	}
	telling struct {
		To    network.Member
		About entity
		Hit   Hit
	}
)

func (mood) Names() []string { return []string{"calm", "cross", "glad"} }

type game struct {
	options replication.Package
	more    func(*core.Registrar)
}

func (g game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{g.options}} }

func (g game) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[song]{Name: "song", Files: []string{"*.song"}, Load: func(*assets.Loading) (*song, error) { return &song{}, nil }})
	core.Component[Stats](r)
	core.Component[Bag](r)
	core.Component[Chases](r, core.Relation(archetypes.Weak))
	core.Component[Burning](r)
	replication.Flag[Burning](r)
	core.Resource(r, Score{})
	core.Resource(r, Log{})
	core.Event[Hit](r)
	r.Command("walk", "", walk, core.ForClients())
	r.Command("zcrash", "", func(crashArgs, *Log) { panic("a bug") }, core.ForClients())
	r.Command("cheat", "", func(_ struct{}, s *Score) { s.Goals = 99 })
	r.System(phases.ScriptExec, listen)
	r.System(phases.ScriptExec, speak)
	r.System(phases.Physics, wander, replication.OnServer())
	if g.more != nil {
		g.more(r)
	}
}

func walk(args walkArgs, by *replication.Caller, log *Log, places *archetypes.Accessor[transform.Position]) {
	log.Walks = append(log.Walks, walked{by.Client(), args, by.Owns(args.Who)})
	if at, ok := places.Get(args.Who); ok && by.Owns(args.Who) {
		_ = places.Set(args.Who, transform.Position{X: at.X + args.Step, Y: at.Y})
	}
}

func listen(log *Log, joined *archetypes.Receiver[replication.Joined], left *archetypes.Receiver[replication.Left], hits *archetypes.Receiver[Hit]) {
	for _, j := range joined.Read() {
		log.Joined = append(log.Joined, j.Client)
	}
	for _, l := range left.Read() {
		log.Left = append(log.Left, l.Client)
	}
	log.Hits = append(log.Hits, hits.Read()...)
}

func speak(log *Log, server *replication.Remote[walkArgs], clients *replication.Notifier[Hit]) {
	for _, args := range log.Ask {
		server.Call(args)
	}
	for _, t := range log.Tell {
		switch {
		case t.About != 0:
			clients.About(t.About, t.Hit)
		case t.To != 0:
			clients.To(t.To, t.Hit)
		default:
			clients.ToAll(t.Hit)
		}
	}
	log.Ask, log.Tell = log.Ask[:0], log.Tell[:0]
}

type wanderer struct {
	Position *transform.Position
	_        archetypes.With[Burning]
}

// wander writes every burning entity's position, and changes it only if the log says so.
func wander(log Log, rows *archetypes.Rows[wanderer]) {
	for w := range rows.All() {
		if log.Wander {
			w.Position.X++
		}
	}
}

// A side is one running game.
type side struct {
	*core.App
	t    testing.TB
	w    *archetypes.World
	log  *Log
	line *wire
}

func start(t testing.TB, g game, args ...string) *side {
	t.Helper()
	app, err := core.New(append(args, "--executor", "serial"), g)
	check(t, err)
	t.Cleanup(func() { _ = app.Close() })
	return &side{App: app, t: t, w: app.World(), log: archetypes.Resource[Log](app.World())}
}

func (s *side) session() replication.Session { return *archetypes.Resource[replication.Session](s.w) }
func (s *side) traffic() replication.Traffic { return *archetypes.Resource[replication.Traffic](s.w) }
func (s *side) copyOf(e entity) entity       { return replication.Copies(s.w)[e] }

func get[T any](s *side, e entity) T {
	value, _ := archetypes.NewReader[T](s.w).Get(e)
	return value
}

func set(s *side, e entity, value any) { check(s.t, s.w.Add(e, value)) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func full() bool { return os.Getenv("WEFT_FULL") != "" }

// A room is a server and its clients, joined by wires in memory, so that a test decides when each byte arrives.
type room struct {
	t       testing.TB
	game    game
	server  *side
	clients []*side
	wires   map[network.Member]*wire
	now     int
}

// A wire is one member's end. It allocates nothing once it is warm.
type wire struct {
	room   *room
	self   network.Member
	inbox  []letter
	next   int
	kicked string
	// lag gives the ticks that a message to this member takes. One that is held gets none.
	lag  func() int
	held bool
}

type letter struct {
	network.Message
	due int
}

func (w *wire) deliver(kind network.Kind, from network.Member, data []byte) {
	if w.next == len(w.inbox) {
		w.inbox, w.next = w.inbox[:0], 0
	}
	if len(w.inbox) == cap(w.inbox) {
		w.inbox = append(w.inbox, letter{})[:len(w.inbox)]
	}
	w.inbox = w.inbox[:len(w.inbox)+1]
	l := &w.inbox[len(w.inbox)-1]
	if l.Kind, l.From, l.Data, l.due = kind, from, append(l.Data[:0], data...), w.room.now; w.lag != nil {
		l.due += w.lag()
	}
}

func (w *wire) Send(to network.Member, data []byte) {
	if len(data) > network.MaxMessage {
		w.room.t.Errorf("a message of %d bytes", len(data))
	}
	if other := w.room.wires[max(to, 1)]; other != nil && w.kicked == "" {
		other.deliver(network.Data, w.self, data)
	}
}

func (w *wire) Receive() (network.Message, bool) {
	if w.held || w.next == len(w.inbox) || w.inbox[w.next].due > w.room.now {
		return network.Message{}, false
	}
	w.next++
	return w.inbox[w.next-1].Message, true
}

func (w *wire) Kick(m network.Member, why string) {
	w.room.wires[m].kicked = why
	w.deliver(network.Left, m, nil)
}

func (w *wire) State() network.State {
	if w.kicked != "" {
		return network.Failed
	}
	return network.Online
}

func (w *wire) Backlog() int         { return 0 }
func (w *wire) Self() network.Member { return w.self }
func (w *wire) Err() error           { return errors.New(w.kicked) }

func newRoom(t testing.TB, g game, args ...string) *room {
	r := &room{t: t, game: g, server: start(t, g, append(args, "--server")...), wires: map[network.Member]*wire{}}
	r.server.line = r.connect()
	replication.Plug(r.server.w, r.server.line)
	return r
}

// connect adds a member that no game is behind.
func (r *room) connect() *wire {
	w := &wire{room: r, self: network.Member(len(r.wires) + 1)}
	r.wires[w.self] = w
	if w.deliver(network.Joined, 1, nil); w.self != 1 {
		w.deliver(network.Joined, w.self, nil)
		r.wires[1].deliver(network.Joined, w.self, nil)
	}
	return w
}

func (r *room) join(args ...string) *side { return r.joinAs(r.game, args...) }

func (r *room) joinAs(g game, args ...string) *side {
	c := start(r.t, g, append(args, "--client")...)
	c.line, r.clients = r.connect(), append(r.clients, c)
	replication.Plug(c.w, c.line)
	return c
}

func (r *room) step(ticks int) {
	for range ticks {
		r.now++
		check(r.t, r.server.Step(1))
		for _, c := range r.clients {
			check(r.t, c.Step(1))
		}
	}
}

// settle gives what has been done time to be shown.
func (r *room) settle() { r.step(12) }

func (r *room) noErrors() {
	r.t.Helper()
	for _, s := range append([]*side{r.server}, r.clients...) {
		if problem := archetypes.Resource[network.Link](s.w).Problem; len(s.Errors()) > 0 || problem != "" {
			r.t.Fatalf("errors: %v %s", s.Errors(), problem)
		}
	}
}
