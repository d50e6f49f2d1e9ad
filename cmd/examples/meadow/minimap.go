package main

import (
	"image"
	"image/color"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

const (
	mapSide, mapScale = 224, 6 // in pixels, and metres to each
	// mapRows is how many are painted in a frame, when all must be.
	mapRows = 4
)

// A Minimap is the land around the player. It scrolls, so that only its edges are painted anew.
type Minimap struct {
	Image sprite.Image `doc:"What shows it."`

	chart   ground.Map
	picture *image.RGBA
	// rows counts those that have been painted, from the top.
	rows    int
	changed bool
	texture *gpu.Texture
}

// A Marker shows on the minimap which way the player looks.
type Marker struct{}

func addMinimap(r *core.Registrar) {
	core.Resource(r, Minimap{Image: sprite.ImageNamed("minimap"), picture: image.NewRGBA(image.Rect(0, 0, mapSide, mapSide))},
		core.Presentation(), core.Doc("The land around the player."))
	core.Component[Marker](r, core.Presentation(), core.Doc("Shows on the minimap which way the player looks."))
	r.System(phases.Startup, spawnMarker)
	r.System(phases.PreRender, chart)
	r.System(phases.PreRender, placeMarker)
	render.System(r, render.Plan, sendMap)
}

func chart(m *Minimap, w terrain.World, screen screens, players *archetypes.Rows[watched]) {
	p, ok := players.Single()
	if !ok || screen.Current != Loading && screen.Current != Playing {
		return
	}
	last := m.chart
	m.chart = ground.Map{World: w, X: math.Round(p.Position.X/mapScale) * mapScale, Z: math.Round(p.Position.Z/mapScale) * mapScale, Scale: mapScale}
	east, south := (m.chart.X-last.X)/mapScale, (m.chart.Z-last.Z)/mapScale
	if last.World != w || !(math.Abs(east)+math.Abs(south) < mapSide/4) {
		m.rows = 0
	} else if east != 0 || south != 0 {
		m.scroll(int(east), int(south))
	}
	if m.rows < mapSide {
		m.paint(image.Rect(0, m.rows, mapSide, m.rows+mapRows))
		m.rows += mapRows
	}
}

func (m *Minimap) scroll(east, south int) {
	// What wraps round from one row to the next lands in a strip that is painted over.
	pixels, by := m.picture.Pix, 4*(south*mapSide+east)
	copy(pixels[max(-by, 0):], pixels[max(by, 0):])
	kept := m.picture.Rect.Intersect(m.picture.Rect.Sub(image.Pt(east, south)))
	m.paint(image.Rect(0, 0, mapSide, kept.Min.Y))
	m.paint(image.Rect(0, kept.Max.Y, mapSide, mapSide))
	m.paint(image.Rect(0, 0, kept.Min.X, mapSide))
	m.paint(image.Rect(kept.Max.X, 0, mapSide, mapSide))
	if m.rows < mapSide {
		m.rows = max(m.rows-south, 0)
	}
}

func (m *Minimap) paint(area image.Rectangle) {
	m.chart.Paint(m.picture, area.Intersect(m.picture.Rect))
	m.changed = true
}

func sendMap(f *render.Frame, m *Minimap, textures *sprite.Textures) {
	if f.Fresh {
		var err error
		m.texture, err = f.Device.NewTexture(gpu.TextureOptions{Label: "minimap", Width: mapSide, Height: mapSide, Format: gpu.RGBA8SRGB, Usage: gpu.Sampled})
		if err != nil {
			f.Fail(err)
			return
		}
		textures.Show(m.Image, m.texture)
	}
	if f.Fresh || m.changed {
		m.texture.Write(0, m.picture.Rect, m.picture.Pix)
		m.changed = false
	}
}

// spawnMarker paints a dot with a beam.
func spawnMarker(images *sprite.Images, c *archetypes.Commands) error {
	const half = 96
	picture := image.NewNRGBA(image.Rect(0, 0, 2*half, 2*half))
	for i := range 4 * half * half {
		x, y := float32(i%(2*half))+0.5-half, half-0.5-float32(i/(2*half))
		away := fmath.Hypot(x, y)
		beam := fmath.Clamp((y*0.8-fmath.Abs(x))/2, 0, 1) * max(1-away/half, 0) * 0.8
		dot, rim := fmath.Clamp(8-away, 0, 1), fmath.Clamp(11-away, 0, 1)
		shade := uint8(255 - 225*(rim-dot))
		picture.SetNRGBA(i%(2*half), i/(2*half), color.NRGBA{R: shade, G: shade, B: shade, A: uint8(255 * max(beam, rim))})
	}
	beam, err := images.Add("marker", picture)
	c.Spawn(archetypes.Presentation{}, Marker{}, sprite.Sprite{Image: beam, Z: ui.Z + 1}, render.Layer{Interface: true},
		transform.Position{}, transform.Rotation{})
	return err
}

type marker struct {
	Sprite   *sprite.Sprite
	Position *transform.Position
	Rotation *transform.Rotation
	_        archetypes.With[Marker]
	_        archetypes.With[archetypes.Presentation]
}

func placeMarker(markers *archetypes.Rows[marker], players *archetypes.Rows[watched], poses *transform3d.Blended,
	widgets *ui.Widgets, screen screens, picture render.Screen,
) {
	p, _ := players.Single()
	pose, _ := poses.Of(p.Entity)
	area, shown := widgets.Rect(widgets.Find("minimap"))
	for m := range markers.All() {
		at, scale := area.Center(), max(picture.Scale, 1)
		m.Sprite.Hidden, m.Sprite.Width = !shown || screen.Current != Playing, area.Size().X/2/scale
		*m.Position = transform.Position{X: (at.X - float32(picture.Width)/2) / scale, Y: (float32(picture.Height)/2 - at.Y) / scale}
		m.Rotation.Angle, _, _ = pose.Rotation.Euler()
	}
}
