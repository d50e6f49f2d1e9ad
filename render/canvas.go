package render

import (
	"slices"

	"github.com/weft-engine/weft/render/gpu"
)

// A Canvas is a texture to draw to and then read, on loan from the frame. Compute shaders can write to one of half floats.
type Canvas struct {
	Texture *gpu.Texture
	// Group has the texture at binding 0, and a smooth sampler that clamps at 1. Its layout is Frame.CanvasLayout.
	Group *gpu.BindGroup

	lent bool
	// used is the last frame that borrowed it.
	used uint64
}

// canvasFrames is how long a canvas is kept unused. It is short, since a window that is being resized leaves some each frame.
const canvasFrames = 3

// Borrow returns a canvas, with anything on it, until [Frame.Return] or the end of the frame. A frame that borrows as
// the last one did gets the same canvases. If there is none to be had, the frame fails, and the canvas is empty.
func (f *Frame) Borrow(width, height int, format gpu.Format) *Canvas {
	for _, c := range f.canvases {
		if w, h := c.Texture.Size(); !c.lent && w == width && h == height && c.Texture.Format() == format {
			c.lent, c.used = true, f.number
			return c
		}
	}
	c := &Canvas{lent: true, used: f.number}
	usage := gpu.RenderTarget | gpu.Sampled
	if format == gpu.RGBA16Float && f.Device.Limits().Compute {
		usage |= gpu.StorageTexture
	}
	var err error
	c.Texture, err = f.Device.NewTexture(gpu.TextureOptions{Label: "canvas", Width: width, Height: height, Format: format, Usage: usage})
	if err == nil {
		c.Group, err = f.Device.NewBindGroup(f.CanvasLayout, c.Texture, f.Sampler(gpu.SamplerOptions{}))
	}
	if err != nil {
		f.Fail(err)
		return c
	}
	f.canvases = append(f.canvases, c)
	return c
}

// Return lets later passes of this frame have a canvas.
func (f *Frame) Return(c *Canvas) { c.lent = false }

// Replace makes a borrowed canvas the view's picture, in the Effects stage, and returns the old one to the frame.
// One of another size than the view's is stretched at the end.
func (f *Frame) Replace(c *Canvas) {
	if c != f.Scene {
		f.Return(f.Scene)
	}
	f.Scene, f.Target = c, c.Texture
}

func (f *Frame) reclaimCanvases() {
	f.canvases = slices.DeleteFunc(f.canvases, func(c *Canvas) bool {
		c.lent = false
		if f.number-c.used <= canvasFrames {
			return false
		}
		c.Group.Release()
		c.Texture.Release()
		return true
	})
}
