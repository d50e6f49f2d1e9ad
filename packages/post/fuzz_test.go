package post_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/post"
)

func FuzzEffect(f *testing.F) {
	f.Add(rippleWGSL)
	f.Add("//! param center: vec2 = 1, 2\n//! blend add\nconst n = 2; /* a */ fn effect(p: Pixel) -> vec4f { return scene_at(p.uv); }")
	app, err := core.New([]string{"--headless", "--watch=false"}, post.Package{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = app.Close() })
	library, file := archetypes.Resource[assets.Library](app.World()), new(fstest.MapFile)
	library.Mount(fstest.MapFS{"a.effect.wgsl": file, "stripes.png": {}})
	f.Fuzz(func(t *testing.T, text string) {
		file.Data = []byte(text)
		_, err := library.Examine("a.effect.wgsl")
		if err != nil && (!strings.Contains(err.Error(), "a.effect.wgsl") || strings.Contains(err.Error(), "loader panicked")) {
			t.Fatal(err)
		}
	})
}
