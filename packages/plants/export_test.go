package plants

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render/gpu"
)

// Probed is the package, with a way to count what it draws.
type Probed struct {
	Package
	painter painter
}

func (p *Probed) Register(r *core.Registrar) { p.register(r, &p.painter) }

// Facets returns how many facets and jobs the compute rasteriser had for the last view, and whether either had no room left.
func (p *Probed) Facets() (facets, jobs uint32, full bool, err error) {
	var counts [2]uint32
	err = p.painter.raster.jobs.Read(0, gpu.Bytes(counts[:]))
	return counts[0], counts[1], counts[0] >= maxFacets || counts[1] >= maxJobs-2, err
}

// Triangles returns how many the last frame's first view took for each list, and for grass. Full says that a list had no room left.
func (p *Probed) Triangles() (lists []int, grass int, full bool, err error) {
	s := p.painter.sights[0]
	var draws [listCount][5]uint32
	err = s.drawBuffer.Read(0, gpu.Bytes(draws[:]))
	for i, d := range draws {
		lists, full = append(lists, int(d[0]/3*d[1])), full || d[1] > 0 && d[1] == s.uniform[0].lists[i][1]
	}
	for _, b := range s.bands {
		if grass += b.turfs * (b.blades + b.blades/bladesPerFlower*3); b.curved {
			grass += b.turfs * b.blades
		}
	}
	return lists, grass, full, err
}
