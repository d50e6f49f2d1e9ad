package sky

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
)

// The volume of noise that shapes clouds has this many texels along a side. clouds.wgsl agrees.
const (
	billowSide = 40
	// billowRows is the height of the texture that holds it: each slice is under the last, with a row of margin on each side.
	billowRows = billowSide * (billowSide + 2)
)

// billows returns the texels of a tiling volume of rounded lumps. Red is one slice and green the next, so that one read
// gives both.
func billows() []byte {
	const n = billowSide
	volume := make([]float32, n*n*n)
	random := core.NewRand(1)
	addLumps(volume, 4, 0.68, &random)
	addLumps(volume, 8, 0.32, &random)

	texels := make([]byte, 0, n*billowRows*4)
	for row := range billowRows {
		slice, y := row/(n+2), (row%(n+2)+n-1)%n
		for x := range n {
			at := func(slice int) byte { return byte(255 * part(0.5+1.5*(volume[(slice%n*n+y)*n+x]-0.48))) }
			texels = append(texels, at(slice), at(slice+1), 0, 0)
		}
	}
	return texels
}

// addLumps adds Worley's noise, upside down: 1 at a random point in each cell, and 0 a cell's width from the nearest.
func addLumps(volume []float32, cells int, weight float32, random *core.Rand) {
	const n = billowSide
	nearest, width := make([]float32, len(volume)), n/cells
	for cell := range cells * cells * cells {
		point := geom3.Vec3{
			X: float32(cell%cells) + random.Float32(), Y: float32(cell/cells%cells) + random.Float32(), Z: float32(cell/cells/cells) + random.Float32(),
		}.Scale(float32(width))
		for z := int(point.Z) - width; z <= int(point.Z)+width; z++ {
			for y := int(point.Y) - width; y <= int(point.Y)+width; y++ {
				row := nearest[((z+n)%n*n+(y+n)%n)*n:]
				for x := int(point.X) - width; x <= int(point.X)+width; x++ {
					away := geom3.Vec3{X: float32(x), Y: float32(y), Z: float32(z)}.Sub(point)
					row[(x+n)%n] = max(row[(x+n)%n], 1-away.Dot(away)/float32(width*width))
				}
			}
		}
	}
	for i, near := range nearest {
		volume[i] += weight * (1 - float32(math.Sqrt(float64(1-near))))
	}
}
