package archetypes_test

import (
	"flag"
	"fmt"
	"log"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// TestMain fixes rapid's defaults; the command line still overrides them.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.steps": "80", "rapid.checks": strconv.Itoa(scaled(60)),
	} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func full() bool { return os.Getenv("WEFT_FULL") == "1" }

// scaled is the number of rounds for a long check.
func scaled(rounds int) int {
	if raceDetector {
		rounds /= 2
	}
	if full() {
		return 20 * rounds
	}
	return rounds
}

type (
	entity = archetypes.Entity

	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	health   int32
	frozen   struct{}
	label    string
	items    struct{ List []int }
	scores   struct{ By map[string]int }
	boxed    struct{ Value *[4]int }
	parent   struct{ Of entity }
	aim      struct {
		Note string
		At   entity
	}
	// glow is presentation data in the worlds that come from newWorld.
	glow struct{ Level float32 }
	hit  struct{ Damage int }

	mover struct {
		Position position
		Velocity velocity
	}
	movers struct {
		Entity   []entity
		Position []position
		Velocity []velocity `weft:"read"`
	}
	positions struct {
		Entity   []entity
		Position []position
	}
	seenPositions struct {
		Entity   []entity
		Position []position `weft:"read"`
	}
	positionRow struct {
		Entity   entity
		Position *position
	}
	everything struct{ Entity []entity }
)

const chunk = archetypes.ChunkRows

func newWorld() *archetypes.World {
	w := archetypes.NewWorld()
	archetypes.Define(w, archetypes.Definition[glow]{Presentation: true, Default: glow{1}})
	archetypes.Relate[parent](w, archetypes.Owned)
	archetypes.Relate[aim](w, archetypes.Weak)
	return w
}

// spawnPositions spawns n entities whose X counts from zero.
func spawnPositions(w *archetypes.World, n int) []entity {
	var all []entity
	for c := range archetypes.SpawnBatch[positions](w, n) {
		for i, e := range c.Entity {
			c.Position[i].X = float32(len(all))
			all = append(all, e)
		}
	}
	return all
}

// run does for one system what a schedule would.
func run(s *archetypes.Scope, system func()) {
	s.Control().Enter(nil)
	func() {
		defer s.Control().Leave(true)
		system()
	}()
	s.Control().Apply()
}

// selected lists the entities that a query yields, in order.
func selected[V any](q *archetypes.Query[V]) (all []entity) {
	for c := range q.Chunks() {
		all = append(all, reflect.ValueOf(c).FieldByName("Entity").Interface().([]entity)...)
	}
	return all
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
		t.Fatalf("%s: got %.300s, want %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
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

func panicOf(f func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%v", value)
		}
	}()
	f()
	return nil
}

func wantPanic(t reporter, f func(), parts ...string) {
	t.Helper()
	wantError(t, panicOf(f), parts...)
}

// wantReported checks that the error sink holds one error, and empties it.
func wantReported(t reporter, w *archetypes.World, parts ...string) {
	t.Helper()
	errs := w.Control().TakeErrors()
	if len(errs) != 1 {
		t.Fatalf("the error sink holds %v, want one error with %q", errs, parts)
	}
	wantError(t, errs[0], parts...)
}

// wantAtRest checks that no lock and no reserved handle is left.
func wantAtRest(t reporter, w *archetypes.World) {
	t.Helper()
	must(t, w.Snapshot(new(archetypes.Snapshot)))
}

func wantNoAllocations(t *testing.T, f func()) {
	t.Helper()
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	for range 4 {
		f()
	}
	// One run of many, since AllocsPerRun rounds its mean down.
	if n := testing.AllocsPerRun(1, func() {
		for range 20 {
			f()
		}
	}); n != 0 {
		t.Errorf("%v allocations in 20 rounds, want none", n)
	}
}

// digest takes a world or a snapshot.
func digest(t reporter, w interface {
	Digest(func(string, []byte)) error
},
) string {
	t.Helper()
	var b strings.Builder
	must(t, w.Digest(func(part string, data []byte) {
		b.WriteString(part)
		b.Write(data)
	}))
	return b.String()
}

func sameDigest(t reporter, what string, a, b *archetypes.World) {
	t.Helper()
	if digest(t, a) != digest(t, b) {
		t.Fatalf("%s: the digests differ", what)
	}
}

func snapshot(t reporter, w *archetypes.World) *archetypes.Snapshot {
	t.Helper()
	s := new(archetypes.Snapshot)
	must(t, w.Snapshot(s))
	return s
}

func marshal(t reporter, w *archetypes.World) []byte {
	t.Helper()
	data, err := snapshot(t, w).MarshalBinary()
	must(t, err)
	return data
}

// transfer gives one world the simulation of another, by way of bytes.
func transfer(t reporter, from, to *archetypes.World) {
	t.Helper()
	s, err := to.ReadSnapshot(marshal(t, from))
	must(t, err)
	must(t, to.Restore(s))
}

func get[T any](t reporter, w *archetypes.World, e entity) T {
	t.Helper()
	value, ok := archetypes.NewReader[T](w).Get(e)
	if !ok {
		t.Fatalf("entity %v has no %T", e, value)
	}
	return value
}

func has[T any](w *archetypes.World, e entity) bool { return archetypes.NewReader[T](w).Has(e) }
