package core_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

func TestJournalsReplayEachCallOfEachTick(t *testing.T) {
	type Heard struct{ Notes []string }
	fetched, replaying := 0, false
	listener := game(func(r *registrar) {
		heard, first, second := core.Resource(r, Heard{}), r.Journal(), r.Journal()
		listen := func(*archetypes.World) error {
			for _, j := range []*core.Journal{first, second, first} {
				heard.Notes = append(heard.Notes, string(j.Note(func() []byte {
					if fetched++; fetched%4 == 0 {
						return nil
					}
					return fmt.Append(nil, fetched)
				})))
			}
			replaying = first.Replaying()
			return nil
		}
		r.System(phases.Physics, listen)
		r.BetweenTicks(listen)
	})
	path := filepath.Join(t.TempDir(), "game.replay")
	live, err := play("--frames 2 --record "+path, listener)
	must(t, err)
	want := []string{"1", "2", "3", "", "5", "6", "7", "", "9", "10", "11", "", "13", "14", "15"}
	equal(t, resource[Heard](live).Notes, want)
	equal(t, replaying, false)
	for _, flags := range []string{"--replay " + path + " --record " + path, "--replay " + path} {
		app, err := play(flags, listener)
		must(t, err)
		equal(t, resource[Heard](app).Notes, want)
		equal(t, replaying, true)
	}
	equal(t, fetched, len(want))
}
