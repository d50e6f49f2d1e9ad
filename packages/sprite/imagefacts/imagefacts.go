// Package imagefacts says what the sprite loader's decoder finds in an image file, for tools.
// It is apart from the loader so that games do not link SHA-256.
package imagefacts

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"image"
	"image/color"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
)

// pixels describes an image's pixels as RGBA with straight alpha. A fully transparent one counts as all zero.
type pixels struct {
	Transparent int       `json:"transparent_pixels"`
	Centre      [4]uint16 `json:"centre_rgba"`
	Hash        string    `json:"rgba_sha256"`
}

type pngFacts struct {
	Size       [2]int `json:"size"`
	BitDepth   uint8  `json:"bit_depth"`
	ColorType  uint8  `json:"color_type"`
	Interlaced bool   `json:"interlaced"`
	TRNS       bool   `json:"trns"`
	pixels
}

type jpegFacts struct {
	Size        [2]int `json:"size"`
	Orientation int    `json:"exif_orientation"`
	pixels
}

type cookedFacts struct {
	Size          [2]int `json:"size"`
	Levels        int    `json:"mip_levels"`
	Premultiplied bool   `json:"premultiplied"`
	pixels
}

// Of describes the bytes of a PNG, a JPEG or a cooked image, as a value for encoding/json; docs/drawing.md lists the keys.
// It fails as loading the file would.
func Of(data []byte) (any, error) {
	if !cooked.Is(data) {
		return ofSource(data)
	}
	f, err := cooked.Read(data)
	if err != nil {
		return nil, err
	}
	if source, copied := f.Section(cooked.Data); copied {
		return ofSource(source)
	}
	p, err := picture.FromCooked(f)
	if err != nil {
		return nil, err
	}
	// The bytes are described as they are stored, so they pass for straight ones.
	stored := &image.NRGBA{Pix: p.Levels[0], Stride: 4 * p.Width, Rect: image.Rect(0, 0, p.Width, p.Height)}
	return cookedFacts{[2]int{p.Width, p.Height}, len(p.Levels), true, describe(stored, false)}, nil
}

func ofSource(data []byte) (any, error) {
	img, err := picture.Decode(data)
	if err != nil {
		return nil, err
	}
	size := [2]int{img.Bounds().Dx(), img.Bounds().Dy()}
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return jpegFacts{size, picture.Orientation(data), describe(img, false)}, nil
	}
	// The decoder has been through all the chunks up to IEND, and refuses any that is cut short.
	const signature, framing = 8, 12
	facts := pngFacts{Size: size}
	for rest := data[signature:]; len(rest) >= framing && string(rest[4:8]) != "IEND"; {
		body := rest[8:][:min(uint64(binary.BigEndian.Uint32(rest)), uint64(len(rest)-framing))]
		switch string(rest[4:8]) {
		case "IHDR":
			facts.BitDepth, facts.ColorType, facts.Interlaced = body[8], body[9], body[12] != 0
		case "tRNS":
			facts.TRNS = true
		}
		rest = rest[len(body)+framing:]
	}
	facts.pixels = describe(img, facts.BitDepth == 16)
	return facts, nil
}

func describe(img image.Image, deep bool) (p pixels) {
	size, hash := img.Bounds().Size(), sha256.New()
	var row []byte
	for y := range size.Y {
		row = row[:0]
		for x := range size.X {
			rgba := channels(img, x, y, deep)
			if rgba[3] == 0 {
				rgba, p.Transparent = [4]uint16{}, p.Transparent+1
			}
			if x == size.X/2 && y == size.Y/2 {
				p.Centre = rgba
			}
			for _, c := range rgba {
				if deep {
					row = append(row, uint8(c>>8))
				}
				row = append(row, uint8(c))
			}
		}
		hash.Write(row)
	}
	p.Hash = hex.EncodeToString(hash.Sum(nil))
	return p
}

func channels(img image.Image, x, y int, deep bool) [4]uint16 {
	if deep {
		c := color.NRGBA64Model.Convert(img.At(x, y)).(color.NRGBA64)
		return [4]uint16{c.R, c.G, c.B, c.A}
	}
	c := picture.StraightAt(img, x, y)
	return [4]uint16{uint16(c.R), uint16(c.G), uint16(c.B), uint16(c.A)}
}
