package views

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// Texture draws its camera into an image, and not to the screen. While the camera lasts, every sprite, mesh and material
// that has the image shows the view in its place. It wins over the other components of this package.
//
// Such cameras are drawn before all others, by priority from the lowest. One that sees an image which has not been drawn
// yet, such as its own, sees the last frame's.
type Texture struct {
	Image       sprite.Image `doc:"The image to stand in for."`
	Width       int          `weft:"min=0,max=8192" doc:"In pixels; zero takes the image's."`
	Height      int          `weft:"min=0,max=8192" doc:"In pixels; zero takes the image's."`
	Background  render.Color `doc:"What shows where nothing is drawn. With no alpha, it is that of render.Settings."`
	Transparent bool         `doc:"Leaves the image transparent where nothing is drawn."`
}

// size is zero while the image that gives it is on its way, or has failed.
func (t *Texture) size(images *sprite.Images) geom.Vec2 {
	width, height := t.Width, t.Height
	if width <= 0 || height <= 0 {
		width, height = images.Size(t.Image)
	}
	return geom.Vec2{X: float32(side(t.Width, width)), Y: float32(side(t.Height, height))}
}

// outputs holds the textures that cameras draw to.
type outputs struct{ all []output }

type output struct {
	image   sprite.Image
	texture *gpu.Texture
	used    bool
}

func (o *outputs) attach(f *render.Frame, targets *archetypes.Reader[Texture], textures *sprite.Textures, errs *archetypes.Errors) {
	if f.Fresh {
		o.all = nil
	}
	for i := range f.Views {
		v := &f.Views[i]
		target, ok := targets.Get(v.Camera)
		if !ok || target.Image == 0 || v.Size.X < 1 || v.Size.Y < 1 {
			continue
		}
		out := o.find(target.Image)
		if out.used {
			errs.Report(fmt.Errorf("camera %v draws to the same image as another, so it is left out", v.Camera))
			continue
		}
		if err := out.fit(f.Device, int(v.Size.X), int(v.Size.Y)); err != nil {
			errs.Report(fmt.Errorf("camera %v: %w", v.Camera, err))
			continue
		}
		out.used, v.Output = true, out.texture
		textures.Show(out.image, out.texture)
	}
	o.all = slices.DeleteFunc(o.all, func(out output) bool {
		if !out.used {
			textures.Show(out.image, nil)
			out.texture.Release()
		}
		return !out.used
	})
	for i := range o.all {
		o.all[i].used = false
	}
}

func (o *outputs) find(image sprite.Image) *output {
	i := slices.IndexFunc(o.all, func(out output) bool { return out.image == image })
	if i < 0 {
		i, o.all = len(o.all), append(o.all, output{image: image})
	}
	return &o.all[i]
}

func (o *output) fit(device *gpu.Device, width, height int) (err error) {
	if o.texture != nil {
		if w, h := o.texture.Size(); w == width && h == height {
			return nil
		}
		o.texture.Release()
	}
	o.texture, err = device.NewTexture(gpu.TextureOptions{
		Label: "a camera's image", Width: width, Height: height, Format: gpu.RGBA8SRGB, Usage: gpu.RenderTarget | gpu.Sampled,
	})
	return err
}
