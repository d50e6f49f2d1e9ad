package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// View is a way to frame the scene. As a component, it marks the cameras that do so.
type View uint8

const (
	wide View = iota
	split
	pixels
)

// Names returns each view's name.
func (View) Names() []string { return []string{"wide", "split", "pixels"} }

func spawnCameras(show Show, c *archetypes.Commands) {
	switch show.View {
	case wide:
		c.Spawn(wide, render.Camera{}, views.Letterbox{Width: width, Height: height})
	case split:
		c.Spawn(split, transform.Position{X: -400, Y: 0}, views.Viewport{Width: 0.498}, views.Letterbox{Width: 398, Height: 450})
		c.Spawn(split, transform.Position{X: 430, Y: -170}, views.Viewport{X: 0.502}, views.Letterbox{Width: 318, Height: 360})
	case pixels:
		c.Spawn(pixels, render.Camera{Height: height}, views.PixelPerfect{Width: 426, Height: 240, Fill: true})
	}
}

type camera struct {
	Entity archetypes.Entity
	View   *View `weft:"read"`
}

func changeView(show Show, cameras *archetypes.Rows[camera], c *archetypes.Commands) {
	stale := false
	for old := range cameras.All() {
		if *old.View != show.View {
			c.Despawn(old.Entity)
			stale = true
		}
	}
	if stale {
		spawnCameras(show, c)
	}
}
