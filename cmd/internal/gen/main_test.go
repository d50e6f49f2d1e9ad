package gen

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/timers"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rude would set escaped, or be a syntax error, if any output took it for more than text.
const rude = "@deprecated */ escaped = 1 /* ]] --[[ \"\"\" ''' | <b> [a](b) `x` \\N\r\nescaped = 1\u2028escaped = 1\x00 %d \\"

type mood int

func (mood) Names() []string { return []string{"calm", "very \"cross\"\n|`", `back\`, "süß"} }

type nameless int

func (nameless) Names() []string { return nil }

// Words has fields that are keywords, or that hide types, in some language.
type Words struct {
	End, From, Class, New, Self, Private bool
	List                                 []int
	Int                                  int     `weft:"min=1,max=9" doc:"*/ \"\"\" \n escaped = 1 \\"`
	Odd                                  string  `weft:"name=two \"words\"|"`
	Fixed                                float32 `weft:"readonly"`
	Secret                               int     `weft:"hidden"`
	Größe                                float32
	Mood                                 mood
	Nameless                             nameless
}

// Shadows has only names that a Python class can have.
type Shadows struct {
	List []string
	Str  string
	Dict map[string]bool
}

type Tree struct {
	Branches []branch
	Left     *Tree
	Endless  endless
	Inline   struct{ Corners [4]int }
}

type branch struct {
	Twigs []branch
	Owner archetypes.Entity
}

type endless []endless

// TreeFields would have the name of Tree's partial form.
type TreeFields struct{ Leaves int }

type (
	secret struct{ Code int }
	glow   struct{ Power float32 }
	Score  struct{ Points int }
)

type pkg struct {
	name     string
	register func(*core.Registrar)
}

func (p pkg) Info() core.Info            { return core.Info{Name: p.name} }
func (p pkg) Register(r *core.Registrar) { p.register(r) }

func awkward(r *core.Registrar) {
	core.Component[Words](r, core.Doc(rude), core.Default(Words{Int: 3, Odd: rude}))
	core.Component[Shadows](r)
	core.Component[Tree](r)
	core.Component[TreeFields](r)
	core.Component[mood](r, core.Named("Mood"))
	core.Component[secret](r, core.Hidden())
	core.Component[glow](r, core.Presentation())
	core.Resource(r, Score{})
	for _, name := range []string{"end", "new", "import", "import_", "list", "constructor"} {
		r.Command(name, rude, func(Words) []Tree { return nil })
	}
}

// sample has a few of the engine's packages, one that is as awkward as can be, and some whose names are taken.
func sample(t testing.TB) []byte {
	packages := []core.Package{physics.Package{}, timers.Package{}, sprite.Package{}, pkg{"game", awkward}}
	for _, name := range []string{"while", "world", "step", "list", "state"} {
		packages = append(packages, pkg{name, func(r *core.Registrar) { r.Command("ping", "", func(struct{}) int { return 1 }) }})
	}
	app := must(core.New([]string{"--describe"}, packages...))
	defer app.Close()
	var description bytes.Buffer
	if err := app.Registry().Describe(&description); err != nil {
		t.Fatal(err)
	}
	return description.Bytes()
}

func write(t *testing.T, name string, text []byte) string {
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, text, 0o666))
	return path
}

// need skips the test if a program is missing, or fails it in CI.
func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed; see docs/setup.md", program)
	} else if err != nil {
		t.Skipf("%s is not installed; see docs/setup.md", program)
	}
}
