package assets_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/schema"
)

func TestCheck(t *testing.T) {
	g := newRig(t, files{
		"a.txt": "need nowhere.txt", "b.txt": "warn odd", "c.txt": "panic", "fine.txt": "need c.txt", "notes.md": "fail",
		"one.scene.json": `{"entities": [{"prefab": "p.prefab.json"}]}`, "p.prefab.json": "{\n\"entitties\": []}",
	}).start()
	calls := 0
	problems := g.library.Check(func(done, total int) {
		calls++
		equal(t, [2]int{done, total}, [2]int{calls, 7})
	})
	equal(t, calls, 7)
	if len(problems) != 5 {
		t.Fatal(problems)
	}
	for i, want := range []string{`a.txt: there is no asset "nowhere.txt"`, "warning: b.txt: odd", "c.txt: its loader panicked", "one.scene.json:1", "p.prefab.json:2"} {
		has(t, problems[i], want)
		equal(t, assets.IsWarning(problems[i]), i == 1)
	}
	equal(t, g.library.Resident(), 0)
}

func TestExamine(t *testing.T) {
	g := newRig(t, files{"A.txt": "read part\nneed b.txt\nread PART\nneed a.txt\nwarn odd", "part": "12", "b.txt": "fail", "tables/t.txt": "raw"})
	g.register = func(r *core.Registrar) {
		core.Asset(r, assets.Loader[string]{
			Name: "table", Files: []string{"Tables/*.txt"},
			Load: func(l *assets.Loading) (*string, error) { return new(string(l.Data)), nil },
			Cook: func(_ *assets.Loading, text *string) ([]cooked.Section, error) {
				return []cooked.Section{{Tag: cooked.Data, Data: []byte(strings.ToUpper(*text))}}, nil
			},
			Inspect: func(*assets.Loading, *string) (any, error) { panic("no facts") },
		})
	}
	x, err := g.start().library.Examine("a.TXT")
	must(t, err)
	facts, err := x.Inspect()
	must(t, err)
	equal(t, fmt.Sprintln(x.Path, x.Kind, x.Needs, x.Warnings, facts), "A.txt text [part b.txt] [warning: A.txt: odd] 4\n")
	equal(t, g.loadsOf("b.txt"), 0)
	_, err = g.library.Examine("b.txt")
	has(t, err, "b.txt: it says to fail")
	x, err = g.library.Examine("part")
	must(t, err)
	equal(t, x.Kind, "")

	x, err = g.library.Examine("tables/t.txt")
	must(t, err)
	_, err = x.Inspect()
	has(t, err, "tables/t.txt: its loader panicked: no facts")
	file, err := x.Cook()
	must(t, err)
	data, err := file.MarshalBinary()
	must(t, err)
	g.write("cooked.txt", string(data))
	g.write("cut.txt", string(data[:len(data)-1]))
	g = g.again().start()
	equal(t, g.get("cooked.txt"), "RAW")
	has(t, g.get("cut.txt"), "cut.txt: ")
}

func TestACookedFileOfAnotherKindIsRefused(t *testing.T) {
	as := func(kind string) string {
		data, err := (&cooked.File{Path: "a.png", Kind: kind, Sections: []cooked.Section{{Tag: "IMAG", Data: []byte("1")}}}).MarshalBinary()
		must(t, err)
		return string(data)
	}
	g := newRig(t, files{"a.png": as("image"), "b.txt": "read a.png", "own.txt": as("text")}).start()
	for _, path := range []string{"a.png", "b.txt"} {
		has(t, g.get(path), `a.png: it was cooked by the loader "image", so the loader "text" cannot read it`, "--raw")
	}
	_, err := g.library.Examine("own.txt")
	must(t, err)
}

func TestCloseLeavesNothingBehind(t *testing.T) {
	contents, paths := web(1, 24)
	contents["sub/slow.txt"] = "slow"
	folder := newRig(t, contents)
	packed := folder.again().start().packed()
	open := func() string {
		descriptors, _ := os.ReadDir("/proc/self/fd") // Other systems have none to count.
		stacks := make([]byte, 1<<20)
		all := string(stacks[:runtime.Stack(stacks, true)])
		return fmt.Sprint(len(descriptors), strings.Count(all, "weft/core/assets.")+strings.Count(all, "fsnotify"))
	}
	before := open()
	for _, g := range []*rig{folder, packed} {
		slow := g.window("--watch").shut("sub/slow.txt")
		g.inTick(func(of *texts) {
			for _, path := range append([]string{"sub/slow.txt"}, paths...) {
				of.Load(path)
			}
		})
		slow.await()
		folder.write("0.txt", "changed")
		closed := make(chan error)
		go func() { closed <- g.app.Close() }()
		select {
		case <-closed:
			t.Fatal("Close did not wait for the load")
		default:
			slow.open()
		}
		must(t, <-closed)
		eventually(t, before, open)
	}
	_, err := core.New([]string{"--assets", folder.dir, "--watch", "--scene", "0.txt"}, folder.again())
	has(t, err, "0.txt")
	eventually(t, before, open)
}

func TestTwoAppsShareNothing(t *testing.T) {
	var both sync.WaitGroup
	for _, text := range []string{"left", "right"} {
		g := newRig(t, files{"a.txt": text}).start()
		g.outside().Add(text, &Text{Body: "added"})
		both.Go(func() {
			equal(t, g.seen("a.txt")+g.seen("a.txt"), "-"+text)
			equal(t, g.get("left") == "added", text == "left")
			equal(t, errors.Is(g.outside().Err(g.outside().Handle("right")), os.ErrNotExist), text == "left")
		})
	}
	both.Wait()
}

func TestALoaderReadsHandlesThroughASchema(t *testing.T) {
	g := newRig(t, files{"good.shelf": `{"texts": ["A.txt", ""]}`, "bad.shelf": "{\"texts\": [\n\"../a.txt\"]}", "a.txt": "a"})
	g.register = func(r *core.Registrar) {
		var described *schema.Type
		r.Describe(reflect.TypeFor[Shelf](), func(t *schema.Type) { described = t })
		core.Asset(r, assets.Loader[Shelf]{Name: "shelf", Load: func(l *assets.Loading) (*Shelf, error) {
			root, err := l.Parse()
			if err != nil {
				return nil, err
			}
			shelf := new(Shelf)
			return shelf, described.Read(reflect.ValueOf(shelf).Elem(), root, l.Links())
		}})
	}
	shelves := assets.NewOf[Shelf](g.start().app.World())
	good, err := shelves.Wait(shelves.Handle("good.shelf"))
	must(t, err)
	equal(t, good.Texts, []handle{assets.Named[Text]("a.txt"), 0})
	equal(t, g.loadsOf("a.txt"), 1)
	has(t, shelves.Err(shelves.Handle("bad.shelf")), "bad.shelf:2", "leads out of the asset folder")
	_, err = g.app.Call("core.pushScene", map[string]any{"scene": "/a.scene.json"})
	has(t, err, "the path is absolute")
}
