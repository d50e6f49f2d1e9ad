package main

import (
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform3d"
)

// mount makes a file on disk an asset, along with those beside it, and returns its path among the assets.
func mount(library *assets.Library, file string) string {
	if _, err := os.Stat(file); err != nil {
		return file
	}
	library.Mount(os.DirFS(filepath.Dir(file)))
	return filepath.Base(file)
}

// showModel stands a model in the middle of the court, at a size that fills the view.
func showModel(c *archetypes.Commands, models *mesh.Models, path, clip string) error {
	const across = 6
	file := models.Handle(path)
	model, err := models.Wait(file)
	if err != nil {
		_ = models.TakeProblem(err) // It ends the game, so it need not be reported too.
		return err
	}
	contents := gltf.Describe(model)
	if clip == "" && len(contents.Clips) > 0 {
		clip = contents.Clips[0].Name
	}
	scale := across / max(contents.Bounds.Size().Length(), 1e-6)
	middle, height := contents.Bounds.Center().Scale(scale), contents.Bounds.Size().Y*scale
	// A flat one must not fight with the floor.
	lift := height/2 + 0.01
	c.Spawn(gltf.Model{File: file}, gltf.Player{Clip: clip}, at(-middle.X, lift-middle.Y, -middle.Z), transform3d.Scale{X: scale, Y: scale, Z: scale})
	spawnCamera(c, geom3.Point{Y: float64(lift)}, 1.25*across, -0.7)
	return nil
}
