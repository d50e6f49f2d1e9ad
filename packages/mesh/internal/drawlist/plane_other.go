//go:build !amd64

package drawlist

func (p *plane) keep(s *spheres, items uint32) uint32 { return p.keepPlainly(s, items) }

func limits(numbers []float32) (least, greatest float32) { return limitsPlainly(numbers) }
