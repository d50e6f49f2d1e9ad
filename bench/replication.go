package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// replicating measures a server of 10,000 entities, and its clients, through its own relay on loopback.
func replicating(b *testing.B) {
	for _, c := range []replicated{{0, 1, false}, {100, 1, false}, {10_000, 1, false}, {0, 8, false}, {100, 8, false}, {10_000, 8, false}, {10_000, 8, true}} {
		name := fmt.Sprintf("moving=%d/clients=%d", c.moving, c.clients)
		if c.near {
			name += "/near"
		}
		b.Run(name, c.measure)
	}
}

// In a replicated world that is near, each client walks, and sees about a twentieth.
type replicated struct {
	moving, clients int
	near            bool
}

const replicatedEntities = 10_000

func replicatingApp(b *testing.B, args ...string) *core.App {
	app, err := core.New(append(args, "--room", "BENCHMARK"), replication.Package{}, motion.Package{})
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	return app
}

func (c replicated) populate(w *archetypes.World) {
	var mark replication.Replicated
	if c.near {
		mark.To = replication.Near
	}
	for i := range replicatedEntities {
		// The movers are spread over every chunk, so none can be skipped.
		var velocity motion.Velocity
		if c.moving > 0 && i%(replicatedEntities/c.moving) == 0 {
			velocity = motion.Velocity(geom.Vec2{X: 5}.Rotate(float32(i)))
		}
		w.Spawn(mark, transform.Position{X: float32(i%100) * 10, Y: float32(i/100) * 10}, transform.Rotation{}, velocity)
	}
	for i := 0; c.near && i < c.clients; i++ {
		w.Spawn(replication.Viewer{Radius: 115}, replication.Owner{Client: network.Member(2 + i)},
			transform.Position{X: 200 + 80*float32(i), Y: 300}, motion.Velocity{Y: 5})
	}
}

func (c replicated) measure(b *testing.B) {
	// A round is the three ticks from one frame to the next.
	const span = 3
	server := replicatingApp(b, "--listen", "0")
	traffic := archetypes.Resource[replication.Traffic](server.World())
	c.populate(server.World())
	apps := []*core.App{server}
	times := make([][]time.Duration, 1+c.clients)
	round := func() {
		for i, app := range apps {
			start := time.Now()
			must(b, app.Step(span))
			if times[i] = append(times[i], time.Since(start)); app == server {
				// The relay does its work meanwhile.
				time.Sleep(20 * time.Millisecond)
			}
		}
	}
	until := func(done func() bool) {
		for deadline := time.Now().Add(20 * time.Second); !done(); round() {
			if time.Now().After(deadline) {
				b.Fatal("the games did not meet")
			}
		}
	}
	until(func() bool { return archetypes.Resource[network.Link](server.World()).State == network.Online })
	for range c.clients {
		client := replicatingApp(b, "--client", "--relay", traffic.Relay)
		apps = append(apps, client)
		until(func() bool { return archetypes.Resource[replication.Session](client.World()).Ready })
	}
	clear(times)
	before := traffic.Sent
	for b.Loop() {
		round()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(Median(times[0]))/span, "server-ns/tick")
	b.ReportMetric(float64(Median(times[1]))/span, "client-ns/tick")
	b.ReportMetric(float64(traffic.Sent-before)/float64(len(times[0])*span*c.clients), "bytes/tick/client")
}
