package views

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

type camera struct {
	Entity       archetypes.Entity
	Camera       *render.Camera `weft:"read"`
	Viewport     *Viewport      `weft:"read,optional"`
	Texture      *Texture       `weft:"read,optional"`
	Letterbox    *Letterbox     `weft:"read,optional"`
	PixelPerfect *PixelPerfect  `weft:"read,optional"`
}

// rank puts textures first, then the main view, then the viewports.
func (c camera) rank() int {
	switch {
	case c.Texture != nil:
		return 0
	case c.Viewport != nil:
		return 2
	}
	return 1
}

// compare orders cameras from the back to the front.
func compare(a, b camera) int {
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Camera.Priority, b.Camera.Priority), cmp.Compare(a.Entity.Index(), b.Entity.Index()))
}

// An arranger turns the cameras into the frame's views.
type arranger struct {
	chosen []camera
	// origin is the camera of a game that has none.
	origin render.Camera
	warned bool
}

// stage is what views are made from.
type stage struct {
	cameras  *archetypes.Rows[camera]
	poses    transform.Blended
	images   sprite.Images
	screen   *render.Screen
	settings *render.Settings
}

func (s *stage) Bind(scope *archetypes.Scope) {
	s.cameras = archetypes.NewRows[camera](scope)
	s.poses.Bind(scope)
	s.images.Bind(scope)
	s.screen, s.settings = archetypes.ReadResource[render.Screen](scope), archetypes.ReadResource[render.Settings](scope)
}

func (a *arranger) arrange(from *stage, main *render.View, views *render.Views, errs *archetypes.Errors) {
	a.choose(from, errs)
	views.List = views.List[:0]
	found := false
	for _, c := range a.chosen {
		v, bars := from.view(c, views.Size)
		if views.List = append(views.List, v); !found && c.Texture == nil {
			*main, views.Bars, found = v, bars, true
		}
	}
	clear(a.chosen)
}

// choose lists the cameras to draw, in order.
func (a *arranger) choose(from *stage, errs *archetypes.Errors) {
	a.chosen = a.chosen[:0]
	main, split := camera{Camera: &a.origin}, false
	for c := range from.cameras.All() {
		if c.rank() != 1 {
			a.chosen, split = append(a.chosen, c), split || c.Texture == nil
		} else if main.Entity == 0 || cmp.Or(cmp.Compare(c.Camera.Priority, main.Camera.Priority), compare(main, c)) > 0 {
			main = c
		}
	}
	if len(a.chosen) > MaxViews {
		if !a.warned {
			errs.Report(fmt.Errorf("%d cameras have a viewport or a texture, and only %d are drawn", len(a.chosen), MaxViews))
		}
		a.chosen, a.warned = a.chosen[:MaxViews], true
		split = slices.ContainsFunc(a.chosen, func(c camera) bool { return c.Texture == nil })
	}
	if main.Entity != 0 || !split {
		a.chosen = append(a.chosen, main)
	}
	slices.SortFunc(a.chosen, compare)
}

func (s *stage) view(c camera, picture geom.Vec2) (v render.View, bars render.Color) {
	pose, _ := s.poses.Of(c.Entity)
	room, behind := geom.Rect{Max: picture}, s.settings.Background.WithAlpha(1)
	if c.Viewport != nil {
		room, behind = c.Viewport.area(picture), background(c.Viewport.Background, c.Viewport.Transparent, behind)
	}
	switch {
	case c.Texture != nil:
		v = c.Camera.View(pose, c.Texture.size(&s.images), 1)
		v.Area, behind = geom.Rect{}, background(c.Texture.Background, c.Texture.Transparent, s.settings.Background)
	case c.PixelPerfect != nil:
		v, bars = c.PixelPerfect.view(*c.Camera, pose, room), c.PixelPerfect.Bars
	case c.Letterbox != nil:
		v, bars = c.Letterbox.view(*c.Camera, pose, room), c.Letterbox.Bars
	default:
		v = c.Camera.View(pose, room.Size(), s.screen.Scale)
		v.Area = room
	}
	v.Camera, v.Background = c.Entity, behind
	return v, bars
}
