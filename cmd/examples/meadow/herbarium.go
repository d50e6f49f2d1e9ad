package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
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

	mounted []Card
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
		render3d.Sun{Direction: geom3.Vec3{X: 0.55, Y: -0.62, Z: -0.56}, Color: core.RGB(255, 244, 224), Intensity: 2.8,
			Shadows: render3d.Shadows{Distance: 400, Size: 1024, Cascades: 2}},
		render3d.Atmosphere{Zenith: core.RGB(70, 116, 160), Horizon: core.RGB(150, 182, 190), Ground: core.RGB(70, 96, 96), Ambient: 1.8, Backdrop: true})
}

// turf returns the place and the size of the disc that a plant stands on.
func turf(s *plants.Species, foot geom3.Point) (transform3d.Position, transform3d.Scale) {
	width := float32(s.Height * max(0.7, s.Spread))
	return transform3d.Position(foot.Add(geom3.Vec3{Y: -width / 80})), transform3d.Scale{X: width, Y: width / 40, Z: width}
}

func spawnTurf(c *archetypes.Commands, screen Screen, s *plants.Species, foot geom3.Point) {
	position, scale := turf(s, foot)
	c.Spawn(during{State: screen}, mesh.Mesh{Model: mesh.Named("cylinder")}, mesh.Tint{Color: core.RGB(84, 108, 56)}, mesh.Finish{Roughness: 1},
		position, scale, render.Layer{Index: studioLayer})
}

// frame returns the middle of a plant, and the distance from which a view of so many radians just holds it.
func frame(s *plants.Species, view float32) (middle geom3.Vec3, distance float32) {
	size := float32(s.Height * max(1.1, float32(s.Spread*1.15)))
	return geom3.Vec3{Y: float32(0.47 * s.Height)}, float32(0.54*size) / fmath.Tan(view/2)
}

// mountAlbum gives each species a plant and a camera of its own. All are presentation, and go with the screen.
func mountAlbum(album *Album, screen screens, flora plants.Flora, picture render.Screen, c *archetypes.Commands) {
	if screen.Current != Herbarium {
		album.mounted = album.mounted[:0]
	}
	// A card has no picture until the frame after its camera is spawned.
	if album.Cards = album.mounted; screen.Current != Herbarium || len(album.mounted) > 0 {
		return
	}
	const view = 0.4
	side, facing := max(picture.Height/5, 16), geom3.Euler(0, -0.17, 0)
	for i := range flora.Species {
		s, foot := &flora.Species[i], geom3.Point{X: apart * float64(i+1)}
		card := Card{s.Name, s.Height, sprite.ImageNamed("card of " + s.Name)}
		album.mounted = append(album.mounted, card)
		c.Spawn(during{State: Herbarium}, plants.Specimen{Species: s.Name}, transform3d.Position(foot), transform3d.Rotation{}, render.Layer{Index: studioLayer})
		spawnTurf(c, Herbarium, s, foot)
		middle, distance := frame(s, view)
		c.Spawn(during{State: Herbarium}, views.Texture{Image: card.Picture, Width: side, Height: side},
			render3d.Camera{FieldOfView: view, Near: distance / 2, Far: 1.5 * distance}, render.Camera{Layers: 1 << studioLayer},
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
