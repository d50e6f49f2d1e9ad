package core_test

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// gameVariable makes the test binary run as a game: see flags_test.go.
const gameVariable = "WEFT_TEST_GAME"

func TestMain(m *testing.M) {
	if kind := os.Getenv(gameVariable); kind != "" {
		core.Main(program(kind)...)
		return
	}
	m.Run()
}

type (
	entity    = archetypes.Entity
	commands  = archetypes.Commands
	registrar = core.Registrar
)

// tick is a little over a sixtieth of a second, so that it is always enough for one.
const tick = time.Second/60 + 1

func scaled(n int) int {
	if os.Getenv("WEFT_FULL") == "1" {
		return 20 * n
	}
	return n
}

// pack is a package made on the spot.
type pack struct {
	name, version string
	needs         []core.Package
	register      func(r *registrar)
}

func (p pack) Info() core.Info { return core.Info{Name: p.name, Version: p.version, Needs: p.needs} }

func (p pack) Register(r *registrar) {
	if p.register != nil {
		p.register(r)
	}
}

func game(register func(r *registrar), needs ...core.Package) pack {
	return pack{name: "game", needs: needs, register: register}
}

func start(t *testing.T, flags string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(strings.Fields(flags), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

// play is core.Main without the process.
func play(flags string, packages ...core.Package) (*core.App, error) {
	app, err := core.New(strings.Fields(flags), packages...)
	if err != nil {
		return nil, err
	}
	err = app.Run()
	if closeErr := app.Close(); err == nil {
		err = closeErr
	}
	return app, err
}

func refused(t *testing.T, packages []core.Package, parts ...string) {
	t.Helper()
	_, err := core.New(nil, packages...)
	wantError(t, err, parts...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	wantText(t, err.Error(), parts...)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func hash(t *testing.T, app *core.App) uint64 {
	t.Helper()
	h, err := app.Hash()
	must(t, err)
	return h
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func resource[T any](app *core.App) *T { return archetypes.Resource[T](app.World()) }

// screen is a presenter that draws nothing and, if it has a pace, a driver too.
type screen struct {
	// pace is the length of a frame, and closeAfter the number of frames after which the player leaves, if not zero.
	pace       time.Duration
	closeAfter int
	draw       func() error

	draws, drives int
	measuring     bool
}

func (*screen) Info() core.Info { return core.Info{Name: "screen"} }

func (s *screen) Register(r *registrar) {
	r.SetPresenter(s)
	if s.pace != 0 {
		r.SetDriver(s)
	}
}

func (s *screen) Drive(frame func(time.Duration) bool) error {
	s.drives++
	for n := 1; ; n++ {
		if !frame(s.pace) || n == s.closeAfter {
			return nil
		}
	}
}

func (s *screen) Active() bool { return s.pace != 0 || s.measuring }

func (s *screen) Draw() (time.Duration, error) {
	if s.draws++; s.draw != nil {
		return 0, s.draw()
	}
	return 0, nil
}

func (s *screen) Capture() (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 1, 1))
	picture.SetRGBA(0, 0, color.RGBA{R: 255, G: 128, A: 255})
	return picture, nil
}

func (s *screen) Measure() error {
	s.measuring = true
	return nil
}

// Measurements claims that frame n took n milliseconds.
func (s *screen) Measurements() (string, []time.Duration, error) {
	times := make([]time.Duration, s.draws)
	for i := range times {
		times[i] = time.Duration(i+1) * time.Millisecond
	}
	return "paper", times, nil
}

// hive is a game that uses most of what must be deterministic: input, a flag, random numbers, events, spawns in
// several systems, and despawns.
type hive struct {
	version string
	// more changes the game.
	more func(r *registrar)
}

type (
	Life  struct{ Ticks int32 }
	Honey struct{ Jars int }
	died  struct{}
	bee   struct {
		Velocity motion.Velocity
		Life     Life
	}
	living struct {
		Entity entity
		Life   *Life
	}
)

func (h hive) Info() core.Info {
	return core.Info{Name: "hive", Version: h.version, Needs: []core.Package{motion.Package{}, input.Package{}}}
}

func (h hive) Register(r *registrar) {
	core.Component[Life](r)
	core.Resource(r, Honey{})
	bees := r.Flags().Int("bees", 20, "start with `N` bees")
	r.System(phases.Startup, func(c *commands, random *core.Rand) {
		for range *bees {
			hatch(c, random)
		}
	})
	r.System(phases.ScriptExec, hatch)
	r.System(phases.ScriptExec, hatch, phases.If(func(in input.State) bool { return in.Pressed(input.KeySpace) }))
	r.System(phases.ScriptExec, age)
	r.System(phases.PostPhysics, harvest)
	if h.more != nil {
		h.more(r)
	}
}

func hatch(c *commands, random *core.Rand) {
	archetypes.Spawn(c, bee{motion.Velocity{X: random.Range(-9, 9), Y: random.Range(-9, 9)}, Life{int32(5 + random.IntN(20))}})
}

func age(c *commands, rows *archetypes.Rows[living], deaths *archetypes.Sender[died]) {
	for row := range rows.All() {
		if row.Life.Ticks--; row.Life.Ticks == 0 {
			c.Despawn(row.Entity)
			deaths.Send(died{})
		}
	}
}

func harvest(honey *Honey, deaths *archetypes.Receiver[died]) { honey.Jars += len(deaths.Read()) }

// glitter only draws, in every way that a package can.
type glitter struct{}

type (
	Glow    struct{ Heat float32 }
	Sparks  struct{ Made int }
	Palette struct{ Shade int }
	glowing struct {
		Glow     []Glow
		Position []transform.Position `weft:"read"`
	}
)

func (glitter) Info() core.Info {
	return core.Info{Name: "glitter", Needs: []core.Package{transform.Package{}}}
}

func (glitter) Register(r *registrar) {
	core.Component[Glow](r, core.Presentation())
	core.Require[transform.Position, Glow](r)
	core.Resource(r, Sparks{}, core.Presentation())
	core.Resource(r, Palette{Shade: 3})
	r.System(phases.Startup, func(c *commands, random *core.Rand, _ *phases.Local[int]) {
		c.Spawn(archetypes.Presentation{}, core.Name("spark"), transform.Position{X: random.Float32()})
	}, phases.First())
	r.System(phases.PreRender, func(c *commands, random *core.Rand, sparks *Sparks, last *phases.Local[entity],
		q *archetypes.Query[glowing], deaths *archetypes.Receiver[died], _ *core.Names,
	) {
		for chunk := range q.Chunks() {
			chunk.Glow[0].Heat += random.Float32()
		}
		if sparks.Made += len(deaths.Read()); random.Chance(0.5) {
			c.Despawn(last.Value)
		}
		last.Value = c.Spawn(transform.Position{}, motion.Velocity{X: 1}, Life{Ticks: 1})
	})
	core.OnAdd[transform.Position](r, func(_ entity, _ transform.Position, sparks *Sparks) { sparks.Made++ }, core.Presentation())
}
