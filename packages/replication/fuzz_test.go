package replication_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/systems/transform"
)

// frames returns what a real server sends a client, each message after its length.
func frames(t testing.TB, seed uint64) (script []byte) {
	r := newRoom(t, game{})
	w, ed := r.stranger(), &editor{Rand: rand.New(rand.NewPCG(seed, 3)), server: r.server}
	r.server.w.Spawn(replication.Viewer{}, replication.Owner{Client: 2})
	for range 6 {
		for range 25 {
			ed.edit()
		}
		r.server.log.Tell = []telling{{Hit: Hit{ed.any(), "ow"}}}
		r.step(3)
	}
	for _, l := range w.inbox[3:] {
		script = append(binary.AppendUvarint(script, uint64(len(l.Data))), l.Data...)
	}
	return script
}

func messages(script []byte) (all [][]byte) {
	for len(script) > 0 {
		n, head := binary.Uvarint(script)
		if head <= 0 {
			break
		}
		end := head + int(min(n, uint64(len(script)-head), network.MaxMessage))
		all, script = append(all, script[head:end]), script[end:]
	}
	return all
}

// A victim is a client whose server is the test.
type victim struct {
	*side
	room *room
}

func newVictim(t testing.TB, g game) victim {
	return victim{start(t, g, "--client"), &room{t: t}}
}

// hear connects anew, and returns the problem that some messages cause.
func (v victim) hear(t testing.TB, all ...[]byte) string {
	v.room.wires = map[network.Member]*wire{}
	v.room.connect()
	line, link := v.room.connect(), archetypes.Resource[network.Link](v.w)
	replication.Plug(v.w, line)
	link.Problem = ""
	for _, m := range append([][]byte{replication.Hello(v.w)}, all...) {
		line.deliver(network.Data, 1, m)
		check(t, v.Step(1))
	}
	check(t, v.Step(20))
	return link.Problem
}

func (v victim) survive(t testing.TB, script []byte) {
	v.hear(t, messages(script)...)
	_, err := v.Hash()
	check(t, err)
	if v.hear(t); v.w.Len() != 0 {
		t.Fatalf("%d entities outlive the connection", v.w.Len())
	}
}

func FuzzClient(f *testing.F) {
	f.Add(frames(f, 1))
	f.Add(frames(f, 2))
	v := newVictim(f, game{})
	f.Fuzz(func(t *testing.T, script []byte) { v.survive(t, script) })
}

func TestAClientSurvivesDamagedFrames(t *testing.T) {
	v, script, random, rounds := newVictim(t, game{}), frames(t, 1), rand.New(rand.NewPCG(1, 1)), 400
	if problem := v.hear(t, messages(script)...); problem != "" || v.w.Len() < 5 {
		t.Fatalf("sound frames give %d entities, and the problem %q", v.w.Len(), problem)
	}
	if full() {
		rounds = 10_000
	}
	for range rounds {
		damaged := slices.Clone(script)
		for range 1 + random.IntN(3) {
			damaged[random.IntN(len(damaged))] = byte(random.IntN(1 << random.IntN(9)))
		}
		v.survive(t, damaged)
	}
}

func FuzzServer(f *testing.F) {
	for _, m := range [][]byte{walkCall(1<<32, 1, 2, "hello"), {4, 0}, {5}, {0, 1, 'x', 1, 0}} {
		f.Add(append([]byte{byte(len(m))}, m...), m[0] != 0)
	}
	type richArgs struct {
		Bag   Bag
		Count *int `weft:"min=1,max=3"`
	}
	r := newRoom(f, game{more: func(r *core.Registrar) {
		r.Command("x", "", func(args richArgs) {
			if n := args.Count; n != nil && (*n < 1 || *n > 3) {
				f.Errorf("a count of %d got through", *n)
			}
		}, core.ForClients())
	}})
	f.Add([]byte("\x22\x03\x20\x01\x00\x00\x07#ff0000\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x02"), true)
	populate(r.server, 3)
	f.Fuzz(func(t *testing.T, script []byte, greets bool) {
		r.t, r.server.log.Walks = t, nil
		w := r.connect()
		if greets {
			w.Send(1, replication.Hello(r.server.w))
		}
		r.step(4)
		for _, m := range messages(script) {
			w.Send(1, m)
		}
		r.step(2)
		r.server.line.Kick(w.self, "done")
		r.step(2)
		for _, walk := range r.server.log.Walks {
			if a := walk.Args; !(a.Step >= -5 && a.Step <= 5) || a.Mood > 2 || a.Who != 0 && !r.server.w.Alive(a.Who) || !greets {
				t.Errorf("%+v got through", a)
			}
		}
		same(t, "the clients that are left", len(r.server.session().Clients), 0)
		*r.server.log, w.inbox = Log{}, nil
	})
}

// frame returns the messages of a fresh frame in which an entity arrives with one record.
func frame(tick int, record ...byte) (all [][]byte) {
	slot, flags := binary.AppendUvarint(nil, uint64(tick)), byte(1<<2|1<<4)
	if tick == 1 {
		flags |= 1 << 6
	}
	b := append(append([]byte{flags}, slot...), 1)
	for _, section := range [][]byte{slices.Concat(slot, []byte{1}, slot), slices.Concat(slot, record)} {
		b = append(binary.AppendUvarint(b, uint64(len(section))), section...)
	}
	for part := range slices.Chunk(b, network.MaxMessage-1) {
		all = append(all, append([]byte{1}, part...))
	}
	all[len(all)-1][0] = 2
	return all
}

func TestAServerCannotExhaustAClientOrBreakItsBounds(t *testing.T) {
	type (
		brick struct{ weight [4000]byte } //nolint:unused // It is there for its size.
		AWall struct {
			Bricks []brick `weft:"replicated"`
			Height int     `weft:"replicated,min=1,max=3"`
			Mood   mood    `weft:"replicated"`
		}
	)
	const wall = 10 << 2
	v := newVictim(t, game{more: func(r *core.Registrar) { core.Component[AWall](r) }})
	same(t, "the problem", v.hear(t, frame(1, wall, 6, 100, 9)...), "")
	same(t, "what is out of bounds", get[AWall](v.side, v.copyOf(1<<32|1)), AWall{Height: 3})

	var many [][]byte
	for tick := range 300 {
		many = append(many, frame(1+tick, append([]byte{wall, 1, 0xfa, 1}, make([]byte, 250)...)...)...)
	}
	for want, all := range map[string][][]byte{
		"bricks: the message is damaged": frame(1, wall, 1, 0xff, 0xff, 0xff, 0xff, 0x7f),
		"bricks: it holds more than 1":   frame(1, append([]byte{wall, 1, 0x80, 0x80, 2}, make([]byte, 1<<15)...)...),
		"hold more than 256 MiB":         many,
		"cannot use: the message is":     slices.Repeat([][]byte{bytes.Repeat([]byte{1}, network.MaxMessage)}, 300),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		problem := v.hear(t, all...)
		if runtime.ReadMemStats(&after); !strings.Contains(problem, want) || after.TotalAlloc-before.TotalAlloc > 340<<20 || v.w.Len() != 0 {
			t.Errorf("the problem is %q after %d MiB, want %q", problem, (after.TotalAlloc-before.TotalAlloc)>>20, want)
		}
	}
	// An entity that is its own parent gets none.
	same(t, "the problem", v.hear(t, frame(1, 6<<2, 1, 1, 1)...), "")
	same(t, "the parent", get[transform.Parent](v.side, v.copyOf(1<<32|1)).Entity, 0)
}
