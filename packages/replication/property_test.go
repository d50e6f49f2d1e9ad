package replication_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

const sight = 100

// An editor changes a server's world at random.
type editor struct {
	*rand.Rand
	server   *side
	entities []entity
}

func (ed *editor) any() entity {
	if len(ed.entities) == 0 || ed.IntN(12) == 0 {
		return 0
	}
	return ed.entities[ed.IntN(len(ed.entities))]
}

func (ed *editor) number() float32 { return float32(ed.IntN(400)) - 200 }

func (ed *editor) component() any {
	switch ed.IntN(16) {
	case 0:
		s := Stats{Points: int32(ed.number()), Mood: mood(ed.IntN(3)), Secret: ed.Int()}
		s.Inner.Shown.X, s.Inner.Hidden = ed.number(), 7
		return s
	case 1:
		b := Bag{Song: assets.Named[song](fmt.Sprint(ed.IntN(3), ".song")), Tint: core.Color{R: ed.Float32()}, When: time.Unix(int64(ed.IntN(3)), 0).UTC()}
		for range ed.IntN(5) {
			b.Items = append(b.Items, item{fmt.Sprint("item ", ed.IntN(4)), ed.any()})
		}
		if ed.IntN(2) == 0 {
			b.Notes, b.Spare = map[string]int{"a": ed.IntN(3), fmt.Sprint(ed.IntN(3)): -1}, new(uint16(ed.IntN(999)))
			b.Any = schema.Value{Kind: schema.ListValue, Items: []schema.Value{{Kind: schema.EntityValue, Entity: ed.any()}}}
		}
		return b
	case 2:
		return Chases{ed.any(), ed.IntN(9)}
	case 3:
		return Burning{}
	case 4, 5:
		return transform.Parent{Entity: ed.any()}
	case 6:
		return replication.Owner{Client: network.Member(2 + ed.IntN(3))}
	case 7:
		return replication.Replicated{To: replication.Audience(min(ed.IntN(4), 1) + ed.IntN(5)/4)}
	case 8:
		return core.Name(fmt.Sprint("name ", ed.IntN(5)))
	case 9:
		return transform.Rotation{Angle: ed.number() / 50}
	case 10:
		return transform3d.Position{X: float64(ed.number()), Z: float64(ed.number()) / 2}
	case 11:
		return transform3d.Rotation(geom3.Euler(ed.number(), 0, 0))
	case 12:
		return archetypes.Disabled{}
	}
	return transform.Position{X: ed.number(), Y: ed.number() / 2}
}

// edit ignores what the world refuses, such as a cycle of parents.
func (ed *editor) edit() {
	switch w, e := ed.server.w, ed.any(); ed.IntN(14) {
	case 0, 1:
		e = w.Spawn(replication.Replicated{To: replication.Near}, transform.Position{X: ed.number()})
		if _ = w.Add(e, ed.component()); len(ed.entities) < 60 {
			ed.entities = append(ed.entities, e)
		} else {
			i := ed.IntN(len(ed.entities))
			_, ed.entities[i] = w.Despawn(ed.entities[i]), e
		}
	case 2:
		_ = w.Despawn(e)
	case 3, 4:
		_ = w.Remove(e, reflect.TypeOf(ed.component()))
	case 5:
		*archetypes.Resource[Score](w) = Score{ed.IntN(5), e, ed.Int()}
	case 6:
		c := archetypes.NewCommands(w)
		transform.Teleport(c, e, transform.Position{X: ed.number()})
		c.Apply()
	default:
		_ = w.Add(e, ed.component())
	}
}

// expected returns whether a client must have an entity, and whether it may.
func expected(server *side, client network.Member, eye geom.Vec2, e entity) (must, may bool) {
	marks := archetypes.NewReader[replication.Replicated](server.w)
	mark, marked := marks.Get(e)
	own := get[replication.Owner](server, e).Client == client
	if parent := get[transform.Parent](server, e).Entity; !marked || mark.To == replication.OwnerOnly && !own {
		return false, false
	} else if marks.Has(parent) {
		return expected(server, client, eye, parent)
	}
	at, inSpace := archetypes.NewReader[transform3d.Position](server.w).Get(e)
	flat, inPlane := archetypes.NewReader[transform.Position](server.w).Get(e)
	if own || mark.To == replication.Everyone || !inSpace && !inPlane {
		return true, true
	} else if !inSpace {
		at = transform3d.Position{X: float64(flat.X), Y: float64(flat.Y)}
	}
	distance := math.Hypot(math.Hypot(at.X-float64(eye.X), at.Y-float64(eye.Y)), at.Z)
	return distance <= sight, distance <= 1.25*sight
}

// flagged returns an entity's components as a client should have them.
func flagged(w *archetypes.World, e entity, local func(entity) entity) (kept []any) {
	for _, c := range w.Components(e) {
		switch v := c.(type) {
		case Stats:
			v.Secret, v.Inner.Hidden = 0, 0
			c = v
		case Bag:
			items := v.Items
			v.Items = nil
			for _, i := range items {
				v.Items = append(v.Items, item{i.Name, local(i.From)})
			}
			if v.Any.Items != nil {
				v.Any.Items = []schema.Value{{Kind: schema.EntityValue, Entity: local(v.Any.Items[0].Entity)}}
			}
			c = v
		case Chases:
			c = Chases{local(v.Prey), v.Zeal}
		case transform.Parent:
			c = transform.Parent{Entity: local(v.Entity)}
		case Burning, replication.Owner, replication.Replicated, core.Name, archetypes.Disabled,
			transform.Position, transform.Rotation, transform3d.Position, transform3d.Rotation:
		default:
			continue
		}
		kept = append(kept, c)
	}
	return kept
}

func compare(t testing.TB, server, client *side, eye geom.Vec2) {
	t.Helper()
	if problem := archetypes.Resource[network.Link](client.w).Problem; problem != "" || !client.session().Ready {
		t.Fatalf("the client is not ready: %s", problem)
	}
	has := 0
	for e := range server.w.Entities() {
		local := client.copyOf(e)
		if must, may := expected(server, client.session().Self, eye, e); must && local == 0 || !may && local != 0 {
			t.Fatalf("entity %v %+v: must %v, may %v, and its copy is %v", e, server.w.Components(e), must, may, local)
		} else if local == 0 {
			continue
		}
		has++
		want, got := flagged(server.w, e, client.copyOf), flagged(client.w, local, func(e entity) entity { return e })
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("entity %v:\n got %#v\nwant %#v", e, got, want)
		}
	}
	if client.w.Len() != has {
		t.Fatalf("the client has %d entities, and %d are the server's", client.w.Len(), has)
	}
	score := archetypes.Resource[Score](server.w)
	if got, want := *archetypes.Resource[Score](client.w), (Score{Goals: score.Goals, Leader: client.copyOf(score.Leader)}); got != want {
		t.Fatalf("the score is %+v, want %+v", got, want)
	}
}

func TestClientsHaveTheServersFlaggedFields(t *testing.T) {
	seeds := 4
	if full() {
		seeds = 100
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := newRoom(t, game{})
			ed := &editor{Rand: rand.New(rand.NewPCG(seed, 1)), server: r.server}
			var viewers []entity
			var snapshots [2]archetypes.Snapshot
			for round := range 24 {
				if round%2 == 0 && len(r.clients) < 3 {
					c := r.join()
					c.line.lag = func() int { return ed.IntN(5) }
					viewers = append(viewers, r.server.w.Spawn(replication.Viewer{Radius: sight}, replication.Owner{Client: c.line.self}, transform.Position{}))
					r.step(8)
				}
				// In some rounds a client hears nothing while its window is filled, and so misses frames.
				slow := r.clients[ed.IntN(len(r.clients))]
				if slow.line.held = round%5 == 3; slow.line.held {
					r.server.log.Tell = append(r.server.log.Tell, telling{To: slow.line.self, Hit: Hit{Text: string(make([]byte, 600<<10))}})
				}
				rewound := []*side{r.server, r.clients[0]}[round%2]
				if round%7 >= 5 {
					check(t, rewound.w.Snapshot(&snapshots[round%2]))
				}
				for range 15 {
					for range ed.IntN(12) {
						ed.edit()
					}
					if viewer := viewers[ed.IntN(len(viewers))]; ed.IntN(4) == 0 {
						set(r.server, viewer, transform.Position{X: get[transform.Position](r.server, viewer).X + ed.number()/8})
					}
					r.step(1)
				}
				if round%7 >= 5 {
					check(t, rewound.w.Restore(&snapshots[round%2]))
					r.step(60)
				}
				slow.line.held, slow.log.Hits = false, nil
				r.step(45)
				for i, c := range r.clients {
					compare(t, r.server, c, geom.Vec2(get[transform.Position](r.server, viewers[i])))
				}
			}
		})
	}
}
