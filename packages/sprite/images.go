package sprite

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
)

// An Image is a handle to a [Picture]. It is the same in every run, and files hold its path. The zero Image is none.
//
// A sprite is not drawn while its image is on its way. If that fails, the sprite is magenta, and the cause is reported once.
type Image = assets.Handle[Picture]

// ImageNamed returns the handle for a path from the asset folder, or for the name of an added image, whether or not there
// is such an image yet. It needs no system parameter; with [Images], an error can quote a mistyped path.
func ImageNamed(name string) Image { return assets.Named[Picture](name) }

// Images is the system parameter that reaches the images, in any phase. It needs no GPU.
// Load, Remove and the rest are those of [assets.Of].
type Images struct{ assets.Of[Picture] }

// NewImages returns the way to a world's images from outside a system. It acts as in Startup.
func NewImages(w *archetypes.World) *Images { return &Images{*assets.NewOf[Picture](w)} }

// Add copies an image, whose colours are sRGB, and gives it a name. It replaces any other of that name, on every sprite,
// and stays until it is removed. It panics in a tick system.
func (im *Images) Add(name string, img image.Image) (Image, error) {
	if name == "" || img == nil {
		return 0, errors.New("an image needs a name and pixels")
	}
	if err := picture.CheckSize(img.Bounds().Dx(), img.Bounds().Dy()); err != nil {
		return 0, fmt.Errorf("image %s: %w", name, err)
	}
	return im.Of.Add(name, &Picture{*picture.New(img)}), nil
}

// Size returns an image's size in pixels, or zero if it has failed or is not ready. It waits and loads as [assets.Of.Get] does.
func (im *Images) Size(img Image) (width, height int) { return im.Get(img).Size() }

type sizeArgs struct {
	Image Image `doc:"The image to measure."`
}

func imageSize(args sizeArgs, images *Images) (geom.Vec2, error) {
	picture, err := images.Wait(args.Image)
	width, height := picture.Size()
	return geom.Vec2{X: float32(width), Y: float32(height)}, err
}
