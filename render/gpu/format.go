package gpu

import "fmt"

// Format is the layout of a texture's pixels. Shaders and blending see linear values in the sRGB
// formats; Write and Read see the stored bytes.
type Format int

// The texture formats.
const (
	RGBA8 Format = iota
	RGBA8SRGB
	BGRA8
	BGRA8SRGB
	R8
	RGBA16Float
	R32Float
	RGBA32Float
	Depth32Float
)

var formats = [...]struct {
	name      string
	pixelSize int
}{
	RGBA8:        {"RGBA8", 4},
	RGBA8SRGB:    {"RGBA8SRGB", 4},
	BGRA8:        {"BGRA8", 4},
	BGRA8SRGB:    {"BGRA8SRGB", 4},
	R8:           {"R8", 1},
	RGBA16Float:  {"RGBA16Float", 8},
	R32Float:     {"R32Float", 4},
	RGBA32Float:  {"RGBA32Float", 16},
	Depth32Float: {"Depth32Float", 4},
}

// String returns the constant's name.
func (f Format) String() string {
	if !f.known() {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return formats[f].name
}

// PixelSize returns the bytes in one pixel, or zero for an unknown format.
func (f Format) PixelSize() int {
	if !f.known() {
		return 0
	}
	return formats[f].pixelSize
}

func (f Format) known() bool { return f >= 0 && int(f) < len(formats) }
