package boundary

import (
	"errors"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type (
	Bag struct {
		Coins int `weft:"min=0,max=99"`
		Items []string
		Lid   *lid
		Owner archetypes.Entity
		Notes schema.Value
		Cache int `weft:"unsaved"`
	}
	lid struct {
		Open   bool
		Hinges int `weft:"readonly"`
	}
	Fuse struct{ Panic, Fail bool }
	// brittle panics as it is written.
	brittle struct{ Cracked bool }
	echoed  struct{ Entity archetypes.Entity }
	game    struct{}
)

func (game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{motion.Package{}}} }

func (game) Register(r *core.Registrar) {
	core.Component[Bag](r, core.Default(Bag{Coins: 5, Items: []string{"rope"}, Lid: &lid{Hinges: 2}, Cache: 7}))
	core.Resource(r, Fuse{})
	core.Serializer(r, "", func(b brittle) bool {
		if b.Cracked {
			panic("cracked\x00\xff")
		}
		return false
	}, func(b bool) (brittle, error) { return brittle{b}, nil })
	core.Component[brittle](r)
	burn := func(f Fuse) error {
		if f.Panic {
			panic("bang")
		} else if f.Fail {
			return errors.New("fizzle")
		}
		return nil
	}
	r.System(phases.ScriptExec, burn, phases.Named("burn"))
	r.Command("try", "", burn)
	r.Command("tryLater", "", func(f Fuse, _ *Fuse) error { return burn(f) })
	r.Command("echo", "", func(e echoed) echoed { return e })
}

func newLibrary() *Library {
	l := new(Library)
	l.Serve(func() []core.Package { return []core.Package{game{}} })
	return l
}

func open(t testing.TB, flags ...string) *Game {
	l := newLibrary()
	h := must(l.Create(flags))
	t.Cleanup(func() { must(0, l.Destroy(h)) })
	return l.find(h, false)
}

// fails wants a code, and some words in the error's text.
func fails(t *testing.T, err error, want Code, words string) {
	t.Helper()
	if code, text := Outcome(func() error { return err }); code != want || !strings.Contains(text, words) {
		t.Errorf("got code %d, %q; want code %d, with %q", code, text, want, words)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func reads(t *testing.T, g *Game, e archetypes.Entity, name, want string) {
	t.Helper()
	if got, err := g.Get(e, name); string(got) != want {
		t.Errorf("%s is %s (%v), want %s", name, got, err, want)
	}
}
