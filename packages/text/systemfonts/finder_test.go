package systemfonts

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/internal/testfonts"
	"github.com/weft-engine/weft/phases"
)

func TestFindsThePlainestFaceThatLoads(t *testing.T) {
	dir, arabic := t.TempDir(), testfonts.Read(t, testfonts.Arabic)
	for name, data := range map[string][]byte{
		"a.ttf": gobolditalic.TTF, "b.ttf": goregular.TTF[:len(goregular.TTF)/2], "c.otf": []byte("no font"),
		"d.TTC": testfonts.Collection(gobolditalic.TTF, goregular.TTF, arabic),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	f := &finder{folders: []string{filepath.Join(dir, "absent"), dir}}
	for r, want := range map[rune]int{'a': 1, 'ب': 2} {
		if got, face := f.find(r); got == nil || got != f.loaded[filepath.Join(dir, "d.TTC")] || face != want {
			t.Errorf("%c is in face %d of %p, want face %d of the collection", r, face, got, want)
		}
	}
	if got, _ := f.find('日'); got != nil {
		t.Error("a character that no font has was found")
	}
}

type probe struct{ width *float32 }

func (probe) Info() core.Info { return core.Info{Name: "probe", Needs: []core.Package{Package{}}} }

func (p probe) Register(r *core.Registrar) {
	r.System(phases.PreRender, func(m *text.Measurer) { *p.width = m.Size(text.Text{Text: "ا", Size: 16}).X })
}

func TestUsesTheInstalledFonts(t *testing.T) {
	if testfonts.Read(t, testfonts.Arabic); runtime.GOOS != "linux" {
		t.Skip("the test font is not among this system's")
	}
	var width float32
	app, err := core.New([]string{"--headless"}, probe{&width})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Step(1); err != nil || width == 0 || width == 10 {
		t.Errorf("an alef is %v wide, and a box 10; the error is %v", width, err)
	}
}
