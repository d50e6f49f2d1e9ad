package ground

import (
	"strings"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render/gpu"
)

// Geometry returns the WGSL that places vertices, the one set of indices, and the patches all round an eye.
func Geometry(eye geom3.Point, settings terrain.Settings, chunks []*terrain.Chunk, store *land.Store) (wgsl string, triangles []uint16, patches []byte) {
	p := picker{eye: eye, settings: settings}
	p.pick(chunks, store, new(geom3.Frustum))
	wgsl, _, _ = strings.Cut(groundWGSL, "@vertex")
	return wgsl + land.WGSL(), indices(), gpu.Bytes(p.patches)
}
