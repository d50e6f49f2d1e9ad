package drawlist

import "golang.org/x/sys/cpu"

// outsideAVX returns a bit for each sphere that does not reach a plane's inner side.
//
//go:noescape
func outsideAVX(p *plane, s *spheres) uint32

func (p *plane) keep(s *spheres, items uint32) uint32 {
	if cpu.X86.HasAVX {
		return items &^ outsideAVX(p, s)
	}
	return p.keepPlainly(s, items)
}

//go:noescape
func limitsAVX(numbers *[groupRows]float32) (least, greatest float32)

func limits(numbers []float32) (least, greatest float32) {
	if len(numbers) == groupRows && cpu.X86.HasAVX {
		return limitsAVX((*[groupRows]float32)(numbers))
	}
	return limitsPlainly(numbers)
}
