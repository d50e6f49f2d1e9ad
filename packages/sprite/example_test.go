package sprite_test

import (
	"fmt"
	"image"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func spawnHero(images *sprite.Images, c *archetypes.Commands) {
	c.Spawn(transform.Position{X: 40}, sprite.Sprite{
		Image:  images.Load("art/hero.png"),
		Region: sprite.Region{X: 32, Width: 16, Height: 24},
		Pivot:  geom.Vec2{Y: -0.5},
		Filter: sprite.Nearest,
		YSort:  true,
	})
}

type Game struct{}

func (Game) Info() core.Info            { return core.Info{Name: "game", Needs: []core.Package{sprite.Package{}}} }
func (Game) Register(r *core.Registrar) { r.System(phases.Startup, spawnHero) }

func ExampleImages() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	_, err = sprite.NewImages(app.World()).Wait(sprite.ImageNamed("art/hero.png"))
	fmt.Println(err)
	// Output: there is no asset "art/hero.png", and no asset folder; name one with --assets
}

func ExampleImages_Add() {
	app, err := core.New(nil, sprite.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	images := sprite.NewImages(app.World())
	handle, err := images.Add("blank", image.NewNRGBA(image.Rect(0, 0, 64, 32)))
	fmt.Println(images.Size(handle))
	fmt.Println(handle == sprite.ImageNamed("blank"), err)
	// Output:
	// 64 32
	// true <nil>
}
