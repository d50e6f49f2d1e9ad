package pack_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/packages/sprite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func packOfScenes(t *testing.T) []byte {
	var picture, packed bytes.Buffer
	must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	showing := func(image string) string { return `{"components": {"sprite.Sprite": {"image": "` + image + `"}}}` }
	folder := t.TempDir()
	for name, text := range map[string]string{
		"one.scene.json":   `{"entities": [` + showing("hero.png") + `, {"prefab": "tree.prefab.json"}]}`,
		"two.scene.json":   `{"entities": [` + showing("boss.png") + `]}`,
		"tree.prefab.json": `{"entities": [` + showing("tree.png") + `]}`,
		"hero.png":         picture.String(), "tree.png": picture.String(), "boss.png": picture.String(), "music.ogg": "OggS",
	} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	must(0, writePack(&packed, folder, sprite.Package{}))
	return packed.Bytes()
}

// A watched notes the length of each read, by where it starts.
type watched struct {
	io.ReaderAt
	mutex sync.Mutex
	reads map[int64]int64
}

func (w *watched) ReadAt(data []byte, offset int64) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.reads[offset] += int64(len(data))
	return w.ReaderAt.ReadAt(data, offset)
}

type mounting struct{ files *pack.Pack }

func (mounting) Info() core.Info              { return core.Info{Name: "game"} }
func (m mounting) Register(r *core.Registrar) { core.Needed[assets.Library](r).Mount(m.files) }

func TestASceneReadsOnlyItselfAndWhatItNeeds(t *testing.T) {
	data := packOfScenes(t)
	file := &watched{ReaderAt: bytes.NewReader(data), reads: map[int64]int64{}}
	p := must(pack.New("game.pack", file, int64(len(data))))
	clear(file.reads)
	app := must(core.New([]string{"--headless", "--scene", "one.scene.json"}, sprite.Package{}, mounting{p}))
	must(0, app.Step(3))
	if must(0, app.Close()); len(app.Errors()) > 0 {
		t.Error(app.Errors())
	}
	want := map[int64]int64{}
	for _, e := range p.Entries() {
		if slices.Contains([]string{"one.scene.json", "tree.prefab.json", "hero.png", "tree.png"}, e.Path) {
			want[e.Offset] = e.Stored
		}
	}
	if len(want) != 4 || !maps.Equal(file.reads, want) {
		t.Errorf("the game read %v, want %v of %+v", file.reads, want, p.Entries())
	}
}

func TestEveryGameTakesAPack(t *testing.T) {
	data := packOfScenes(t)
	t.Chdir(t.TempDir())
	run := func(data []byte, args ...string) error {
		must(0, os.WriteFile("assets.pack", data, 0o666))
		app, err := core.New(append(args, "--headless", "--scene", "two.scene.json"), sprite.Package{})
		if err != nil {
			return err
		}
		var dump strings.Builder
		if must(0, app.Dump(&dump)); !strings.Contains(dump.String(), `"boss.png"`) {
			t.Errorf("with %q, the world is\n%s", args, &dump)
		}
		return app.Close()
	}
	for _, args := range [][]string{nil, {"--assets", "assets.pack"}} {
		if err := run(data, args...); err != nil {
			t.Error(err)
		}
		if err := run(data[:len(data)-1], args...); err == nil || !strings.Contains(err.Error(), "assets.pack: the pack is damaged: it is cut short") {
			t.Errorf("with %q, a pack that is cut short gives %v", args, err)
		}
	}
}
