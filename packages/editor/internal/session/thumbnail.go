package session

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // For image.Decode.
	"image/png"
	"io"
	"sync"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/editor/internal/server"
)

const (
	// maxThumbnail is the longest side that can be asked for, which lets a palette have a whole sheet.
	maxThumbnail = 8192
	// maxDecoded is the most pixels in an image that gets a thumbnail.
	maxDecoded = 8192 * 8192
)

type thumbnailArgs struct {
	Path string `doc:"From the asset folder."`
	Size int    `doc:"The most pixels along a side; left out, 128. A smaller image keeps its size."`
}

func (s *Session) thumbnail(args thumbnailArgs) (later, error) {
	size := cmp.Or(args.Size, 128)
	if size < 1 || size > maxThumbnail {
		return nil, fmt.Errorf("the size must be from 1 to %d", maxThumbnail)
	}
	f, err := s.library.Find(args.Path)
	if err != nil {
		return nil, err
	}
	kind := s.shelf.kindOf(s.library, f)
	if kind == "image" {
		return func() (any, error) { return decodeThumbnail(s.library, &s.shelf.decoding, f.Path, size) }, nil
	}
	picture, err := s.portrait(f.Path, kind)
	return func() (any, error) { return pngOf(shrunk(picture, size)), nil }, err
}

// decodeThumbnail has one large image in memory at a time. What it gives is always encoded anew, whatever the file holds.
func decodeThumbnail(library *assets.Library, turn *sync.Mutex, path string, size int) (server.Blob, error) {
	turn.Lock()
	defer turn.Unlock()
	contents, err := library.Draft(untitled, nil).Read(assets.Reference{Path: path})
	if err != nil {
		return server.Blob{}, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(contents.Data))
	if err == nil && (min(config.Width, config.Height) < 1 || int64(config.Width)*int64(config.Height) > maxDecoded) {
		err = fmt.Errorf("it has %d by %d pixels, and a thumbnail is made of at most %d in all", config.Width, config.Height, maxDecoded)
	}
	var picture image.Image
	if err == nil {
		picture, _, err = image.Decode(bytes.NewReader(contents.Data))
	}
	if err != nil {
		return server.Blob{}, fmt.Errorf("%s: %w", path, err)
	}
	return pngOf(shrunk(picture, size)), nil
}

func pngOf(picture image.Image) server.Blob {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return server.Blob{Type: "image/png", Write: func(out io.Writer) error { return encoder.Encode(out, picture) }}
}

// shrunk gives each pixel the mean of those that it covers, weighted by their alpha.
func shrunk(from image.Image, size int) image.Image {
	whole := from.Bounds()
	width, height := whole.Dx(), whole.Dy()
	longest := max(width, height)
	if longest <= size {
		return from
	}
	to := image.NewRGBA(image.Rect(0, 0, max(width*size/longest, 1), max(height*size/longest, 1)))
	columns, rows := to.Rect.Dx(), to.Rect.Dy()
	line, sums := image.NewRGBA(image.Rect(0, 0, width, 1)), make([][5]uint64, columns)
	for y := range rows {
		clear(sums)
		for row := y * height / rows; row < (y+1)*height/rows; row++ {
			draw.Draw(line, line.Rect, from, whole.Min.Add(image.Pt(0, row)), draw.Src)
			for x := range width {
				sum := &sums[int64(x)*int64(columns)/int64(width)]
				for c, value := range line.Pix[4*x : 4*x+4] {
					sum[c] += uint64(value)
				}
				sum[4]++
			}
		}
		for x, sum := range sums {
			to.SetRGBA(x, y, color.RGBA{uint8(sum[0] / sum[4]), uint8(sum[1] / sum[4]), uint8(sum[2] / sum[4]), uint8(sum[3] / sum[4])})
		}
	}
	return to
}
