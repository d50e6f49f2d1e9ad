package scene

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

// A Gallery shows many image files, each as a small tile.
type Gallery struct {
	// Count is the number of images, at most 1,024, and Side their size in pixels.
	Count, Side int
	// LargeEvery, unless it is zero, makes one in so many four times as wide and as high.
	LargeEvery int
	// Copies is how many more sprites show each image, on top of the first.
	Copies int
}

const tileSide, tilesAcross = 2, 32

// Size returns the value of --size that shows the whole gallery.
func (Gallery) Size() string { return fmt.Sprintf("%[1]dx%[1]d", tileSide*tilesAcross) }

// Path returns the path of an image's file.
func (Gallery) Path(number int) string { return fmt.Sprintf("%04d.png", number) }

// Color returns an image's one colour.
func (Gallery) Color(number int) color.NRGBA {
	return color.NRGBA{R: uint8(number), G: uint8(60 + 40*(number>>8)), B: uint8(7 * number), A: 255}
}

// Tile returns the pixels of the picture that show an image.
func (Gallery) Tile(number int) image.Rectangle {
	return image.Rect(0, 0, tileSide, tileSide).Add(image.Pt(number%tilesAcross, number/tilesAcross).Mul(tileSide))
}

// Write makes the files in a folder, for --assets.
func (g Gallery) Write(dir string) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(onePool)}
	for i := range g.Count {
		side := g.Side
		if g.LargeEvery > 0 && i%g.LargeEvery == 0 {
			side *= 4
		}
		img := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.Draw(img, img.Rect, image.NewUniform(g.Color(i)), image.Point{}, draw.Src)
		var file bytes.Buffer
		if err := encoder.Encode(&file, img); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, g.Path(i)), file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// onePool lets an encoder keep its compressor, which takes longer to make than a small image does to encode.
type onePool struct{ buffer *png.EncoderBuffer }

func (p *onePool) Get() *png.EncoderBuffer  { return p.buffer }
func (p *onePool) Put(b *png.EncoderBuffer) { p.buffer = b }

// Spawn adds the tiles to a world. It loads no image: drawing asks for them.
func (g Gallery) Spawn(w *archetypes.World, images *sprite.Images) {
	const edge = tileSide * (tilesAcross - 1) / 2
	for i := range g.Count * (1 + g.Copies) {
		number := i % g.Count
		corner := g.Tile(number).Min
		w.Spawn(transform.Position{X: float32(corner.X - edge), Y: float32(edge - corner.Y)},
			sprite.Sprite{Image: images.Handle(g.Path(number)), Width: tileSide})
	}
}
