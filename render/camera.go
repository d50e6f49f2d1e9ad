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
}

// Screen is the presentation resource that describes the picture. A window keeps it up to date.
type Screen struct {
	Width  int     `weft:"min=0" doc:"In pixels; zero while a window is minimised."`
	Height int     `weft:"min=0" doc:"In pixels; zero while a window is minimised."`
	Scale  float32 `weft:"min=0" doc:"Pixels in a point: 2 on a typical high-density display."`
	VSync  bool    `weft:"name=vsync" doc:"Whether frames keep pace with the display."`
}

// View is the presentation resource that says what the picture shows. It is set at the end of PreRender,
// so earlier systems see the last frame's.
type View struct {
	Center        geom.Vec2 `weft:"readonly" doc:"The point of the world in the middle of the picture."`
	Angle         float32   `weft:"readonly" doc:"The camera's rotation, in radians."`
	PixelsPerUnit float32   `weft:"readonly" doc:"How many pixels long a unit is drawn."`
	Size          geom.Vec2 `weft:"readonly" doc:"The picture's size, in pixels."`
}

// ToWorld returns the point of the world at a place in the picture, in pixels from its top left corner.
func (v View) ToWorld(pixel geom.Vec2) geom.Vec2 {
	offset := geom.Vec2{X: pixel.X - v.Size.X/2, Y: v.Size.Y/2 - pixel.Y}
	return v.Center.Add(offset.Scale(1 / v.PixelsPerUnit).Rotate(v.Angle))
}

// ToScreen is the inverse of [View.ToWorld].
func (v View) ToScreen(point geom.Vec2) geom.Vec2 {
	offset := point.Sub(v.Center).Rotate(-v.Angle).Scale(v.PixelsPerUnit)
	return geom.Vec2{X: v.Size.X/2 + offset.X, Y: v.Size.Y/2 - offset.Y}
}

// Bounds returns the smallest upright rectangle of the world that holds all that the picture shows.
func (v View) Bounds() geom.Rect {
	sin, cos := fmath.SinCos(v.Angle)
	sin, cos = fmath.Abs(sin), fmath.Abs(cos)
	half := geom.Vec2{X: v.Size.X*cos + v.Size.Y*sin, Y: v.Size.X*sin + v.Size.Y*cos}.Scale(0.5 / v.PixelsPerUnit)
	return geom.Rect{Min: v.Center.Sub(half), Max: v.Center.Add(half)}
}

func applySize(launch core.Launch, screen *Screen, view *View) {
	if launch.Width > 0 {
		screen.Width, screen.Height = launch.Width, launch.Height
	}
	*view = screen.view(Camera{}, transform.Pose{})
}

type cameraRow struct {
	Entity archetypes.Entity
	Camera *Camera `weft:"read"`
}

func aim(screen Screen, cameras *archetypes.Rows[cameraRow], poses *transform.Blended, view *View) {
	var chosen archetypes.Entity
	var camera Camera
	for c := range cameras.All() {
		if chosen == 0 || c.Camera.Priority > camera.Priority ||
			c.Camera.Priority == camera.Priority && c.Entity.Index() < chosen.Index() {
			chosen, camera = c.Entity, *c.Camera
		}
	}
	pose, _ := poses.Of(chosen)
	*view = screen.view(camera, pose)
}

// view ignores each number that would leave no picture.
func (s Screen) view(camera Camera, pose transform.Pose) View {
	v := View{PixelsPerUnit: positiveOr(s.Scale, 1), Size: geom.Vec2{X: float32(s.Width), Y: float32(s.Height)}}
	v.PixelsPerUnit = positiveOr(v.Size.Y/camera.Height, v.PixelsPerUnit)
	v.PixelsPerUnit = fmath.Clamp(v.PixelsPerUnit*positiveOr(camera.Zoom, 1), 1e-12, 1e12)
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
