package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
)

// scenes times a whole app's start with --scene, against encoding/json reading the same bytes from memory.
func scenes(b *testing.B) {
	const n = 100_000
	written := writtenScene(n)
	for _, form := range []struct {
		name string
		// plain is the same scene as encoding/json takes it.
		make func(b *testing.B) (file, plain []byte)
	}{
		{"written", func(*testing.B) (_, _ []byte) { return written, written }},
		{"commented", func(*testing.B) (_, _ []byte) {
			return append(bytes.TrimSuffix(bytes.Clone(written), []byte("\n]}\n")), ", // the last\n]}\n"...), written
		}},
		{"dumped", func(b *testing.B) (_, _ []byte) {
			var dump bytes.Buffer
			app := startScene(b, sceneFile(b, written), n)
			defer app.Close()
			must(b, app.Dump(&dump))
			return dump.Bytes(), dump.Bytes()
		}},
		{"cooked", func(b *testing.B) (_, _ []byte) {
			app := startScene(b, sceneFile(b, written), n)
			defer app.Close()
			examined, err := archetypes.Resource[assets.Library](app.World()).Examine("big.scene.json")
			must(b, err)
			file, err := examined.Cook()
			must(b, err)
			data, err := file.MarshalBinary()
			must(b, err)
			return data, written
		}},
	} {
		b.Run(form.name, func(b *testing.B) {
			file, plain := form.make(b)
			path := sceneFile(b, file)
			compare(b, n, trial{run: func() { must(b, startScene(b, path, n).Close()) }}, trial{run: func() {
				var tree any
				must(b, json.Unmarshal(plain, &tree))
			}})
		})
	}
}

// writtenScene has entities like those of a level that a person wrote: each is named, and three in four have a parent.
func writtenScene(n int) []byte {
	text, random := []byte(`{"version": 1, "entities": [`), core.NewRand(1)
	for i := range n {
		if text = fmt.Appendf(text, "\n  {\"name\": \"thing %d\", ", i); i%4 != 0 {
			text = fmt.Appendf(text, `"parent": "thing %d", `, i-i%4)
		}
		text = fmt.Appendf(text, `"components": {"transform.Position": {"x": %v, "y": %v}, "sprite.Sprite": {"width": 16, "height": 16, "z": %d}, `+
			`"sprite.Tint": {"color": "#%06x"}}},`, random.Range(-1000, 1000), random.Range(-1000, 1000), i%8, random.IntN(1<<24))
	}
	return append(bytes.TrimSuffix(text, []byte(",")), "\n]}\n"...)
}

func sceneFile(b *testing.B, data []byte) string {
	path := filepath.Join(b.TempDir(), "big.scene.json")
	must(b, os.WriteFile(path, data, 0o666))
	return path
}

// startScene returns an app that is to be closed.
func startScene(b *testing.B, path string, n int) *core.App {
	app, err := core.New([]string{"--headless", "--frames", "0", "--scene", path}, sprite.Package{})
	must(b, err)
	if got := app.World().Len(); got != n {
		b.Fatalf("the scene has %d entities, and %d were loaded", n, got)
	}
	return app
}
