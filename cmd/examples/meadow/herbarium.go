package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// An Album has a card for each species while the herbarium is open.
type Album struct {
	Cards []Card `doc:"In the order of the flora."`
}

// A Card shows a species.
type Card struct {
	Name    string       `doc:"The species'."`
	Height  float32      `doc:"In metres."`
	Picture sprite.Image `doc:"What a camera draws it to."`
}

// The plants stand in a row, so far apart that no camera sees or is shaded by a neighbour.
const apart = 2000

func addHerbarium(r *core.Registrar) {
	core.Resource(r, Album{}, core.Presentation(), core.Doc("The herbarium's cards."))
	r.System(phases.Startup, lightStudio)
	r.System(phases.PreRender, mountAlbum)
	r.System(phases.PreRender, turnExhibits)
}

func lightStudio(c *archetypes.Commands) {
	c.Spawn(archetypes.Presentation{}, render.Layer{Index: studioLayer},
		render3d.Sun{Direction: geom3.Vec3{X: 0.55, Y: -0.62, Z: -0.56}, Color: core.RGB(255, 244, 224), Intensity: 2.8},
		render3d.Atmosphere{Zenith: core.RGB(150, 180, 215), Horizon: core.RGB(214, 220, 210), Ground: core.RGB(110, 118, 90)})
}

// frame returns the middle of a plant, and the distance from which a view of so many radians just holds it.
func frame(s *plants.Species, view float32) (middle geom3.Vec3, distance float32) {
	size := float32(s.Height * max(1.1, float32(s.Spread*1.15)))
	return geom3.Vec3{Y: s.Height / 2}, float32(0.56*size) / fmath.Tan(view/2)
}

// mountAlbum gives each species a plant and a camera of its own. All are presentation, and go with the screen.
func mountAlbum(album *Album, screen screens, flora plants.Flora, options Options, picture render.Screen, c *archetypes.Commands) {
	if screen.Current != Herbarium {
		album.Cards = album.Cards[:0]
	}
	if screen.Current != Herbarium || len(album.Cards) > 0 {
		return
	}
	const view = 0.4
	side, facing := max(picture.Height/5, 16), geom3.Euler(0, -0.12, 0)
	for i := range flora.Species {
		s, foot := &flora.Species[i], geom3.Point{X: apart * float64(i+1)}
		card := Card{s.Name, s.Height, sprite.ImageNamed("card of " + s.Name)}
		album.Cards = append(album.Cards, card)
		c.Spawn(during{State: Herbarium}, plants.Specimen{Species: s.Name}, transform3d.Position(foot), transform3d.Rotation{}, render.Layer{Index: studioLayer})
		middle, distance := frame(s, view)
		c.Spawn(during{State: Herbarium}, views.Texture{Image: card.Picture, Width: side, Height: side, Background: core.RGB(226, 222, 200)},
			render3d.Camera{FieldOfView: view, Near: distance / 2, Far: 1.5 * distance, Aliased: options.Quality == Low}, render.Camera{Layers: 1 << studioLayer},
			transform3d.Position(foot.Add(middle).Add(facing.Rotate(geom3.Vec3{Z: distance}))), transform3d.Rotation(facing),
			post.Effects{{ToneMap: film()}})
	}
}

type exhibit struct {
	Rotation *transform3d.Rotation
	_        archetypes.With[plants.Specimen]
	_        archetypes.With[archetypes.Presentation]
}

func turnExhibits(f core.Frame, exhibits *archetypes.Rows[exhibit]) {
	for e := range exhibits.All() {
		*e.Rotation = transform3d.Rotation(geom3.AxisAngle(geom3.Vec3{Y: 1}, 0.35*f.Delta).Mul(geom3.Quat(*e.Rotation)))
	}
}
