// Package texels reads images with straight alpha, and makes their mipmaps.
package texels

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"sync"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/zeebo/xxh3"
)

// MaxSide is the most pixels along either side: the texture size that every WebGPU device has.
const MaxSide = 8192

// An Image is rows of RGBA bytes from the top. Any goroutine can use it.
type Image struct {
	Width, Height int
	// Digest is the same for equal images.
	Digest xxh3.Uint128

	pixels []byte
	made   [uses]sync.Once
	levels [uses][][]byte
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("the image is %dx%d, and each side must be from 1 to %d pixels", width, height, MaxSide)
	}
	return nil
}

func own(width, height int, pixels []byte) *Image {
	return &Image{Width: width, Height: height, pixels: pixels, Digest: xxh3.Hash128Seed(pixels, uint64(width))}
}

// New copies an image.
func New(img image.Image) (*Image, error) {
	if img == nil {
		return nil, errors.New("there is no image")
	}
	from := img.Bounds()
	if err := checkSize(from.Dx(), from.Dy()); err != nil {
		return nil, err
	}
	to := image.NewNRGBA(from)
	if known, ok := img.(interface{ Opaque() bool }); ok && known.Opaque() {
		draw.Draw((*image.RGBA)(to), from, img, from.Min, draw.Src)
		return own(from.Dx(), from.Dy(), to.Pix), nil
	}
	// Drawing would multiply by alpha on the way, and lose the colour of clear pixels, which an opaque material shows.
	for y := from.Min.Y; y < from.Max.Y; y++ {
		if straight, ok := img.(*image.NRGBA); ok {
			copy(to.Pix[to.PixOffset(from.Min.X, y):][:to.Stride], straight.Pix[straight.PixOffset(from.Min.X, y):])
			continue
		}
		for x := from.Min.X; x < from.Max.X; x++ {
			if c, deep := img.At(x, y).(color.NRGBA64); deep {
				to.SetNRGBA(x, y, color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)})
			} else {
				to.Set(x, y, img.At(x, y))
			}
		}
	}
	return own(from.Dx(), from.Dy(), to.Pix), nil
}

// Decode reads a PNG or a JPEG.
func Decode(data []byte) (*Image, error) {
	name, measure, decode := "PNG", png.DecodeConfig, png.Decode
	if bytes.HasPrefix(data, []byte("\xff\xd8")) {
		name, measure, decode = "JPEG", jpeg.DecodeConfig, jpeg.Decode
	} else if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, errors.New("the image is neither a PNG nor a JPEG")
	}
	var img image.Image
	size, err := measure(bytes.NewReader(data))
	if err == nil {
		if err := checkSize(size.Width, size.Height); err != nil {
			return nil, err
		}
		img, err = decode(bytes.NewReader(data))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the %s is cut short", name)
	} else if err != nil {
		return nil, fmt.Errorf("the %s cannot be read: %w", name, err)
	}
	return New(img)
}

// The sections of an image that the sprite loader has cooked.
const headerTag, levelTag = "IMAG", "MIPS"

// IsCooked reports whether a file, which can be nil, is a cooked image.
func IsCooked(f *cooked.File) bool {
	if f == nil {
		return false
	}
	_, found := f.Section(headerTag)
	return found
}

// FromCooked reads a cooked image. That is multiplied by alpha, so its clear pixels have lost their colour.
func FromCooked(f *cooked.File) (*Image, error) {
	header, _ := f.Section(headerTag)
	if len(header) != 12 || binary.LittleEndian.Uint32(header) != 1 {
		return nil, errors.New("the cooked image is not of version 1; cook it again")
	}
	width, height := int(binary.LittleEndian.Uint32(header[4:])), int(binary.LittleEndian.Uint32(header[8:]))
	pixels, _ := f.Section(levelTag)
	if err := checkSize(width, height); err != nil {
		return nil, err
	} else if len(pixels) != 4*width*height {
		return nil, fmt.Errorf("the cooked image has %d bytes, and needs %d", len(pixels), 4*width*height)
	}
	pixels, curve := bytes.Clone(pixels), srgb()
	for i := 0; i < len(pixels); i += 4 {
		for c, alpha := i, uint32(pixels[i+3]); alpha != 0 && alpha != 0xff && c < i+3; c++ {
			pixels[c] = curve.encoded[min(curve.linear[pixels[c]]*0xff/alpha, 0xffff)]
		}
	}
	return own(width, height, pixels), nil
}
