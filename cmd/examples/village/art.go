package main

import (
	"bytes"
	"embed"
	"image"
	"image/png"
	"io/fs"

	"github.com/weft-engine/weft/cmd/examples/village/sheet"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
)

//go:generate go run ./paint

//go:embed assets
var files embed.FS

const sheetFile = "sheet.png"

// mountArt makes the embedded folder the game's assets. A sprite's image is then loaded when it is first needed.
func mountArt(r *core.Registrar) {
	folder, err := fs.Sub(files, "assets")
	if err != nil {
		r.Fail(err)
		return
	}
	core.Needed[assets.Library](r).Mount(folder)
}

// flat returns a picture that lies on the ground.
func flat(region sprite.Region, z float32) sprite.Sprite {
	return sprite.Sprite{Image: sprite.ImageNamed(sheetFile), Region: region, Z: z, Filter: sprite.Nearest}
}

// standing returns a picture whose feet are at its entity's position, so that y-sorting compares feet.
func standing(region sprite.Region) sprite.Sprite {
	s := flat(region, 0)
	s.Pivot = geom.Vec2{Y: sheet.Ground/float32(region.Height) - 0.5}
	s.YSort = true
	return s
}

// dressWindow makes a house the icon, and a hand the cursor.
func dressWindow(w *window.Window) error {
	data, err := files.ReadFile("assets/" + sheetFile)
	if err != nil {
		return err
	}
	all, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	w.SetIcon(all.(*image.NRGBA).SubImage(image.Rect(0, 0, int(sheet.Houses.Width), int(sheet.Houses.Height))))
	w.Cursor = window.CursorHand
	return nil
}
