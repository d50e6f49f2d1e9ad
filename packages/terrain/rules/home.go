package rules

import "github.com/weft-engine/weft/core/geom3"

// Home returns a good place to start, on the ground within 3 km of the origin, times the world's size: a level meadow with
// water near by and mountains in sight, or as much of that as there is. It takes a few milliseconds.
func (w World) Home() geom3.Point {
	const (
		side   = 49 // places along each side of the survey
		margin = 8  // of those, how many are only looked at
	)
	l := w.landscape()
	apart := int64(64/l.shrink) * Spacing
	place := func(i int) float64 { return float64(int64(i-side/2) * apart) }
	var survey [side][side]Sample
	for j := range side {
		for i := range side {
			survey[j][i] = w.At(place(i), place(j))
		}
	}
	var best geom3.Point
	bestScore := float32(-1e9)
	for j := margin; j < side-margin; j++ {
		for i := margin; i < side-margin; i++ {
			var water, woods, peak float32
			for dj := -margin; dj <= margin; dj++ {
				for di := -margin; di <= margin; di++ {
					s, away := &survey[j+dj][i+di], di*di+dj*dj
					peak = max(peak, s.Height)
					if s.Biome == Sea && away <= 5 {
						water++
					} else if s.Biome == Forest && away <= 2 {
						woods++
					}
				}
			}
			s := survey[j][i]
			score := comfort(s) + min(water, 5) + min(woods, 2) + min(peak/float32(32*l.relief), 12) - float32(float32(max(i-side/2, side/2-i, j-side/2, side/2-j))/8)
			if score > bestScore {
				best, bestScore = geom3.Point{X: place(i), Y: float64(s.Height), Z: place(j)}, score
			}
		}
	}
	return best
}

// comfort scores a place by itself. Being dry outweighs everything else.
func comfort(s Sample) float32 {
	if s.Biome == Sea {
		return s.Height - 1000
	}
	score := float32(100*(s.Normal.Y-1)) + min(float32(s.Height/2), 4)
	if s.Biome == Meadow {
		score += 20
	}
	return score
}
