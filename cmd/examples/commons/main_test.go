//go:build !weftserver

package main

import (
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
)

func start(t *testing.T, game core.Package, args ...string) *core.App {
	t.Helper()
	app, err := core.New(args, game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app
}

func until(t *testing.T, what string, done func() bool, apps ...*core.App) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
		for _, app := range apps {
			if err := app.Step(1); err != nil || len(app.Errors()) > 0 || time.Now().After(deadline) {
				t.Fatalf("while waiting until %s: %v %v", what, err, app.Errors())
			}
		}
	}
}

func harvest(app *core.App) *Harvest { return archetypes.Resource[Harvest](app.World()) }

func TestABotPicksBerriesAlone(t *testing.T) {
	app := start(t, commons{}, "--bot")
	if err := app.Step(400); err != nil || harvest(app).Most < 2 || harvest(app).Best != "Walker 1" {
		t.Errorf("the harvest is %+v, and the error %v", harvest(app), err)
	}
}

func TestAClientThatDrawsPlaysOnAServerThatDoesNot(t *testing.T) {
	server := start(t, commons{}, "--listen", "0", "--room", "MEADOW")
	until(t, "the room is made", func() bool { return archetypes.Resource[network.Link](server.World()).State == network.Online }, server)
	client := start(t, looks{}, "--bot", "--room", "MEADOW", "--relay", archetypes.Resource[replication.Traffic](server.World()).Relay)
	until(t, "the client has picked two", func() bool { return harvest(client).Most >= 2 }, server, client)
	// The lantern lights a twentieth of the meadow.
	if seen, all := archetypes.Resource[replication.Traffic](client.World()).Entities, server.World().Len(); seen < all/30 || seen > all/12 {
		t.Errorf("the client has %d of %d entities", seen, all)
	}
}
