package web_test

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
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
			files := http.NewServeMux()
			files.Handle("/", http.FileServer(http.Dir(webtest.Build(t, folder, nil, "-c"))))
			files.Handle("/testdata/", http.FileServer(http.Dir(folder)))
			flags := "-test.v -test.skip=^(Example|Fuzz)|Alloc|Garbage" + skipped
			_ = fs.WalkDir(os.DirFS(folder), "testdata", func(string, fs.DirEntry, error) error { return nil })
			b.Open(webtest.Serve(t, files).With(flags))
			b.AwaitEnd()
		})
	}
}
