package material_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render/rendertest"
)

// A stage is a game of 64x64 pixels with an asset folder of its own.
type stage struct {
	*rendertest.Game
	t   *testing.T
	dir string
}

// newStage starts with the files of testdata, the given ones, and pair.png: a red pixel, and a mid-grey one.
func newStage(t *testing.T, watch string, files map[string]string, more ...core.Package) *stage {
	s := &stage{t: t, dir: t.TempDir()}
	must(t, os.CopyFS(s.dir, os.DirFS("testdata")))
	pair := image.NewRGBA(image.Rect(0, 0, 2, 1))
	pair.SetRGBA(0, 0, color.RGBA{R: 255, A: 255})
	pair.SetRGBA(1, 0, color.RGBA{R: 128, G: 128, B: 128, A: 255})
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, pair))
	s.write("pair.png", encoded.String())
	for name, text := range files {
		s.write(name, text)
	}
	s.Game = rendertest.StartWith(t, []string{"--size", "64x64", "--assets", s.dir, "--watch=" + watch}, append(more, material.Package{})...)
	return s
}

func (s *stage) write(name, text string) {
	s.t.Helper()
	must(s.t, atomicfile.Write(filepath.Join(s.dir, name), func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
}

// fill spawns a sprite that covers the picture.
func (s *stage) fill(name string, more ...any) archetypes.Entity {
	return s.World().Spawn(append(more, sprite.Sprite{Width: 64, Height: 64, Material: material.Named(name)})...)
}

func (s *stage) until(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if must(s.t, s.Step(1)); time.Now().After(deadline) {
			s.t.Fatalf("never saw %s; the errors are %v", what, s.Errors())
		}
	}
}

func (s *stage) awaitError(text string) {
	s.t.Helper()
	s.until(text, func() bool {
		errs := s.Errors()
		return len(errs) > 0 && strings.Contains(errs[len(errs)-1].Error(), text)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
