package rollback_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
)

// Pad is the test game's input. Steer lasts, and Shots happen once.
type Pad struct {
	Steer int32
	Shots []string
}

// hands plays at random, and counts its shots.
type hands struct {
	random core.Rand
	// calm is how many ticks pass between changes, on average. With zero it does nothing.
	calm  int
	shots int
}

func (h *hands) Sample(player int, pad *Pad) {
	if pad.Shots = pad.Shots[:0]; player != 0 || h.calm == 0 {
		return
	}
	if h.random.IntN(h.calm) == 0 {
		pad.Steer = int32(h.random.IntN(7)) - 3
	}
	if h.random.IntN(h.calm) == 0 {
		pad.Shots, h.shots = append(pad.Shots, "bang"), h.shots+1
	}
}

func (*hands) Predict(pad *Pad) { pad.Shots = pad.Shots[:0] }

type (
	// Tally is what the players have done. Seated counts their ticks, and Sittings the times that a seat was taken.
	Tally struct {
		Place, Shots, Seated, Sittings [core.MaxPlayers]int32
		Taken                          [core.MaxPlayers]bool
		Hits                           uint64
	}
	Bullet struct{ Life, Power int32 }
	Hit    struct{ Power int32 }
)

type game struct {
	hands *hands
	// more adds to the game.
	more  func(r *core.Registrar)
	needs []core.Package
}

func (g game) Info() core.Info { return core.Info{Name: "game", Needs: g.needs} }

type flying struct {
	Entity archetypes.Entity
	Bullet *Bullet
}

func (g game) Register(r *core.Registrar) {
	core.Input[Pad](r, g.hands)
	core.Resource(r, Tally{})
	core.Component[Bullet](r)
	core.Event[Hit](r)
	r.System(phases.PreUpdate, count)
	r.System(phases.ScriptExec, shoot)
	r.System(phases.Physics, fly)
	if g.more != nil {
		g.more(r)
	}
}

func count(hits *archetypes.Receiver[Hit], t *Tally) {
	for _, hit := range hits.Read() {
		t.Hits = t.Hits*31 + uint64(hit.Power)
	}
}

func shoot(pads core.Players[Pad], seats core.Players[rollback.Seat], t *Tally, random *core.Rand, bullets *archetypes.Spawner[struct{ Bullet Bullet }]) {
	for i, pad := range pads {
		if seats[i].Taken {
			t.Seated[i]++
		}
		if seats[i].Taken && !t.Taken[i] {
			t.Sittings[i]++
		}
		t.Place[i], t.Taken[i] = t.Place[i]+pad.Steer, seats[i].Taken
		for range pad.Shots {
			t.Shots[i]++
			bullets.Spawn(struct{ Bullet Bullet }{Bullet{int32(1 + random.IntN(20)), t.Place[i]}})
		}
	}
}

func fly(bullets *archetypes.Rows[flying], hits *archetypes.Sender[Hit], c *archetypes.Commands) {
	for b := range bullets.All() {
		if b.Bullet.Life--; b.Bullet.Life == 0 {
			hits.Send(Hit{b.Bullet.Power})
			c.Despawn(b.Entity)
		}
	}
}

func newGame(seed uint64) game { return game{hands: &hands{random: core.NewRand(seed), calm: 6}} }

// A machine is one running game.
type machine struct {
	*core.App
	t      testing.TB
	game   game
	status *rollback.Status
	tally  *Tally
}

func start(t testing.TB, p core.Package, g game, args ...string) *machine {
	t.Helper()
	app, err := core.New(append([]string{"--watch=false", "--executor", "serial"}, args...), p, g)
	must(t, err)
	t.Cleanup(func() { _ = app.Close() })
	return &machine{app, t, g, archetypes.Resource[rollback.Status](app.World()), archetypes.Resource[Tally](app.World())}
}

func (m *machine) hash() uint64 {
	m.t.Helper()
	hash, err := m.Hash()
	must(m.t, err)
	return hash
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// replay plays a recording on a game with other hands, and checks its hashes as it goes.
func replay(t testing.TB, path string, g game) *machine {
	t.Helper()
	g.hands = &hands{random: core.NewRand(99), calm: 1}
	m := start(t, rollback.Package{}, g, "--headless", "--replay", path)
	must(t, m.Run())
	return m
}
