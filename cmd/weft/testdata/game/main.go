// Command game has what the tool cannot know of: a component, an image that is made in code, and a loader of some PNG files.
package main

import (
	"bytes"
	"image"
	"image/png"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

type Hero struct {
	Lives int `doc:"How many are left."`
}

type heights struct{ image.Image }

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "mygame", Needs: []core.Package{sprite.Package{}, diagnostics.Package{}}}
}

func (game) Register(r *core.Registrar) {
	core.Component[Hero](r, core.Doc("The player."))
	core.Asset(r, assets.Loader[heights]{Name: "heights", Files: []string{"terrain/*.png"}, Load: func(l *assets.Loading) (*heights, error) {
		decoded, err := png.Decode(bytes.NewReader(l.Data))
		return &heights{decoded}, err
	}})
	r.System(phases.Startup, func(images *sprite.Images) error {
		_, err := images.Add("generated", image.NewGray(image.Rect(0, 0, 1, 1)))
		return err
	})
}

func main() { core.Main(game{}) }
