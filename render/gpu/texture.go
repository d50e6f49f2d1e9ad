package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/bits"
)

// TextureUsage is a set of ways to bind a texture. Any texture can be written, read and copied,
// except that Depth32Float cannot be written, and on GL cannot be read or copied either.
type TextureUsage uint

// The uses of a texture. As a target or as storage, only its first level is used.
const (
	Sampled TextureUsage = 1 << iota
	RenderTarget
	StorageTexture

	allTextureUsages = 1<<iota - 1
)

// TextureOptions describes a two-dimensional texture.
type TextureOptions struct {
	Label string
	// MipLevels of zero means one. Each level halves the sides of the last, rounding down, to 1.
	Width, Height, MipLevels int
	Format                   Format
	Usage                    TextureUsage
	// Samples is 4 for a multisampled target, or else 0 or 1. A multisampled texture has one level and the usage
	// RenderTarget alone. It cannot be written, read or copied: a pass resolves it.
	Samples int
}

// Texture is an image in GPU memory. Its first row is the top one.
type Texture struct {
	object
	width, height, levels int
	format                Format
	usage                 TextureUsage
	multisampled          bool
}

// NewTexture returns a texture filled with zeros. It fails if a side is zero or beyond the
// device's [Limits], or if the format does not allow the usage.
func (d *Device) NewTexture(o TextureOptions) (*Texture, error) {
	o.MipLevels, o.Samples = cmp.Or(o.MipLevels, 1), cmp.Or(o.Samples, 1)
	t := &Texture{width: o.Width, height: o.Height, levels: o.MipLevels, format: o.Format, usage: o.Usage, multisampled: o.Samples > 1}
	err := d.create(&t.object, "texture", o.Label, func() (handle, error) {
		if err := o.check(d.limits); err != nil {
			return nil, err
		}
		return d.driver.newTexture(o)
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (o TextureOptions) check(limits Limits) error {
	longest := max(o.Width, o.Height)
	switch {
	case !o.Format.known():
		return fmt.Errorf("unknown %v", o.Format)
	case o.Usage&^allTextureUsages != 0:
		return fmt.Errorf("unknown usage %#x", o.Usage)
	case min(o.Width, o.Height) < 1 || longest > limits.MaxTextureSize:
		return fmt.Errorf("size %dx%d: each side must be from 1 to this device's limit of %d", o.Width, o.Height, limits.MaxTextureSize)
	case o.Width*o.Format.PixelSize() > limits.MaxBufferSize/o.Height:
		return fmt.Errorf("%dx%d pixels of %v exceed this device's limit of %d bytes", o.Width, o.Height, o.Format, limits.MaxBufferSize)
	case o.MipLevels < 1 || o.MipLevels > bits.Len(uint(longest)):
		return fmt.Errorf("%d mip levels: size %dx%d allows 1 to %d", o.MipLevels, o.Width, o.Height, bits.Len(uint(longest)))
	case o.Samples == 1:
	case o.Samples != 4:
		return errSamples
	case o.MipLevels > 1 || o.Usage != RenderTarget || o.Format == R32Float || o.Format == RGBA32Float:
		return errors.New("a multisampled texture has one level, the usage RenderTarget alone, and no 32-bit colours")
	}
	return nil
}

// Size returns the size of the first level in pixels.
func (t *Texture) Size() (w, h int) { return t.width, t.height }

// Format returns the texture's format.
func (t *Texture) Format() Format { return t.format }

// Write copies tightly packed rows into an area of one level, ahead of all the commands of the
// next Submit. Pixels must be exactly as long as the area needs, and may be reused at once.
// An error is returned by the next Submit; a nil texture has no device to tell, and panics.
func (t *Texture) Write(level int, area image.Rectangle, pixels []byte) {
	if err := t.checkWrite(level, area, len(pixels)); err != nil {
		failWrite("Texture.Write", t, err)
		return
	}
	if len(pixels) == 0 {
		return
	}
	d := t.device
	d.driver.writeTexture(t, level, area, d.scratch.Bytes(pixels))
	d.stats.Uploads++
	d.stats.UploadedBytes += uint64(len(pixels))
}

func (t *Texture) checkWrite(level int, area image.Rectangle, length int) error {
	if err := ready("texture", t); err != nil {
		return err
	}
	switch {
	case t.isFrame():
		return errFrameUse
	case t.multisampled:
		return errMultisampledUse
	case t.format == Depth32Float:
		return fmt.Errorf("%s is Depth32Float, which only a pass can write", t.name())
	case level < 0 || level >= t.levels:
		return fmt.Errorf("%s has no level %d", t.name(), level)
	}
	w, h := max(t.width>>level, 1), max(t.height>>level, 1)
	if area != area.Canon() || area.Min.X < 0 || area.Min.Y < 0 || area.Max.X > w || area.Max.Y > h {
		return fmt.Errorf("area %v is outside level %d of %s, which is %dx%d", area, level, t.name(), w, h)
	}
	if want := area.Dx() * area.Dy() * t.format.PixelSize(); length != want {
		return fmt.Errorf("area %v of %s needs %d bytes, not %d", area, t.name(), want, length)
	}
	return nil
}

// Read waits for earlier writes and submissions, then returns the first level as tightly packed
// rows. It allocates, and is too slow for every frame.
func (t *Texture) Read() ([]byte, error) {
	var pixels []byte
	err := ready("texture", t)
	if err == nil {
		err = t.device.checkCopyable(t)
	}
	if err == nil {
		pixels, err = t.device.driver.readTexture(t)
		err = t.device.explain(err)
	}
	if err != nil {
		return nil, fmt.Errorf("gpu: Texture.Read: %w", err)
	}
	return pixels, nil
}

// Release frees the texture once the bind groups and commands that use it are gone. It does
// nothing to a nil or released texture, or to a surface's frame.
func (t *Texture) Release() {
	if t != nil && !t.isFrame() {
		t.release()
	}
}

var (
	errFrameUse        = errors.New("a surface's frame can only be the target of a render pass")
	errMultisampledUse = errors.New("a multisampled texture can only be drawn to and resolved")
	errSamples         = errors.New("the samples of a pixel must be 1 or 4")
)

func (t *Texture) isFrame() bool {
	return t.device != nil && t.device.surface != nil && t == &t.device.surface.frame
}

// checkUse returns an error unless t can be used, and was made with the usage.
func (d *Device) checkUse(role string, t *Texture, usage TextureUsage) error {
	if err := d.check(role, t); err != nil || t.usage&usage != 0 {
		return err
	}
	if t.isFrame() {
		return errFrameUse
	}
	name := map[TextureUsage]string{Sampled: "Sampled", RenderTarget: "RenderTarget", StorageTexture: "StorageTexture"}[usage]
	return fmt.Errorf("%s was not made with the usage %s", t.name(), name)
}

func (d *Device) checkCopyable(t *Texture) error {
	if err := d.check("texture", t); err != nil {
		return err
	}
	if t.isFrame() {
		return errFrameUse
	}
	if t.multisampled {
		return errMultisampledUse
	}
	if t.format == Depth32Float && d.info.Backend == GL.String() {
		return fmt.Errorf("%s is Depth32Float, which GL cannot read or copy", t.name())
	}
	return nil
}

func (t *Texture) base() *object {
	if t == nil {
		return nil
	}
	return &t.object
}
