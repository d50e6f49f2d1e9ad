// Package picture reads image files, and turns images into what a GPU samples.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// MaxSide is the most pixels along either side of an image: the texture size that every WebGPU device has.
const MaxSide = 8192

// CheckSize refuses an image that is empty or too large.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("the image is %dx%d, and each side must be from 1 to %d pixels", width, height, MaxSide)
	}
	return nil
}

// Decode reads a PNG or a JPEG, whatever the file is called, and checks its size before it decodes any pixel.
// A JPEG from a camera comes out the way up that its Exif data says.
func Decode(data []byte) (image.Image, error) {
	format, config, decode := "PNG", png.DecodeConfig, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		format, config, decode = "JPEG", jpeg.DecodeConfig, jpeg.Decode
	case !bytes.HasPrefix(data, []byte("\x89PNG")):
		return nil, notAnImage(data)
	}
	size, err := config(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(format, err)
	}
	if err := CheckSize(size.Width, size.Height); err != nil {
		return nil, err
	}
	img, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(format, err)
	}
	if format == "JPEG" {
		return upright(img, Orientation(data)), nil
	}
	return img, nil
}

func damaged(format string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s is cut short", format)
	}
	return fmt.Errorf("the %s cannot be read: %w", format, err)
}

func notAnImage(data []byte) error {
	if len(data) == 0 {
		return errors.New("the file is empty")
	}
	for _, other := range [][2]string{
		{"GIF8", "a GIF"}, {"BM", "a BMP"}, {"RIFF", "a WebP or another RIFF file"}, {"II*\x00", "a TIFF"}, {"MM\x00*", "a TIFF"},
		{"8BPS", "a Photoshop file"}, {"version https://git-lfs", "a Git LFS pointer that was never fetched"},
	} {
		if bytes.HasPrefix(data, []byte(other[0])) {
			return fmt.Errorf("it is %s, and only PNG and JPEG are read", other[1])
		}
	}
	return errors.New("it is neither a PNG nor a JPEG")
}
