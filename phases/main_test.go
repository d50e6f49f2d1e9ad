package phases_test

import (
	"flag"
	"fmt"
	"log"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

// TestMain fixes rapid's defaults; the command line still overrides them.
func TestMain(m *testing.M) {
	checks := 40
	if raceDetector {
		checks = 12
	}
	if os.Getenv("WEFT_FULL") == "1" {
		checks *= 20
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": strconv.Itoa(checks)} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

type (
	entity   = archetypes.Entity
	commands = archetypes.Commands

	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	score    struct{ Points int }
	hit      struct{ Damage int }
	// glow is presentation data.
	glow struct{ Level float32 }

	positions     struct{ Position []position }
	seenPositions struct {
		Position []position `weft:"read"`
	}
	// workers is a view for parallel loops that change structure.
	workers struct {
		Entity   []entity
		Position []position
		Span     archetypes.Span
		Commands *commands
	}
	still struct{ Velocity velocity }
)

const chunk = archetypes.ChunkRows

var modes = map[string]phases.Mode{"Serial": phases.Serial, "Parallel": phases.Parallel}

// newSchedule returns an empty schedule whose workers, if it comes to need them, are three.
func newSchedule(t *testing.T, mode phases.Mode) (*archetypes.World, *phases.Schedule) {
	before := runtime.GOMAXPROCS(4)
	w := archetypes.NewWorld()
	archetypes.Define(w, archetypes.Definition[glow]{Presentation: true})
	archetypes.SetResource(w, score{})
	s := phases.NewSchedule(w)
	s.Mode = mode
	t.Cleanup(func() {
		s.Close()
		runtime.GOMAXPROCS(before)
	})
	return w, s
}

func inEachMode(t *testing.T, test func(*testing.T, *archetypes.World, *phases.Schedule)) {
	for name, mode := range modes {
		t.Run(name, func(t *testing.T) {
			w, s := newSchedule(t, mode)
			test(t, w, s)
		})
	}
}

func spawnPositions(w *archetypes.World, n int) {
	for range archetypes.SpawnBatch[positions](w, n) {
		break
	}
}

// A reporter is a *testing.T or a *rapid.T.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

func equal[T any](t reporter, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %.900s, want %.900s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func wantError(t reporter, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Fatalf("error %q lacks %q", err, part)
		}
	}
}
