package core_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Volume struct{ Level int }

type speaker struct{ Level int }

func (speaker) Info() core.Info         { return core.Info{Name: "speaker"} }
func (s speaker) Register(r *registrar) { core.Resource(r, Volume(s)) }

func TestNeeds(t *testing.T) {
	needy := game(nil, speaker{})
	for name, c := range map[string]struct {
		listed []core.Package
		level  int
	}{
		"added with its defaults": {[]core.Package{needy}, 0},
		"listed before":           {[]core.Package{speaker{7}, needy}, 7},
		"listed after":            {[]core.Package{needy, speaker{7}}, 7},
		"listed as a pointer":     {[]core.Package{needy, &speaker{7}}, 7},
	} {
		t.Run(name, func(t *testing.T) { equal(t, resource[Volume](start(t, "", c.listed...)).Level, c.level) })
	}
}

func TestPackagesRegisterAfterTheirNeedsAndCloseBefore(t *testing.T) {
	var log []string
	noted := func(name string, needs ...core.Package) core.Package {
		return pack{name: name, needs: needs, register: func(r *registrar) {
			log = append(log, name)
			r.OnClose(func() { log = append(log, "-"+name) })
		}}
	}
	base := noted("base")
	app := start(t, "", noted("z"), noted("top", noted("left", base), noted("right", base)), noted("a"), base)
	must(t, app.Close())
	must(t, app.Close())
	equal(t, strings.Join(log, " "), "z base left right top a -a -top -right -left -base -z")
}

func TestAFailedStartStillCloses(t *testing.T) {
	closed := false
	refused(t, []core.Package{game(func(r *registrar) {
		r.OnClose(func() { closed = true })
		r.System(phases.Startup, func() error { return errors.New("no level") }, phases.Named("load"))
	})}, "system game.load: no level")
	equal(t, closed, true)
}

func TestWrongListsOfPackages(t *testing.T) {
	for want, listed := range map[string][]core.Package{
		"a package is nil":                     {nil},
		"a package is nil, needed by game":     {game(nil, (*speaker)(nil))},
		"package speaker is listed twice":      {speaker{1}, speaker{2}},
		"two packages are called core":         {pack{name: "core"}},
		"core_test.speaker, needed by game":    {pack{name: "speaker"}, game(nil, speaker{})},
		"cycle: game needs game":               {game(nil, game(nil))},
		"cycle: a needs b needs c needs a":     {game(nil, pack{name: "a", needs: []core.Package{pack{name: "b", needs: []core.Package{pack{name: "c", needs: []core.Package{pack{name: "a"}}}}}}})},
		`is called ""; a name is a letter`:     {pack{}},
		`is called "2d"; a name is a letter`:   {pack{name: "2d"}},
		`is called "a.b"; a name is a letter`:  {pack{name: "a.b"}},
		`is called "café"; a name is a letter`: {pack{name: "café"}},
	} {
		t.Run(want, func(t *testing.T) { refused(t, listed, want) })
	}
}

type (
	Boxed[T any] struct{ Value T }
	Hook         struct{ OnHit func() }
	lifeView     struct{ Life []Life }
	// touchy is a system parameter that panics when it is bound.
	touchy struct{}
)

func (*touchy) Bind(*archetypes.Scope) { panic("do not touch") }

func TestWrongRegistrations(t *testing.T) {
	nothing := func(struct{}) {}
	for want, register := range map[string]func(r *registrar){
		"Life is registered already, as the component game.Life": func(r *registrar) {
			core.Component[Life](r)
			core.Resource(r, Life{})
		},
		"two types are called game.life": func(r *registrar) {
			core.Component[Life](r)
			core.Component[Honey](r, core.Named("life"))
		},
		"two commands are called game.go": func(r *registrar) {
			r.Command("go", "", nothing)
			r.Command("go", "", nothing)
		},
		"flag redefined: x": func(r *registrar) {
			r.Flags().Int("x", 0, "")
			r.Flags().Int("x", 0, "")
		},
		"another package drives the loop already": func(r *registrar) {
			r.SetDriver(&screen{})
			r.SetDriver(&screen{})
		},
		"another package draws already": func(r *registrar) {
			r.SetPresenter(&screen{})
			r.SetPresenter(&screen{})
		},
		"package game: the flag --seed is taken":              func(r *registrar) { r.Flags().Int("seed", 0, "") },
		"package game: the flag --help is taken":              func(r *registrar) { r.Flags().Bool("help", false, "") },
		"has no plain name; give it one with":                 func(r *registrar) { core.Component[Boxed[int]](r) },
		"io.Writer is an interface":                           func(r *registrar) { core.Resource[io.Writer](r, nil) },
		"the default of core_test.Life is a int":              func(r *registrar) { core.Component[Life](r, core.Default(3)) },
		"and SceneKey are for components":                     func(r *registrar) { core.Resource(r, Life{}, core.Default(Life{3})) },
		`both have the scene key "name"`:                      func(r *registrar) { core.Component[Life](r, core.SceneKey("name")) },
		`cannot have the scene key "id"`:                      func(r *registrar) { core.Component[Life](r, core.SceneKey("id")) },
		"a struct with exactly one Entity field":              func(r *registrar) { core.Component[Life](r, core.Relation(archetypes.Weak)) },
		"component game.Hook: field OnHit":                    func(r *registrar) { core.Component[Hook](r) },
		"registered as a component before Require":            func(r *registrar) { core.Require[Life, Honey](r) },
		"no resource core_test.Volume; add core_test.Package": func(r *registrar) { core.Needed[Volume](r) },
		"the tick rate 0 is not from 1 to 10000":              func(r *registrar) { r.TickRate(0) },
		"the tick rate 10001 is not":                          func(r *registrar) { r.TickRate(core.MaxTickRate + 1) },
		"package game: panic: oops":                           func(*registrar) { panic("oops") },
		"input game.Life has no source":                       func(r *registrar) { core.Input[Life](r, nil) },
		"core.Color has a serializer already":                 func(r *registrar) { core.Serializer(r, "", core.Color.String, core.ParseColor) },
		`a command is called "a b"`:                           func(r *registrar) { r.Command("a b", "", nothing) },
		"game.go must be a function whose first":              func(r *registrar) { r.Command("go", "", func(int) {}) },
		"game.no must be a function whose first":              func(r *registrar) { r.Command("no", "", nil) },
		"command game.go: field OnHit":                        func(r *registrar) { r.Command("go", "", func(Hook) {}) },
		"command game.go: it writes, so it is":                func(r *registrar) { r.Command("go", "", func(struct{}, *core.Pace) int { return 0 }) },
		"command game.go: simulation cannot use":              func(r *registrar) { r.Command("go", "", func(struct{}, core.Frame) {}) },
		"command game.go: panic: do not touch":                func(r *registrar) { r.Command("go", "", func(struct{}, *touchy) {}) },
		"observer game.func: panic: do not touch":             func(r *registrar) { core.OnAdd[Life](r, func(entity, Life, *touchy) {}) },
		"observer game.func: parameter 2 must be a":           func(r *registrar) { core.OnAdd[Life](r, func(entity) {}) },
		"observer game.func: simulation cannot use":           func(r *registrar) { core.OnAdd[core.Frame](r, func(entity, core.Frame) {}) },
		"system game.func: presentation cannot write ":        func(r *registrar) { r.BeforeBlend(func(*core.Time) {}) },
	} {
		t.Run(want, func(t *testing.T) { refused(t, []core.Package{game(register)}, want) })
	}
}

func TestWrongSystemsAreNamed(t *testing.T) {
	for _, c := range []struct {
		phase phases.Phase
		fn    any
		want  string
	}{
		{phases.Physics, 3, "int is not a function"},
		{phases.Physics, nil, "is not a function"},
		{phases.Physics, func() int { return 0 }, "can return only an error"},
		{phases.Physics, func(float32) {}, "float32 is not a resource"},
		{phases.Physics, func(input.State) {}, "no resource input.State; add input.Package to Needs"},
		{phases.Physics, func(Life) {}, "take it through a Query"},
		{phases.Physics, func(core.Rand) {}, "core.Rand must be a pointer"},
		{phases.Physics, func(core.Frame) {}, "simulation cannot use core.Frame"},
		{phases.Physics, func(*archetypes.Reader[Glow]) {}, "simulation cannot use game.Glow"},
		{phases.Physics, func(*touchy) {}, "do not touch"},
		{phases.PreRender, func(*core.Pace) {}, "presentation cannot write core.Pace"},
		{phases.PreRender, func(*archetypes.Query[lifeView]) {}, "presentation cannot write game.Life"},
		{phases.PreRender, func(*archetypes.World) {}, "presentation cannot take the whole world"},
		{phases.PreRender, func(*core.Caller) {}, "presentation cannot take the whole world"},
	} {
		t.Run(c.want, func(t *testing.T) {
			refused(t, []core.Package{game(func(r *registrar) {
				core.Component[Life](r)
				core.Component[Glow](r, core.Presentation())
				r.System(phases.Physics, func() {})
				r.System(c.phase, c.fn, phases.Named("wrong"))
			})}, "system game.wrong: ", c.want)
		})
	}
}

func TestEveryProblemIsListed(t *testing.T) {
	refused(t, []core.Package{
		pack{name: "first", register: func(r *registrar) {
			r.Fail(errors.New("no licence"))
			r.System(phases.Physics, func(*touchy) {})
			r.System(phases.Physics, 3, phases.Named("three"))
		}},
		game(func(r *registrar) {
			r.TickRate(-1)
			core.Component[Hook](r)
			r.Command("go", "", func(struct{}, Volume) {})
			r.System(phases.PreRender, func(*core.Time) {})
		}),
	}, "package first: no licence", "system first.func:", "system first.three:", "tick rate -1",
		"component game.Hook:", "command game.go:", "system game.func:")
}

func TestAppsShareNothing(t *testing.T) {
	want := start(t, "--seed 5", hive{})
	must(t, want.Step(100))
	wantHash := hash(t, want)
	for _, name := range []string{"one", "other"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := start(t, "--seed 5 --executor parallel", hive{}, glitter{})
			must(t, app.Step(100))
			equal(t, hash(t, app), wantHash)
			must(t, app.Dump(io.Discard))
			must(t, app.Registry().Describe(io.Discard))
		})
	}
}

type tuned struct{ Level int }

func (tuned) Info() core.Info              { return core.Info{Name: "tuned"} }
func (p tuned) Register(r *core.Registrar) { core.Resource(r, p) }

type needing struct {
	name  string
	needs tuned
}

func (p needing) Info() core.Info        { return core.Info{Name: p.name, Needs: []core.Package{p.needs}} }
func (needing) Register(*core.Registrar) {}

func TestOptionsInNeedsAreNeverDroppedSilently(t *testing.T) {
	plain, low, high := needing{"plain", tuned{}}, needing{"low", tuned{1}}, needing{"high", tuned{2}}
	for want, packages := range map[int][]core.Package{1: {plain, low, needing{"again", tuned{1}}}, 0: {low, high, tuned{}}} {
		app, err := core.New(nil, packages...)
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close()
		if got := archetypes.Resource[tuned](app.World()).Level; got != want {
			t.Errorf("%v gives the level %d, want %d", packages, got, want)
		}
	}
	refused(t, []core.Package{low, high}, "{Level:1} and as {Level:2}")
}

func TestARecordingLeavesOutPresentationFlags(t *testing.T) {
	var lives, volume int
	flagged := game(func(r *registrar) {
		r.Flags().IntVar(&lives, "lives", 1, "")
		r.PresentationFlags().IntVar(&volume, "volume", 1, "")
	})
	file := t.TempDir() + "/game.replay"
	for _, args := range [][]string{{"--record", file, "--lives", "5", "--volume", "9"}, {"--replay", file}} {
		app, err := core.New(args, flagged)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(app.Step(1), app.Close()); err != nil {
			t.Fatal(err)
		}
	}
	if lives != 5 || volume != 1 {
		t.Errorf("the replay has %d lives and the volume %d", lives, volume)
	}
}
