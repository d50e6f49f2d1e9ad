package hud

import (
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/render"
)

const (
	rowHeight              = 17
	systemsTop, systemRows = 146, 7
	passesTop, passRows    = systemsTop + 36 + systemRows*rowHeight - 6, 6
	workTop                = passesTop + 36 + passRows*rowHeight - 6
	// mostLetters is about what fits beside a row's numbers.
	mostLetters = 28

	fromLeft, fromRight = -0.5, 0.5
)

// A sheet is the panel's words and numbers. It always has the same cells, and one whose string stays is not shaped again.
type sheet struct {
	cells []cell
	next  int
	// draft is the string of the next cell.
	draft []byte
}

type cell struct {
	at          geom.Vec2
	pivot, size float32
	color       render.Color
	text        string
}

func (s *sheet) write(r *readings) {
	bright, plain, faint := render.RGB(236, 239, 245), render.RGB(196, 202, 215), render.RGB(128, 137, 158)
	s.next = 0
	s.number(r.fps, 0).words(" fps").put(left, 28, fromLeft, 24, bright)
	for i, side := range [...]struct {
		name  string
		times []time.Duration
		color render.Color
	}{{"CPU", r.cpu, cpuColor()}, {"GPU", r.gpu, gpuColor()}} {
		x := float32(right - 78*(1-i))
		s.words(side.name).put(x, 19, fromRight, 10, side.color)
		if mean, known := lately(side.times); known {
			s.milliseconds(mean).words(" ms")
		} else {
			s.words("–")
		}
		s.put(x, 35, fromRight, 13, bright)
	}
	s.words("60 Hz").put(left+4, level(budget)-8, fromLeft, 10, faint)

	table := func(title string, top float32, rows int, stats []profiler.Stat) {
		const meanAt = right - 50
		y := top + 16
		s.words(title).put(left, y, fromLeft, 10, faint)
		s.words("MEAN MS").put(meanAt, y, fromRight, 10, faint)
		s.words("MAX").put(right, y, fromRight, 10, faint)
		for row := range rows {
			y += rowHeight
			var stat profiler.Stat
			if row < len(stats) {
				stat = stats[row]
			}
			s.name(stat.Name).put(left, y, fromLeft, 12, plain)
			for i, took := range [...]time.Duration{stat.Mean, stat.Max} {
				if stat.Frames > 0 {
					s.milliseconds(took)
				}
				s.put([...]float32{meanAt, right}[i], y, fromRight, 12, [...]render.Color{bright, faint}[i])
			}
		}
	}
	table("SLOWEST SYSTEMS", systemsTop, systemRows, r.systems)
	table("GPU PASSES", passesTop, passRows, r.passes)

	for i, name := range [...]string{"DRAW CALLS", "PASSES", "UPLOADS", "ITEMS"} {
		x := left + [...]float32{0, 86, 150, 220}[i]
		s.words(name).put(x, workTop+16, fromLeft, 10, faint)
		s.number(r.work[i], 0).put(x, workTop+33, fromLeft, 13, bright)
	}
}

func (s *sheet) words(words string) *sheet {
	s.draft = append(s.draft, words...)
	return s
}

// name keeps the end of a long name, which tells it from others of its package.
func (s *sheet) name(name string) *sheet {
	if extra := utf8.RuneCountInString(name) - mostLetters; extra > 0 {
		for range extra + 1 {
			_, size := utf8.DecodeRuneInString(name)
			name = name[size:]
		}
		s.words("…")
	}
	return s.words(name)
}

func (s *sheet) number(x float64, decimals int) *sheet {
	s.draft = strconv.AppendFloat(s.draft, x, 'f', decimals, 64)
	return s
}

func (s *sheet) milliseconds(took time.Duration) *sheet {
	decimals := 2
	if took >= 10*time.Millisecond {
		decimals = 1
	}
	return s.number(took.Seconds()*1000, decimals)
}

// put ends a cell.
func (s *sheet) put(x, y, pivot, size float32, color render.Color) {
	if s.next == len(s.cells) {
		s.cells = append(s.cells, cell{at: geom.Vec2{X: x, Y: y}, pivot: pivot, size: size, color: color})
	}
	if c := &s.cells[s.next]; c.text != string(s.draft) {
		c.text = string(s.draft)
	}
	s.next, s.draft = s.next+1, s.draft[:0]
}
