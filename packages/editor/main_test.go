package editor_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
)

type object = map[string]any

// A rig is a game with an editor. The test's goroutine is the game's: it runs frames of no length while a call is on its
// way, so ticks happen only where a test asks for them.
type rig struct {
	*core.App
	t *testing.T
	// dir is the asset folder.
	dir, url, base, token string
}

// start writes some files, and starts a game on them with some flags.
func start(t *testing.T, files map[string]string, flags string, packages ...core.Package) *rig {
	t.Helper()
	r := &rig{t: t, dir: t.TempDir()}
	for name, text := range files {
		r.write(name, text)
	}
	return r.again(flags, packages...)
}

// again starts another game on the same folder.
func (r *rig) again(flags string, packages ...core.Package) *rig {
	r.t.Helper()
	next := &rig{t: r.t, dir: r.dir}
	args := append([]string{"--headless", "--watch=false", "--editor", "127.0.0.1:0", "--assets", r.dir}, strings.Fields(flags)...)
	app, err := core.New(args, append(packages, editor.Package{Ready: func(url string) { next.url = url }})...)
	r.must(err)
	r.t.Cleanup(func() { r.must(app.Close()) })
	next.App = app
	r.must(app.Advance(0))
	next.base, next.token, _ = strings.Cut(next.url, "/?token=")
	return next
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(name, text string) {
	r.t.Helper()
	r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.dir, name)), 0o755))
	r.must(os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o644))
}

func (r *rig) read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	r.must(err)
	return string(data)
}

func (r *rig) send(request *http.Request) (status int, header http.Header, body []byte) {
	r.t.Helper()
	done := make(chan error, 1)
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err == nil {
			status, header = response.StatusCode, response.Header
			body, err = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
		done <- err
	}()
	for {
		select {
		case err := <-done:
			r.must(err)
			return status, header, body
		case <-time.After(100 * time.Microsecond):
			r.must(r.Advance(0))
		}
	}
}

// post takes JSON as text, or a value for it.
func (r *rig) post(method string, args any) (int, []byte) {
	r.t.Helper()
	text, isText := args.(string)
	if data, err := json.Marshal(args); !isText && args != nil {
		r.must(err)
		text = string(data)
	}
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodPost, r.base+"/api/"+method, strings.NewReader(text))
	r.must(err)
	request.Header.Set("Authorization", "Bearer "+r.token)
	status, _, body := r.send(request)
	return status, body
}

// try returns a call's result, or its refusal as "code: error".
func (r *rig) try(method string, args any) (result json.RawMessage, refusal string) {
	r.t.Helper()
	var answer struct {
		Result      json.RawMessage
		Code, Error string
	}
	status, body := r.post(method, args)
	if r.must(json.Unmarshal(body, &answer)); status != http.StatusOK {
		return nil, answer.Code + ": " + answer.Error
	}
	return answer.Result, ""
}

// call returns a result of a type, and fails the test on a refusal.
func call[T any](r *rig, method string, args any) (result T) {
	r.t.Helper()
	text, refusal := r.try(method, args)
	if refusal != "" {
		r.t.Fatalf("%s %v: %s", method, args, refusal)
	}
	r.must(json.Unmarshal(text, &result))
	return result
}

type state struct {
	Mode, Failure, Scene, Undo, Redo string
	Dirty, Conflict, Recovery        bool
	Selection                        []string
	Entities                         int
	Timeline                         struct{ First, Last, Tick int }
}

func (r *rig) do(method string, args any) state {
	r.t.Helper()
	return call[state](r, method, args)
}

func (r *rig) text() string { return call[string](r, "text", nil) }

func (r *rig) refuses(method string, args any, want string) {
	r.t.Helper()
	text, hash := r.text(), call[string](r, "hash", nil)
	if _, refusal := r.try(method, args); !strings.Contains(refusal, want) {
		r.t.Errorf("%s %v: got %q, want a refusal with %q", method, args, refusal, want)
	}
	if r.text() != text || call[string](r, "hash", nil) != hash {
		r.t.Errorf("%s %v was refused, but has changed something", method, args)
	}
}

// value returns a component of an entity as compact JSON, or nothing.
func (r *rig) value(entity, component string) string {
	r.t.Helper()
	type shown struct {
		Type  string
		Value json.RawMessage
	}
	for _, c := range call[[]struct{ Components []shown }](r, "inspect", object{"entities": []string{entity}})[0].Components {
		if c.Type == component {
			var compact bytes.Buffer
			r.must(json.Compact(&compact, c.Value))
			return compact.String()
		}
	}
	return ""
}

// inWorld returns the component that the entity with a name has now.
func inWorld[T any](r *rig, name core.Name) T {
	e, _ := core.NewNames(r.World()).Find(name)
	value, _ := archetypes.NewReader[T](r.World()).Get(e)
	return value
}

func (r *rig) equal(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

// fort is a stranger's package, of which the editor knows nothing.
type fort struct{}

type Stance uint8

func (Stance) Names() []string { return []string{"idle", "alert"} }

type Guard struct {
	Health float32 `weft:"min=0,max=100"`
	Stance Stance
	Cloak  core.Color
	Ward   archetypes.Entity
	Rounds []struct {
		Post archetypes.Entity
		Wait float32
	}
	Rank int `weft:"readonly"`
}

type armourV1 struct{ Percent int }

type Armour struct{ Fraction, Weight float32 }

type Rules struct {
	Lives, Waves int
	Boss         archetypes.Entity
}

// Trap fails the game when it is sprung, and Exit ends it.
type (
	Trap struct{ Tick uint64 }
	Exit struct{}
	// Sway is moved by a previewed system.
	Sway struct{ Ticks int }
)

func (fort) Info() core.Info {
	return core.Info{Name: "fort", Needs: []core.Package{motion.Package{}, sprite.Package{}}}
}

func (fort) Register(r *core.Registrar) {
	core.Component[Guard](r, core.Default(Guard{Health: 50}))
	core.Component[Armour](r, core.Migrate(1, func(old armourV1) Armour { return Armour{Fraction: float32(old.Percent) / 100} }))
	core.Component[Trap](r)
	core.Component[Exit](r)
	core.Component[Sway](r)
	core.Resource(r, Rules{Lives: 3})
	r.System(phases.Startup, func(rules *Rules, c *archetypes.Commands) {
		rules.Waves = 7
		c.Spawn(core.Name("keeper"), Guard{Health: 9})
	})
	r.System(phases.ScriptExec, func(t core.Time, random *core.Rand, guards *archetypes.Rows[struct{ Guard *Guard }]) {
		for g := range guards.All() {
			g.Guard.Health = random.Range(1, 99)
		}
	})
	r.System(phases.ScriptExec, func(t core.Time, traps *archetypes.Rows[struct{ Trap *Trap }], exits *archetypes.Rows[struct{ Exit *Exit }], quit *core.Quit) {
		for row := range traps.All() {
			if row.Trap.Tick == t.Tick {
				panic("sprung")
			}
		}
		for range exits.All() {
			quit.Now()
		}
	})
	r.System(phases.Animation, sway, phases.Previewed())
	r.Command("heal", "", func(args struct{ Entity archetypes.Entity }, guards *core.Target[Guard]) error {
		g, _ := guards.Get(args.Entity)
		g.Health = 100
		return guards.Set(args.Entity, g)
	})
	r.Command("muster", "", func(args struct{ Ward archetypes.Entity }, rules *Rules, c *archetypes.Commands) {
		rules.Boss = c.Spawn(core.Name("captain"), Guard{Ward: args.Ward})
	})
	r.Command("flee", "", func(struct{}) {}, core.Privileged())
}
