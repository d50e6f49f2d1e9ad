package replication_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestACommandKnowsItsCallerAndWhatItOwns(t *testing.T) {
	r := newRoom(t, game{})
	ann, bob := r.join(), r.join()
	// The clients' handles are to differ from the server's.
	r.server.w.Spawn()
	hers := populate(r.server, 1, replication.Owner{Client: 2})[0]
	r.settle()
	same(t, "who Ann is", ann.session().Self, get[replication.Owner](ann, ann.copyOf(hers)).Client)
	ann.log.Ask = []walkArgs{{Who: ann.copyOf(hers), Step: 2, Mood: 1, Say: "hé"}, {Who: ann.w.Spawn()}}
	bob.log.Ask = []walkArgs{{Who: bob.copyOf(hers), Step: 5}}
	r.settle()
	_, err := bob.Call("replication.call", map[string]any{"command": "game.walk", "args": schema.ValueOf(map[string]any{"mood": "glad"})})
	check(t, err)
	r.settle()
	same(t, "the calls", r.server.log.Walks, []walked{
		{2, walkArgs{hers, 2, 1, "hé"}, true}, {2, walkArgs{}, false}, {3, walkArgs{Who: hers, Step: 5}, false}, {3, walkArgs{Mood: 2}, false},
	})
	same(t, "where Bob sees it", get[transform.Position](bob, bob.copyOf(hers)).X, 2)
	r.noErrors()
}

// walkCall is a message with one call of game.walk.
func walkCall(who entity, step float32, mood byte, say string) []byte {
	call := binary.AppendUvarint([]byte{0, byte(who.Generation())}, uint64(who.Index()))
	if who == 0 {
		call = call[:2]
	}
	call = append(binary.AppendUvarint(append(binary.LittleEndian.AppendUint32(call, math.Float32bits(step)), mood), uint64(len(say))), say...)
	return append(binary.AppendUvarint([]byte{3}, uint64(len(call))), call...)
}

// stranger joins as a member that says whatever a test likes.
func (r *room) stranger() *wire {
	w := r.connect()
	w.Send(1, replication.Hello(r.server.w))
	return w
}

func TestAClientThatBreaksTheRulesIsKickedAndOthersDoNotNotice(t *testing.T) {
	r := newRoom(t, game{})
	honest := r.join()
	runner := populate(r.server, 1, Burning{})[0]
	r.server.log.Wander = true
	r.step(30)
	for _, c := range []struct {
		want    string
		message []byte
		times   int
	}{
		{"not for clients", []byte{3, 1, 2}, 1},
		{"game.walk: step: 5.5 is above the maximum, 5", walkCall(0, 5.5, 0, ""), 1},
		{"step: NaN is not a finite number", walkCall(0, float32(math.NaN()), 0, ""), 1},
		{"mood: 3 is not one of calm, cross, glad", walkCall(0, 0, 3, ""), 1},
		{"say: the text is not UTF-8", walkCall(0, 0, 0, "\xff"), 1},
		{"more than 16 KiB", walkCall(0, 0, 0, strings.Repeat("x", 20_000)), 1},
		{"more than 120 calls a second", walkCall(0, 0, 0, ""), 3000},
		{"damaged", walkCall(0, 0, 0, "")[:5], 1},
		{"damaged", nil, 1},
		{"damaged", []byte{2, 0, 1, 1}, 1},
		{"damaged", replication.Hello(r.server.w), 1},
		{"receipt for more", []byte{4, 0xff, 0xff, 0x7f}, 1},
		{"failed to run game.zcrash", []byte{3, 1, 1}, 1},
	} {
		w := r.stranger()
		for range c.times {
			w.Send(1, c.message)
		}
		before := get[transform.Position](honest, honest.copyOf(runner)).X
		r.step(3)
		if !strings.Contains(w.kicked, c.want) || !slices.Contains(r.server.log.Left, w.self) || len(r.server.log.Walks) > 0 {
			t.Errorf("kicked for %q, want %q; %d calls ran", w.kicked, c.want, len(r.server.log.Walks))
		}
		same(t, "what the honest client saw move", get[transform.Position](honest, honest.copyOf(runner)).X-before, 3)
	}
	mute := r.connect()
	r.step(20*60 + 2)
	same(t, "the silent member", mute.kicked, "the game did not greet the server")
	same(t, "the clients", r.server.session().Clients, []network.Member{2})
}

func TestABurstIsSlowedAndUnseenEntitiesCannotBeNamed(t *testing.T) {
	r := newRoom(t, game{})
	w, hidden, unmarked := r.stranger(), r.server.w.Spawn(replication.Replicated{To: replication.OwnerOnly}), r.server.w.Spawn()
	r.settle()
	for range 300 {
		w.Send(1, walkCall(hidden, 0, 0, ""))
		w.Send(1, walkCall(unmarked, 0, 0, ""))
	}
	r.step(61)
	same(t, "the calls after a second", len(r.server.log.Walks), 240)
	r.step(180)
	same(t, "all calls", slices.Compact(slices.Clone(r.server.log.Walks)), []walked{{By: 2}})
	if len(r.server.log.Walks) != 600 || w.kicked != "" {
		t.Errorf("%d calls ran, and the kick is %q", len(r.server.log.Walks), w.kicked)
	}
}

func TestAnHonestClientHearsOfItsMistakesAndStays(t *testing.T) {
	r := newRoom(t, game{options: replication.Package{CallRate: 10}})
	c := r.join()
	r.settle()
	c.log.Ask = append(make([]walkArgs, 11), walkArgs{Step: -6})
	r.settle()
	if errs := fmt.Sprint(c.Errors()); !strings.Contains(errs, "can make 10 calls a second") || !strings.Contains(errs, "-6 is below the minimum") {
		t.Errorf("the errors are %s", errs)
	}
	same(t, "the calls", len(r.server.log.Walks), 10)
	same(t, "the kick", c.line.kicked, "")
}

func TestWhatAClientOwnsGoesWithItOrStays(t *testing.T) {
	r := newRoom(t, game{})
	ann, bob := r.join(), r.join()
	body, cart := populate(r.server, 1, replication.Owner{Client: 2})[0], populate(r.server, 1, replication.Owner{Client: 2, Stays: true})[0]
	r.settle()
	_, err := r.server.Call("replication.kick", map[string]any{"client": 2, "why": "be nice"})
	check(t, err)
	r.step(1)
	if !r.server.w.Alive(body) || !slices.Equal(r.server.log.Left, []network.Member{2}) {
		t.Errorf("in the tick of leaving, the body's life is %v, and %v have left", r.server.w.Alive(body), r.server.log.Left)
	}
	r.settle()
	same(t, "Bob's entities", bob.w.Len(), 1)
	same(t, "whether the cart has an owner", archetypes.NewReader[replication.Owner](bob.w).Has(bob.copyOf(cart)), false)
	same(t, "Ann's problem", archetypes.Resource[network.Link](ann.w).Problem, "be nice")
	same(t, "Ann's session", ann.session(), replication.Session{Role: replication.Client})
	same(t, "Ann's entities", ann.w.Len(), 0)
}

func TestEventsReachThoseThatTheyAreFor(t *testing.T) {
	r := newRoom(t, game{})
	ann, bob := r.join(), r.join()
	mine := r.server.w.Spawn(replication.Replicated{To: replication.OwnerOnly}, replication.Owner{Client: 2})
	r.settle()
	was := ann.copyOf(mine)
	r.server.log.Tell = []telling{{Hit: Hit{mine, "all"}}, {To: 3, Hit: Hit{Text: "bob"}}, {About: mine, Hit: Hit{mine, "bang"}}}
	check(t, r.server.w.Despawn(mine))
	r.settle()
	same(t, "Ann's", ann.log.Hits, []Hit{{was, "all"}, {was, "bang"}})
	same(t, "Bob's", bob.log.Hits, []Hit{{0, "all"}, {0, "bob"}})
	same(t, "the server's", r.server.log.Hits, []Hit{{mine, "all"}, {mine, "bang"}})
}

func TestAHostPlaysAloneAndAnIdlePackageDoesNothing(t *testing.T) {
	for role, want := range map[replication.Role][]walked{replication.Host: {{1, walkArgs{Step: 1}, false}}, replication.Off: nil, replication.Server: nil} {
		s := start(t, game{options: replication.Package{Role: role}})
		s.log.Ask = []walkArgs{{Step: 1}}
		check(t, s.Step(2))
		same(t, "the calls", s.log.Walks, want)
		same(t, "who joined", len(s.log.Joined), len(want))
	}
}

func TestAMismatchSaysWhatDiffers(t *testing.T) {
	type Sparkle struct{ Size int }
	r := newRoom(t, game{})
	drawing := r.joinAs(game{more: func(r *core.Registrar) { core.Component[Sparkle](r) }})
	newer := r.joinAs(game{more: func(r *core.Registrar) {
		core.Component[Sparkle](r)
		replication.Flag[Sparkle](r)
		replication.Flag[Stats](r, "secret")
		r.TickRate(30)
	}})
	r.settle()
	same(t, "who joined", r.server.log.Joined, []network.Member{drawing.session().Self})
	same(t, "the problem", archetypes.Resource[network.Link](newer.w).Problem, "the games differ: replicated component game.Sparkle is only here; "+
		"replicated component game.Stats, field secret is only here; tick rate is 30 here, and 60 there")
}

func TestBoundsHoldBehindPointersAndSerializers(t *testing.T) {
	type (
		percent float32
		aimArgs struct {
			Power percent `weft:"max=100"`
			Shots *uint8  `weft:"min=1,max=3"`
			Range float64 `weft:"min=0"`
			Marks []Burning
		}
	)
	var ran []aimArgs
	three, four := uint8(3), uint8(4)
	good := aimArgs{1, &three, 2, make([]Burning, 2)}
	r := newRoom(t, game{more: func(r *core.Registrar) {
		core.Serializer(r, "percent", func(p percent) float32 { return float32(p) * 100 }, func(n float32) (percent, error) { return percent(n / 100), nil })
		r.Command("aim", "", func(args aimArgs) { ran = append(ran, args) }, core.ForClients())
		r.System(phases.ScriptExec, func(t core.Time, server *replication.Remote[aimArgs]) {
			for _, args := range []aimArgs{{Power: 1.5}, {Shots: &four}, {Range: -1}, good} {
				if t.Tick == 10 {
					server.Call(args)
				}
			}
		})
	}})
	c := r.join()
	r.settle()
	_, err := c.Call("replication.call", map[string]any{"command": "game.aims"})
	check(t, err)
	r.step(1)
	same(t, "the calls", ran, []aimArgs{good})
	for _, want := range []string{"power: 150 is above", "shots: 4 is above", "range: -1 is below", `did you mean "game.aim"`} {
		if errs := fmt.Sprint(c.Errors()); !strings.Contains(errs, want) {
			t.Errorf("the errors are %s, without %q", errs, want)
		}
	}
}
