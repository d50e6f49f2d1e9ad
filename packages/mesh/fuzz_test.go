package mesh_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/mesh"
)

func FuzzSurface(f *testing.F) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 3, 2))); err != nil {
		f.Fatal(err)
	}
	f.Add(`{"version": 1, "color": "#d8c8b0", "roughness": 0.8, "colorMap": {"image": "a.png", "scale": {"x": 4, "y": 4}}, "normalMap": "a.png"}`, picture.Bytes())
	f.Add(`{"metallic": 1, "emission": "#f00", "emissionStrength": 2, "emissionMap": null, "occlusionMap": {"image": "./a.png"}, "normalScale": -1}`, picture.Bytes())
	app, err := core.New([]string{"--headless", "--watch=false"}, mesh.Package{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = app.Close() })
	library, surface, texture := archetypes.Resource[assets.Library](app.World()), new(fstest.MapFile), new(fstest.MapFile)
	library.Mount(fstest.MapFS{"a.surface.json": surface, "a.png": texture})
	f.Fuzz(func(t *testing.T, text string, picture []byte) {
		surface.Data, texture.Data = []byte(text), picture
		_, err := library.Examine("a.surface.json")
		if err != nil && (!strings.Contains(err.Error(), "a.surface.json") || strings.Contains(err.Error(), "loader panicked")) {
			t.Fatal(err)
		}
	})
}
