package mesh

// Simplified returns the shape with levels of detail in place of any that it has, each with about a third of the last one's
// triangles. The shape must be valid. It is slow, so do it while loading.
func (s Shape) Simplified() Shape {
	const fewest = 24
	s.Levels = nil
	for last := (Level{Parts: s.Parts}); len(s.Levels) < MaxLevels && triangles(last.Parts) > fewest; {
		next := Level{Error: last.Error}
		for _, p := range last.Parts {
			if p.Geometry.Triangles() > fewest/2 {
				var stray float32
				p.Geometry, stray = p.Geometry.Simplify(1.0 / 3)
				next.Error = max(next.Error, last.Error+stray)
			}
			next.Parts = append(next.Parts, p)
		}
		if 4*triangles(next.Parts) > 3*triangles(last.Parts) {
			break
		}
		s.Levels, last = append(s.Levels, next), next
	}
	return s
}

func triangles(parts []Part) (n int) {
	for _, p := range parts {
		n += p.Geometry.Triangles()
	}
	return n
}
