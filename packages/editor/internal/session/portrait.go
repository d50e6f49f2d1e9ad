package session

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
)

const (
	portraitSide = 256
	// portraitFill is the part of the picture that its subject should take up.
	portraitFill = 0.84
	// maxShots bounds the search for a 3D subject's size.
	maxShots = 6
)

// sittingTicks returns how long a kind of asset is previewed before its picture is taken, or zero if it gets none.
func sittingTicks(kind string) int {
	switch kind {
	case "particle effect":
		return 30
	case "prefab", "model", "tile map", "sheet", "skeleton":
		return settlingTicks
	}
	return 0
}

// portrait draws an asset alone in the world, and then puts everything back. It is made of simulated entities and previewed,
// since it is systems and hooks that give a sheet its frame, a model its nodes and a map its objects.
func (s *Session) portrait(path, kind string) (picture *image.RGBA, err error) {
	if sittingTicks(kind) == 0 {
		return nil, fmt.Errorf("%s: there are no thumbnails of such files", path)
	} else if s.mode != editing {
		return nil, conflict("playing", "%s is drawn only while editing", path)
	}
	r, err := s.recipe(createArgs{Asset: path})
	var world archetypes.Snapshot
	if err == nil {
		err = s.w.Snapshot(&world)
	}
	if err != nil {
		return nil, err
	}
	screen, settings := archetypes.Resource[render.Screen](s.w), archetypes.Resource[render.Settings](s.w)
	view, views := archetypes.Resource[render.View](s.w), archetypes.Resource[render.Views](s.w)
	s.viewport.putAway(s.w)
	defer keep(screen)()
	defer keep(settings)()
	defer keep(view)()
	defer keep(views)()
	defer keep(&s.selection)()
	// A system that fails without the game's other entities must not stop the scene's previews.
	defer keep(&s.failure)()
	defer keep(&s.preview)()
	defer func(was viewport) {
		s.viewport.putAway(s.w)
		s.viewport = was
		err = errors.Join(err, s.w.Restore(&world), s.placeCamera())
	}(s.viewport)

	views.List = slices.Clone(views.List)
	if archetypes.Resource[core.Launch](s.w).Headless {
		screen.Width, screen.Height, screen.Scale = portraitSide, portraitSide, 1
	}
	for _, e := range s.simulated() {
		_ = s.w.Despawn(e) // It can have gone with another.
	}
	if err = s.spawn(r); err == nil {
		err = s.director.Settle()
	}
	if err == nil {
		err = s.director.Step(core.Previewing, sittingTicks(kind))
	}
	if err != nil {
		return nil, err
	}
	settings.Background = core.RGB(0x2a, 0x2f, 0x3a)
	if s.aimAsGame(); s.viewport.Solid {
		picture, err = s.solidPortrait()
	} else {
		picture, err = s.flatPortrait(screen)
	}
	if err != nil {
		return nil, err
	}
	seen := subjectOf(picture)
	if seen.Empty() {
		return nil, fmt.Errorf("%s: it draws nothing", path)
	}
	// A frame of a sheet can be mostly clear.
	return square(picture, seen, int(float32(max(seen.Dx(), seen.Dy()))/portraitFill+1)), nil
}

// square returns the part of a picture that is in a square around the middle of a rectangle.
func square(picture *image.RGBA, around image.Rectangle, side int) *image.RGBA {
	corner := around.Min.Add(around.Max).Sub(image.Pt(side, side)).Div(2)
	return picture.SubImage(image.Rect(0, 0, side, side).Add(corner)).(*image.RGBA)
}

// keep returns a function that gives a variable its present value again.
func keep[T any](variable *T) func() {
	was := *variable
	return func() { *variable = was }
}

// shoot returns the square in the middle of what a camera shows.
func (s *Session) shoot(c camera) (*image.RGBA, error) {
	s.viewport.camera, s.viewport.Own = c, true
	if err := s.placeCamera(); err != nil {
		return nil, err
	}
	picture, err := s.director.Screenshot()
	if err != nil {
		return nil, err
	}
	return square(picture, picture.Rect, min(picture.Rect.Dx(), picture.Rect.Dy())), nil
}

func (s *Session) flatPortrait(screen *render.Screen) (*image.RGBA, error) {
	outlines, err := s.outlinesOf(s.simulated())
	if err != nil {
		return nil, err
	}
	// A lamp of its own would leave the rest of it in the dark.
	if ambient := s.types.named("light.Ambient"); ambient != nil {
		s.w.Spawn(ambient.Default)
	}
	var corners []geom.Vec2
	for _, o := range outlines {
		for _, corner := range o.Corners {
			corners = append(corners, geom.Vec2(corner))
		}
	}
	if corners == nil {
		corners = []geom.Vec2{{X: -48, Y: -48}, {X: 48, Y: 48}}
	}
	bounds := geom.Bounds(corners)
	zoom := portraitFill * float32(min(screen.Width, screen.Height)) / screen.Scale / max(bounds.Size().X, bounds.Size().Y, 1e-3)
	return s.shoot(camera{X: float64(bounds.Center().X), Y: float64(bounds.Center().Y), Zoom: zoom})
}

// solidPortrait finds its subject's size by looking, since nothing measures what is drawn in 3D.
func (s *Session) solidPortrait() (picture *image.RGBA, err error) {
	s.w.Spawn(s.types.named("render3d.Sun").Default)
	const yaw, pitch = 0.6, -0.4
	turn, middle, distance := geom3.Euler(yaw, pitch, 0), geom3.Vec3{}, float32(8)
	for range maxShots {
		eye := middle.Add(turn.Rotate(geom3.Vec3{Z: distance}))
		picture, err = s.shoot(camera{Solid: true, X: float64(eye.X), Y: float64(eye.Y), Z: float64(eye.Z), Yaw: yaw, Pitch: pitch})
		if err != nil {
			return nil, err
		}
		seen, side := subjectOf(picture), float32(picture.Rect.Dx())
		fill := float32(max(seen.Dx(), seen.Dy())) / side
		if seen.Empty() || !seen.In(picture.Rect.Inset(1)) {
			distance *= 1.25 + 3*fmath.Floor(max(fill, 1-fill))
			continue
		} else if fill > 0.4 {
			break
		}
		off, unit := seen.Min.Add(seen.Max).Sub(picture.Rect.Min.Add(picture.Rect.Max)), distance*fmath.Tan(fieldOfView/2.0)/side
		middle = middle.Add(turn.Rotate(geom3.Vec3{X: float32(off.X) * unit, Y: -float32(off.Y) * unit}))
		// Nearer parts grow faster than the whole, so it goes only most of the way.
		distance *= 1.2 * fill / portraitFill
	}
	return picture, nil
}

// subjectOf returns the part of a picture that differs from its top left pixel.
func subjectOf(picture *image.RGBA) (seen image.Rectangle) {
	ground := picture.RGBAAt(picture.Rect.Min.X, picture.Rect.Min.Y)
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > 3 }
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if c := picture.RGBAAt(x, y); apart(c.R, ground.R) || apart(c.G, ground.G) || apart(c.B, ground.B) {
				seen = seen.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return seen
}
