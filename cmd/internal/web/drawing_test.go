package web_test

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

// TestTheEnginesOwnTestsPassInABrowser runs tests that compare pixels with values worked out by hand, on the browser's WebGPU.
// Its compiler of WGSL is stricter than wgpu-native's, so this is what shows that one source serves both.
func TestTheEnginesOwnTestsPassInABrowser(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("WEFT_FULL is not set")
	}
	for pkg, skipped := range map[string]string{
		"render/gpu": "", "packages/sprite": "", "packages/text": "", "packages/shapes": "", "packages/light": "", "packages/post": "",
		"packages/material": "", "packages/mask": "", "packages/particles": "", "packages/views": "", "packages/tilemap": "", "packages/skeleton": "",
		"packages/gizmos": "",
	} {
		t.Run(pkg, func(t *testing.T) {
			b, folder := webtest.Start(t), filepath.Join("..", "..", "..", pkg)
			b.Send("Page.addScriptToEvaluateOnNewDocument", webtest.Params{"source": withTestdata(t, folder)})
			site := webtest.Serve(t, http.FileServer(http.Dir(webtest.Build(t, folder, nil, "-c"))))
			// Calls into JavaScript allocate, and an example's output goes through a pipe.
			b.Open(site.With("-test.v -test.skip=^Example|^Fuzz|Alloc|Garbage" + skipped))
			contains(t, b.AwaitEnd(), "--- PASS")
			if strings.Contains(b.Console(), "no GPU") {
				t.Error(b.Console())
			}
		})
	}
}

// withTestdata returns a script that puts a package's testdata among the game's files.
func withTestdata(t *testing.T, folder string) string {
	files := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(path, "testdata/") {
			files[path], err = os.ReadFile(filepath.Join(folder, path))
		}
		return err
	}))
	text, err := json.Marshal(files)
	must(t, err)
	return `Object.defineProperty(globalThis, "weft", {configurable: true, set(weft) {
		Object.defineProperty(globalThis, "weft", {value: weft});
		const Entry = weft.files.find("/").constructor;
		for (const [path, text] of Object.entries(` + string(text) + `)) weft.files.put(path, new Entry(Uint8Array.fromBase64(text)));
	}})`
}
