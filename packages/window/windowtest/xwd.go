package windowtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
)

// xwdHeader starts a file that xwd writes. A name follows it, then a colour map, then the pixels.
type xwdHeader struct {
	Size                     uint32
	_                        [3]uint32
	Width, Height            uint32
	_                        uint32
	BigEndian                uint32
	_                        [3]uint32
	BitsPerPixel, Stride     uint32
	_                        uint32
	RedMask, _, BlueMask     uint32
	_, _, ColorsBeforePixels uint32
}

// decodeXWD returns a part of a dump, moved to the origin. What lies outside the dump is transparent.
func decodeXWD(file []byte, part image.Rectangle) (*image.RGBA, error) {
	var h xwdHeader
	if _, err := binary.Decode(file, binary.BigEndian, &h); err != nil {
		return nil, fmt.Errorf("xwd's output: %w", err)
	}
	const colorSize = 12
	start, step := int(h.Size)+colorSize*int(h.ColorsBeforePixels), int(h.BitsPerPixel/8)
	if step < 3 || h.RedMask != 0xff0000 || h.BlueMask != 0xff || len(file) < start+int(h.Stride*h.Height) {
		return nil, errors.New("xwd's output is not a whole picture with 8 bits of red, green and blue")
	}
	r, g, b := 2, 1, 0
	if h.BigEndian != 0 {
		r, g, b = step-3, step-2, step-1
	}
	picture := image.NewRGBA(image.Rectangle{Max: part.Size()})
	seen := part.Intersect(image.Rect(0, 0, int(h.Width), int(h.Height)))
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			pixel := file[start+y*int(h.Stride)+x*step:]
			picture.SetRGBA(x-part.Min.X, y-part.Min.Y, color.RGBA{R: pixel[r], G: pixel[g], B: pixel[b], A: 255})
		}
	}
	return picture, nil
}
