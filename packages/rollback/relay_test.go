package rollback_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/networktest"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
)

func TestThroughARealRelay(t *testing.T) {
	proxy := networktest.NewProxy(t, networktest.Relay(t), 5*ms, 5*ms)
	var cut sync.Once
	machines := make([]*machine, 4)
	for i := range machines {
		g, args := newGame(uint64(i)), []string{"--headless", "--frames", "600"}
		g.more = func(r *core.Registrar) {
			r.System(phases.PreRender, func(s rollback.Status, link *network.Link) {
				// The first joins as from a menu.
				if i == 0 && link.State == network.Offline {
					link.Join(network.Address{Relay: proxy.URL, Room: "den", Password: "owl"})
				} else if s.Confirmed > 200 {
					cut.Do(proxy.Cut)
				}
			})
		}
		if i > 0 {
			args = append(args, "--relay", proxy.URL, "--room", "DEN", "--password", "owl")
		}
		machines[i] = start(t, rollback.Package{Players: len(machines)}, g, args...)
	}
	var all sync.WaitGroup
	errs := make([]error, len(machines))
	for i, m := range machines {
		all.Go(func() { errs[i] = errors.Join(m.Run(), m.Close()) })
	}
	all.Wait()
	must(t, errors.Join(errs...))
	for _, m := range machines {
		// If the first made the room, the world has also had that machine's tick offline.
		link, ticks := archetypes.Resource[network.Link](m.World()), archetypes.Resource[core.Time](m.World()).Tick
		if m.hash() != machines[0].hash() || m.status.Confirmed != 600 || m.tally.Seated[3] != int32(ticks) || m.status.Rollbacks == 0 || link.Problem != "" {
			t.Errorf("%+v, %+v, %+v", *m.status, *m.tally, *link)
		}
	}
}

func TestAFailedJoinFromFlagsEndsTheGame(t *testing.T) {
	relay := networktest.Relay(t)
	first := start(t, rollback.Package{}, newGame(1), "--headless", "--relay", relay, "--room", "den", "--password", "owl")
	for first.status.Phase != rollback.Waiting {
		must(t, first.Step(1))
	}
	err := start(t, rollback.Package{}, newGame(2), "--headless", "--frames", "9", "--relay", relay, "--room", "den").Run()
	if err == nil {
		t.Fatal("it joined")
	}
	wantText(t, err.Error(), "rollback: ", "password")
}
