package rollback_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback"
)

// A table is a room on a made-up clock, for minutes of play in milliseconds. It orders messages as a relay does.
type table struct {
	*testing.T
	places []*place
	guests []*guest
	random core.Rand
}

// A place is a stand-in for a connection, with a delay each way.
type place struct {
	table       *table
	self        network.Member
	lag, jitter time.Duration
	up, down    queue
	gone        bool
}

type parcel struct {
	network.Message
	to network.Member
	at time.Time
}

// A queue reuses its parcels' memory.
type queue struct {
	parcels []parcel
	taken   parcel
}

func (q *queue) put(p *place, m network.Message, to network.Member) {
	at := time.Now().Add(p.lag + time.Duration(p.table.random.IntN(int(p.jitter)+1)))
	if n := len(q.parcels); n > 0 && at.Before(q.parcels[n-1].at) {
		at = q.parcels[n-1].at
	}
	q.parcels = slices.Grow(q.parcels, 1)[:len(q.parcels)+1]
	last := &q.parcels[len(q.parcels)-1]
	m.Data = append(slices.Grow(last.Data[:0], 512), m.Data...)
	*last = parcel{m, to, at}
}

func (q *queue) take() bool {
	if len(q.parcels) == 0 || time.Now().Before(q.parcels[0].at) {
		return false
	}
	next := q.parcels[0]
	n := copy(q.parcels, q.parcels[1:])
	q.parcels[n], q.taken = q.taken, next
	q.parcels = q.parcels[:n]
	return true
}

func (p *place) Send(to network.Member, data []byte) {
	if len(data) > network.MaxMessage {
		p.table.Fatalf("a message has %d bytes", len(data))
	}
	p.up.put(p, network.Message{From: p.self, Private: to != network.Everyone, Data: data}, to)
}

func (p *place) Receive() (network.Message, bool) {
	ok := p.down.take()
	return p.down.taken.Message, ok
}

func (*place) Wait(time.Duration)     {}
func (*place) Backlog() int           { return 0 }
func (p *place) Self() network.Member { return p.self }
func (*place) State() network.State   { return network.Online }
func (p *place) Ping() time.Duration  { return 2*p.lag + p.jitter }
func (*place) Err() error             { return nil }

func (p *place) leave() {
	if !p.gone {
		p.gone = true
		p.up.put(p, network.Message{Kind: network.Left, From: p.self}, network.Everyone)
	}
}

func atTable(t *testing.T, test func(*table)) {
	synctest.Test(t, func(t *testing.T) { test(&table{T: t, random: core.NewRand(1)}) })
}

func (t *table) place(lag time.Duration) *place {
	p := &place{table: t, self: network.Member(len(t.places) + 1), lag: lag, jitter: lag / 4}
	t.places = append(t.places, p)
	for _, other := range t.places {
		if !other.gone {
			p.down.put(p, network.Message{Kind: network.Joined, From: other.self}, 0)
		}
		if other != p && !other.gone {
			other.down.put(other, network.Message{Kind: network.Joined, From: p.self}, 0)
		}
	}
	return p
}

func (t *table) relay() {
	for _, from := range t.places {
		for from.up.take() {
			for _, to := range t.places {
				if m := &from.up.taken; !to.gone && (m.to == network.Everyone || m.to == to.self) {
					to.down.put(to, m.Message, 0)
				}
			}
		}
	}
}

// A guest is a machine at the table, which draws a frame every so often.
type guest struct {
	*machine
	*place
	room rollback.Room
	link *network.Link
	// clock is how fast its own runs.
	clock  float64
	period time.Duration
	last   time.Time
	frozen bool
}

func (t *table) join(p rollback.Package, g game, lag time.Duration, args ...string) *guest {
	t.Helper()
	n := &guest{place: t.place(lag), clock: 1, period: 16 * time.Millisecond, last: time.Now()}
	n.room = n.place
	n.machine = start(t.T, rollback.InRoom{Package: p, Room: &n.room}, g, args...)
	n.link = archetypes.Resource[network.Link](n.World())
	t.guests = append(t.guests, n)
	return n
}

func (t *table) play(d time.Duration) {
	t.Helper()
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(4 * time.Millisecond) {
		t.relay()
		for _, g := range t.guests {
			if elapsed := time.Since(g.last); elapsed >= g.period && !g.frozen && !g.gone {
				g.last = time.Now()
				must(t, g.Advance(time.Duration(float64(elapsed)*g.clock)))
				if g.Done() || g.link.Problem != "" {
					g.leave()
				}
			}
		}
	}
}

// finish plays until every machine has ended, and checks that they agree.
func (t *table) finish(guests ...*guest) {
	t.Helper()
	for i := 0; slices.ContainsFunc(guests, func(g *guest) bool { return !g.gone }); i++ {
		if t.play(time.Second); i > 300 {
			t.Fatalf("the game does not end: %+v", *guests[0].status)
		}
	}
	for _, g := range guests {
		if g.link.Problem != "" {
			t.Fatalf("member %d: %s", g.self, g.link.Problem)
		}
		if g.hash() != guests[0].hash() {
			t.Errorf("member %d ends with %+v, and member %d with %+v", g.self, *g.tally, guests[0].self, *guests[0].tally)
		}
	}
}

func (g *guest) wantProblem(parts ...string) {
	g.t.Helper()
	wantText(g.t, g.link.Problem, parts...)
}

func (g *guest) wantReport(parts ...string) {
	g.t.Helper()
	var all []string
	for _, err := range g.Errors() {
		all = append(all, err.Error())
	}
	wantText(g.t, strings.Join(all, "\n"), parts...)
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}
