package assets_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/phases"
)

func TestMain(m *testing.M) {
	// Three workers, whatever the machine.
	runtime.GOMAXPROCS(4)
	m.Run()
}

const (
	rate = 10
	// period is the number of ticks between two sweeps.
	period = 5 * rate
	// patience is how long a test waits for what must happen.
	patience = 20 * time.Second
)

// A Text is made from a file whose lines can be orders: see [rig.load].
type Text struct {
	Body  string
	Needs []handle
}

type (
	handle = assets.Handle[Text]
	texts  = assets.Of[Text]
	files  = map[string]string

	Label   struct{ Text handle }
	Shelf   struct{ Texts []handle }
	Overlay struct{ Text handle }
)

// A rig is a game that does what a test tells it to.
type rig struct {
	t   *testing.T
	dir string
	// windowed makes frames those of a window.
	windowed               bool
	register               func(*core.Registrar)
	startup, tick, drawing func(*texts)

	app     *core.App
	library *assets.Library

	mutex sync.Mutex
	gates map[string]*gate
	loads map[string]int
}

func newRig(t *testing.T, contents files) *rig {
	g := &rig{t: t, dir: filepath.Join(t.TempDir(), "root"), gates: map[string]*gate{}, loads: map[string]int{}}
	must(t, os.Mkdir(g.dir, 0o777))
	for name, text := range contents {
		g.write(name, text)
	}
	return g
}

// again returns a fresh game with the same files.
func (g *rig) again() *rig {
	return &rig{t: g.t, dir: g.dir, register: g.register, gates: map[string]*gate{}, loads: map[string]int{}}
}

func (*rig) Info() core.Info { return core.Info{Name: "game"} }

func (g *rig) Register(r *core.Registrar) {
	r.TickRate(rate)
	core.Asset(r, assets.Loader[Text]{
		Name: "text", Files: []string{"*.txt"}, Load: g.load,
		Inspect: func(_ *assets.Loading, text *Text) (any, error) { return len(text.Body), nil },
	})
	core.Component[Label](r)
	core.Resource(r, Shelf{})
	core.Resource(r, Overlay{}, core.Presentation())
	for i, hook := range []*func(*texts){&g.startup, &g.tick, &g.drawing} {
		r.System([]phases.Phase{phases.Startup, phases.ScriptExec, phases.PreRender}[i], func(of *texts) {
			if *hook != nil {
				(*hook)(of)
			}
		})
	}
	if g.register != nil {
		g.register(r)
	}
}

func (g *rig) load(l *assets.Loading) (*Text, error) {
	g.mutex.Lock()
	g.loads[l.Path]++
	shut := g.gates[l.Path]
	delete(g.gates, l.Path)
	g.mutex.Unlock()
	if shut != nil {
		close(shut.reached)
		<-shut.opened
	}
	text := new(Text)
	for line := range strings.SplitSeq(string(l.Data), "\n") {
		switch order, path, _ := strings.Cut(line, " "); order {
		case "need":
			h, err := l.Need(reflect.TypeFor[Text](), assets.Reference{Path: path})
			if err != nil {
				return nil, err
			}
			text.Needs = append(text.Needs, handle(h))
		case "read", "try":
			other, err := l.Read(assets.Reference{Path: path})
			if err != nil && order == "read" {
				return nil, err
			}
			text.Body += string(other.Data)
		case "warn":
			l.Warn(errors.New(path))
		case "fail":
			return nil, errors.New("it says to fail")
		case "panic":
			panic("it says to panic")
		case "nothing":
			return nil, nil
		default:
			text.Body += line
		}
	}
	// A loader can work in its bytes.
	clear(l.Data)
	return text, nil
}

// A gate stops the next load of one file, once the file has been read.
type gate struct {
	t               *testing.T
	reached, opened chan struct{}
	open            func()
}

func (g *rig) shut(path string) *gate {
	shut := &gate{t: g.t, reached: make(chan struct{}), opened: make(chan struct{})}
	shut.open = sync.OnceFunc(func() { close(shut.opened) })
	g.t.Cleanup(shut.open)
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.gates[path] = shut
	return shut
}

func (s *gate) await() {
	select {
	case <-s.reached:
	case <-time.After(patience):
		s.t.Error("no load reached the gate")
	}
}

func (g *rig) loadsOf(path string) int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.loads[path]
}

// start neither watches nor has a window.
func (g *rig) start(flags ...string) *rig {
	g.t.Helper()
	app, err := core.New(append([]string{"--assets", g.dir, "--watch=false"}, flags...), g)
	must(g.t, err)
	g.t.Cleanup(func() { must(g.t, app.Close()) })
	g.app, g.library = app, archetypes.Resource[assets.Library](app.World())
	return g
}

func (g *rig) window(flags ...string) *rig {
	g.t.Helper()
	g.windowed = true
	return g.start(flags...)
}

// step runs frames of one tick each.
func (g *rig) step(n int) {
	g.t.Helper()
	for range n {
		if g.windowed {
			must(g.t, g.app.Advance(time.Second/rate+1))
		} else {
			must(g.t, g.app.Step(1))
		}
	}
}

func (g *rig) once(hook *func(*texts), f func(*texts)) {
	g.t.Helper()
	before := *hook
	*hook = f
	defer func() { *hook = before }()
	if hook == &g.drawing && g.windowed {
		must(g.t, g.app.Advance(0))
	} else {
		g.step(1)
	}
}

func (g *rig) inTick(f func(*texts)) { g.t.Helper(); g.once(&g.tick, f) }

// inFrame runs f in PreRender, and in a window runs no tick.
func (g *rig) inFrame(f func(*texts)) { g.t.Helper(); g.once(&g.drawing, f) }

// body returns an asset's text, or else "-" or its error.
func body(of *texts, h handle) string {
	if text := of.Get(h); text != nil {
		return text.Body
	} else if err := of.Err(h); err != nil {
		return err.Error()
	}
	return "-"
}

// seen runs a tick, and returns what that has of an asset.
func (g *rig) seen(path string) (text string) {
	g.t.Helper()
	g.inTick(func(of *texts) { text = body(of, of.Handle(path)) })
	return text
}

// shown is seen for PreRender.
func (g *rig) shown(path string) (text string) {
	g.t.Helper()
	g.inFrame(func(of *texts) { text = body(of, of.Handle(path)) })
	return text
}

// outside acts as Startup does.
func (g *rig) outside() *texts { return assets.NewOf[Text](g.app.World()) }

func (g *rig) get(path string) string { return body(g.outside(), g.outside().Handle(path)) }

// eventually polls for what a worker or the operating system must bring about.
func eventually(t *testing.T, want string, get func() string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		if got := get(); got == want || len(want) > 12 && strings.Contains(got, want) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("still %q; want %q", got, want)
		}
	}
}

func (g *rig) untilSeen(path, want string) {
	g.t.Helper()
	eventually(g.t, want, func() string { return g.seen(path) })
}

func (g *rig) untilShown(path, want string) {
	g.t.Helper()
	eventually(g.t, want, func() string { return g.shown(path) })
}

func (g *rig) problems() string { return fmt.Sprint(g.app.Errors()) }

func (g *rig) progress() [3]int {
	done, failed, total := assets.NewProgress(g.app.World()).Count()
	return [3]int{done, failed, total}
}

func (g *rig) hash() uint64 {
	g.t.Helper()
	h, err := g.app.Hash()
	must(g.t, err)
	return h
}

func (g *rig) path(name string) string {
	full := filepath.Join(g.dir, name)
	must(g.t, os.MkdirAll(filepath.Dir(full), 0o777))
	return full
}

func (g *rig) write(name, text string) { must(g.t, os.WriteFile(g.path(name), []byte(text), 0o666)) }
func (g *rig) rename(from, to string)  { must(g.t, os.Rename(g.path(from), g.path(to))) }
func (g *rig) remove(name string)      { must(g.t, os.RemoveAll(g.path(name))) }

func (g *rig) link(name, target string) {
	if err := os.Symlink(target, g.path(name)); err != nil {
		g.t.Skip(err)
	}
}

func meta(path string) string { return string(assets.Meta(assets.IDFor(path))) }

// move takes a file elsewhere with the .meta file that keeps its ID.
func (g *rig) move(from, to string) {
	g.write(to+assets.MetaSuffix, meta(from))
	g.rename(from, to)
}

// packed returns a fresh game whose assets are a pack of this one's.
func (g *rig) packed() *rig {
	g.t.Helper()
	notInABrowser(g.t)
	list, err := g.library.Files()
	must(g.t, err)
	other := g.again()
	other.dir = filepath.Join(g.t.TempDir(), "game.pack")
	out, err := os.Create(other.dir)
	must(g.t, err)
	// The loader clears its bytes, so the files are packed without it.
	host, plain := assets.NewHost()
	defer host.Close()
	must(g.t, errors.Join(host.MountFolder(g.dir, ""), pack.Write(out, list, plain.Examine), out.Close()))
	return other
}

func notInABrowser(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("a browser has one worker, watches nothing and opens no pack by its path")
	}
}

func scaled(n int) int {
	if os.Getenv("WEFT_FULL") == "1" {
		return 20 * n
	}
	return n
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// has takes a text or an error.
func has(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from:\n%v", part, got)
		}
	}
}
