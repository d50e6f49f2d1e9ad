package replication_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/networktest"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// until steps real games, a few times faster than the clock.
func until(t *testing.T, what string, done func() bool, sides ...*side) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(4 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
		for _, s := range sides {
			check(t, s.Step(1))
		}
	}
}

func (s *side) link() *network.Link { return archetypes.Resource[network.Link](s.w) }

// lively plays by itself, so that a recording holds all of it.
func lively(r *core.Registrar) {
	r.System(phases.ScriptExec, func(joined *archetypes.Receiver[replication.Joined], c *archetypes.Commands, random *core.Rand, log *Log) {
		for _, j := range joined.Read() {
			c.Spawn(replication.Replicated{}, replication.Owner{Client: j.Client}, transform.Position{Y: random.Float32()}, core.Name("player"))
			log.Tell = append(log.Tell, telling{Hit: Hit{Text: "welcome"}})
		}
	}, replication.OnServer())
	r.System(phases.ScriptExec, func(s replication.Session, names *core.Names, log *Log, sent *phases.Local[int]) {
		if e, ok := names.Find("player"); ok && s.Role == replication.Client && sent.Value < 150 {
			log.Ask, sent.Value = append(log.Ask, walkArgs{Who: e, Step: 1, Mood: mood(sent.Value % 3)}), sent.Value+1
		}
	})
}

func TestPlayThroughACutAndReplayBothSides(t *testing.T) {
	t.Parallel()
	relay, dir, g := networktest.Relay(t), t.TempDir(), game{options: replication.Package{Role: replication.Host}, more: lively}
	proxy := networktest.NewProxy(t, relay, 30*time.Millisecond, 15*time.Millisecond)
	server := start(t, g, "--server", "--relay", relay, "--room", "TESTROOM", "--record", filepath.Join(dir, "server"))
	until(t, "the room is made", func() bool { return server.link().State == network.Online }, server)
	client := start(t, g, "--relay", proxy.URL, "--room", "TESTROOM", "--record", filepath.Join(dir, "client"))
	until(t, "calls come", func() bool { return len(server.log.Walks) > 30 }, server, client)
	proxy.Cut()
	x := func() float32 {
		return get[transform.Position](client, client.copyOf(server.log.Walks[0].Args.Who)).X
	}
	until(t, "every call is seen", func() bool { return x() == 150 && client.link().Reconnections == 1 }, server, client)
	compare(t, server, client, geom.Vec2{})
	for i, w := range server.log.Walks {
		same(t, "the order of calls", w.Args.Mood, mood(i%3))
	}
	same(t, "the events", client.log.Hits, []Hit{{Text: "welcome"}})
	same(t, "who left", len(server.log.Left), 0)
	check(t, client.Close())
	until(t, "the player is gone", func() bool { return server.w.Len() == 0 }, server)
	check(t, server.Close())

	for name, played := range map[string]*side{"server": server, "client": client} {
		again := start(t, g, "--replay", filepath.Join(dir, name))
		check(t, again.Step(played.Ticks()))
		same(t, "the replay of the "+name, hash(again), hash(played))
		same(t, "its log", again.log.Walks, played.log.Walks)
	}
}

func hash(s *side) uint64 {
	h, err := s.Hash()
	check(s.t, err)
	return h
}

func TestAServerWithARelayOfItsOwn(t *testing.T) {
	t.Parallel()
	server := start(t, game{}, "--listen", "0", "--password", "open sesame")
	ed := &editor{Rand: rand.New(rand.NewPCG(5, 5)), server: server}
	server.w.Spawn(replication.Viewer{Radius: sight}, replication.Owner{Client: 2})
	populate(server, 1200, core.Name(strings.Repeat("x", 600)))
	for range 300 {
		ed.edit()
	}
	url := server.traffic().Relay
	if !strings.HasPrefix(url, "ws://127.0.0.1:") {
		t.Fatalf("it listens on %s", url)
	}
	until(t, "the room is made", func() bool { return server.link().State == network.Online }, server)
	client := start(t, game{}, "--client", "--relay", url, "--room", server.link().Room, "--password", "open sesame")
	until(t, "the client is ready", func() bool { return client.session().Ready }, server, client)
	compare(t, server, client, geom.Vec2{})
	check(t, server.Close())
	var ended error
	until(t, "the client ends", func() bool { ended = client.Step(1); return ended != nil })
	if !strings.Contains(ended.Error(), "server") {
		t.Errorf("the client ends with %v", ended)
	}
}

func TestTheClientsOfASaveAreOtherPeople(t *testing.T) {
	g := game{more: lively}
	save := func(s *side) []byte {
		var snapshot archetypes.Snapshot
		check(t, s.w.Snapshot(&snapshot))
		data, err := snapshot.MarshalBinary()
		check(t, err)
		return data
	}
	load := func(s *side, data []byte) {
		snapshot, err := s.w.ReadSnapshot(data)
		check(t, err)
		check(t, s.w.Restore(snapshot))
	}
	old := newRoom(t, g)
	old.join()
	old.join()
	old.step(30)
	r := newRoom(t, g)
	c := r.join()
	r.step(200)
	load(r.server, save(old.server))
	r.step(30)
	same(t, "who left", r.server.log.Left, []network.Member{2, 3})
	same(t, "who joined", r.server.log.Joined, []network.Member{2, 3, 2})
	same(t, "the players", r.server.w.Len(), 1)
	compare(t, r.server, c, geom.Vec2{})

	load(c, save(old.clients[1]))
	r.step(260)
	same(t, "who the client is", c.session().Self, 2)
	compare(t, r.server, c, geom.Vec2{})
	r.noErrors()
}
