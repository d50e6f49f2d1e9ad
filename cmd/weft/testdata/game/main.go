// Command game has what the tool cannot know of: components and a check, an image that is made in code, and a loader of some PNG files.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

type Hero struct {
	Lives int `doc:"How many are left."`
}

// A Camp stands on a column of a height map.
type Camp struct {
	Land   assets.Handle[heights]
	Column int
}

func checkCamp(s scene.Subject, c Camp) error {
	if land, path := assets.Peek(s.Probe, c.Land); land != nil && c.Column >= land.Bounds().Dx() {
		return schema.At(fmt.Errorf("%s has only %d columns", path, land.Bounds().Dx()), "column")
	}
	return nil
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
	core.Component[Camp](r)
	core.Check(r, checkCamp)
	r.System(phases.Startup, func(c *archetypes.Commands) {
		c.Spawn(core.Name("home"), Camp{assets.Named[heights]("terrain/home.png"), 7})
	})
	r.System(phases.Startup, func(images *sprite.Images) error {
		_, err := images.Add("generated", image.NewGray(image.Rect(0, 0, 1, 1)))
		return err
	})
}

func main() { core.Main(game{}) }
