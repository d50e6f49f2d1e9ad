package export_test

import (
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sheets/internal/export"
)

func TestBothFormsOfBordersGiveTheMiddlePart(t *testing.T) {
	for _, borders := range []string{`"borders": {"left": 2, "top": 3, "right": 4, "bottom": 5}`, `"scale9Borders": {"x": 2, "y": 3, "w": 14, "h": 8}`} {
		root, err := document.Parse("panel.json", []byte(`{"frames": {"panel": {"frame": {"x": 8, "y": 8, "w": 20, "h": 16}, `+borders+`}}, "meta": {"image": "a.png"}}`))
		if err != nil {
			t.Fatal(err)
		}
		file, err := export.Read(root)
		if err != nil {
			t.Fatal(err)
		}
		want := geom.Rect{Min: geom.Vec2{X: 2, Y: 3}, Max: geom.Vec2{X: 16, Y: 11}}
		if slices := file.Frames[0].Slices; len(slices) != 1 || slices[0].Center != want {
			t.Errorf("%s gives %+v", borders, slices)
		}
	}
}
