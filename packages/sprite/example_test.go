package sprite_test

import (
	"fmt"
	"image"
	"os"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func spawnHero(images *sprite.Images, c *archetypes.Commands) error {
	sheet, err := images.Load(os.DirFS("art"), "hero.png")
	c.Spawn(transform.Position{X: 40}, sprite.Sprite{
		Image:  sheet,
		Region: sprite.Region{X: 32, Width: 16, Height: 24},
		Pivot:  geom.Vec2{Y: -0.5},
		Filter: sprite.Nearest,
		YSort:  true,
	})
	return err
}

type Game struct{}

func (Game) Info() core.Info            { return core.Info{Name: "game", Needs: []core.Package{sprite.Package{}}} }
func (Game) Register(r *core.Registrar) { r.System(phases.Startup, spawnHero) }

func ExampleImages_Load() {
	_, err := core.New(nil, Game{})
	fmt.Println(err)
	// Output: system game.spawnHero: image hero.png: no such file or directory
}

func ExampleImages_Add() {
	var images sprite.Images
	handle, err := images.Add("blank", image.NewNRGBA(image.Rect(0, 0, 64, 32)))
	fmt.Println(images.Size(handle))
	fmt.Println(handle == sprite.ImageNamed("blank"), err)
	// Output:
	// 64 32
	// true <nil>
}
