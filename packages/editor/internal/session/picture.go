package session

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/editor/internal/server"
	"github.com/weft-engine/weft/render"
)

const maxPictureSide = 4096

type pictureSize struct {
	Width  int     `doc:"In pixels, for a game with no window; left out, as it was. A window keeps its own size."`
	Height int     `doc:"Likewise."`
	Scale  float32 `doc:"Pixels in a point; left out, 1."`
}

// resize reports whether the screen had another size.
func (s *Session) resize(to pictureSize) (bool, error) {
	switch {
	case to.Width == 0 && to.Height == 0:
		return false, nil
	case min(to.Width, to.Height) < 1 || max(to.Width, to.Height) > maxPictureSide || to.Scale < 0 || to.Scale > 8:
		return false, fmt.Errorf("each side must be from 1 to %d, and the scale at most 8", maxPictureSide)
	case !archetypes.Resource[core.Launch](s.w).Headless:
		return false, nil
	}
	screen := archetypes.Resource[render.Screen](s.w)
	was := pictureSize{screen.Width, screen.Height, screen.Scale}
	to.Scale = max(cmp.Or(to.Scale, 1), 0.25)
	screen.Width, screen.Height, screen.Scale = to.Width, to.Height, to.Scale
	return was != to, nil
}

type pictureArgs struct {
	Picture pictureSize `doc:"The width, height and scale of the picture that the pixels are of; left out, the last that any client asked for."`
}

// lookAt makes the views those of a client's picture. Only drawing lays them out.
func (s *Session) lookAt(args pictureArgs) error {
	resized, err := s.resize(args.Picture)
	if err != nil {
		return fmt.Errorf("picture: %w", err)
	} else if !resized {
		return nil
	}
	if err = s.placeCamera(); err == nil {
		_, err = s.director.Screenshot()
	}
	return err
}

type frameArgs struct {
	pictureSize
	Format string `doc:"png, unless it is one of these, which the page uses: raw or jpeg, after a little-endian 32-bit length and that much JSON that says what the picture shows."`
}

// A caption says what a picture shows.
type caption struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Scale  float32 `json:"scale"`
	Camera camera  `json:"camera"`
	// Origin, Right and Down take a pixel to the 2D world: origin + x × right + y × down.
	Origin   point     `json:"origin"`
	Right    point     `json:"right"`
	Down     point     `json:"down"`
	Selected []outline `json:"selected"`
	Markers  []outline `json:"markers"`
	Revision int       `json:"revision"`
	Ticks    int       `json:"ticks"`
}

func (s *Session) frame(args frameArgs) (server.Blob, error) {
	if !slices.Contains([]string{"", "png", "raw", "jpeg"}, args.Format) {
		return server.Blob{}, fmt.Errorf("the format %.40q is not one of png, raw and jpeg", args.Format)
	}
	if _, err := s.resize(args.pictureSize); err != nil {
		return server.Blob{}, err
	}
	if err := s.placeCamera(); err != nil {
		return server.Blob{}, err
	}
	renderer := archetypes.Resource[render.Renderer](s.w)
	renderer.ProfileScreenshots(true)
	defer renderer.ProfileScreenshots(false)
	picture, err := s.director.Screenshot()
	if err != nil {
		return server.Blob{}, err
	} else if args.Format == "" || args.Format == "png" {
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		return server.Blob{Type: "image/png", Write: func(out io.Writer) error { return encoder.Encode(out, picture) }}, nil
	}
	screen := archetypes.Resource[render.Screen](s.w)
	c := caption{Width: picture.Rect.Dx(), Height: picture.Rect.Dy(), Scale: screen.Scale, Camera: s.viewport.camera, Revision: s.revision, Ticks: s.monitor.Ticks()}
	view := archetypes.Resource[render.View](s.w)
	// Over a long way, so that rounding in float32 does not spoil the steps.
	origin := view.ToWorld(geom.Vec2{})
	c.Origin, c.Right = pointOf(origin), pointOf(view.ToWorld(geom.Vec2{X: 4096}).Sub(origin).Scale(1.0/4096))
	c.Down = pointOf(view.ToWorld(geom.Vec2{Y: 4096}).Sub(origin).Scale(1.0 / 4096))
	if c.Selected, c.Markers, err = s.outlines(); err != nil {
		return server.Blob{}, err
	}
	text, err := json.Marshal(c)
	return server.Blob{Type: "application/octet-stream", Write: func(out io.Writer) error {
		if _, err := out.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...)); err != nil {
			return err
		} else if args.Format == "jpeg" {
			return jpeg.Encode(out, picture, &jpeg.Options{Quality: 90})
		}
		_, err := out.Write(picture.Pix)
		return err
	}}, err
}
