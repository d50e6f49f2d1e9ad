package render

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// Camera shows the world from its entity's position and rotation, so a child of the player follows the player.
// With no camera, the origin is at the centre and a unit is a point: a pixel, on an ordinary display.
type Camera struct {
	Zoom     float32 `weft:"min=0" doc:"How many times larger things look; zero means 1."`
	Height   float32 `weft:"min=0" doc:"How many units fill the picture's height before zoom, whatever its size. With zero, a unit is a point."`
	Priority int32   `doc:"Of several cameras, the one with the highest priority is used, and of those the one with the lowest index."`
	Layers   Layers  `doc:"The layers that it shows; none means all."`
}

// Screen is the presentation resource that describes the picture. A window keeps it up to date.
type Screen struct {
	Width  int     `weft:"min=0" doc:"In pixels; zero while a window is minimised."`
	Height int     `weft:"min=0" doc:"In pixels; zero while a window is minimised."`
	Scale  float32 `weft:"min=0" doc:"Pixels in a point: 2 on a typical high-density display."`
	VSync  bool    `weft:"name=vsync" doc:"Whether frames keep pace with the display."`
}

func applySize(launch core.Launch, screen *Screen, view *View, views *Views) {
	if launch.Width > 0 {
		screen.Width, screen.Height = launch.Width, launch.Height
	}
	*view = Camera{}.View(transform.Pose{}, screen.size(), screen.Scale)
	views.List, views.Size = append(views.List[:0], *view), screen.size()
}

type cameraRow struct {
	Entity archetypes.Entity
	Camera *Camera `weft:"read"`
}

func aim(screen Screen, settings Settings, cameras *archetypes.Rows[cameraRow], poses *transform.Blended, view *View, views *Views) {
	var chosen archetypes.Entity
	var camera Camera
	for c := range cameras.All() {
		if chosen == 0 || c.Camera.Priority > camera.Priority ||
			c.Camera.Priority == camera.Priority && c.Entity.Index() < chosen.Index() {
			chosen, camera = c.Entity, *c.Camera
		}
	}
	pose, _ := poses.Of(chosen)
	*view = camera.View(pose, screen.size(), screen.Scale)
	view.Camera, view.Background = chosen, settings.Background.WithAlpha(1)
	*views = Views{List: append(views.List[:0], *view), Size: screen.size()}
}

func (s Screen) size() geom.Vec2 { return geom.Vec2{X: float32(s.Width), Y: float32(s.Height)} }

// View returns what the camera shows from a pose, in a picture of a size with scale pixels to the point.
// It ignores each number that would leave no picture.
func (c Camera) View(pose transform.Pose, size geom.Vec2, scale float32) View {
	v := View{PixelsPerUnit: positiveOr(scale, 1), Size: size, Area: geom.Rect{Max: size}, Layers: c.Layers}
	v.PixelsPerUnit = positiveOr(v.Size.Y/c.Height, v.PixelsPerUnit)
	v.PixelsPerUnit = fmath.Clamp(v.PixelsPerUnit*positiveOr(c.Zoom, 1), 1e-12, 1e12)
	if fmath.Finite(pose.Position.X + pose.Position.Y) {
		v.Center = pose.Position
	}
	if fmath.Finite(pose.Angle) {
		v.Angle = pose.Angle
	}
	return v
}

func positiveOr(v, otherwise float32) float32 {
	if v > 0 && fmath.Finite(v) {
		return v
	}
	return otherwise
}
