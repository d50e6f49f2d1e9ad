package typeface

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// The limits of a TrueType font, in points and parts. A few hundred bytes of glyphs that are made of other glyphs can
// stand for billions of points, which the parser would go on to make.
const (
	maxGlyphPoints = 1 << 16
	maxFontPoints  = 1 << 26
	maxNesting     = 16
)

// The flags of a part of a composite glyph.
const (
	wordArguments = 0x01
	oneScale      = 0x08
	moreParts     = 0x20
	twoScales     = 0x40
	fullMatrix    = 0x80
)

type glyphTable struct {
	loca, glyf []byte
	long       bool
	// points holds one more than each glyph's count, once that is known.
	points []int
}

func checkGlyphSizes(head, loca, glyf []byte) error {
	if len(head) < 52 {
		return errors.New(`it is damaged: the table "head" is missing or short`)
	}
	t := glyphTable{loca: loca, glyf: glyf, long: binary.BigEndian.Uint16(head[50:]) == 1}
	entries := len(loca) / 2
	if t.long {
		entries /= 2
	}
	t.points = make([]int, min(max(entries-1, 0), 1<<16))
	total := 0
	for glyph := range t.points {
		points := t.count(glyph, 0)
		if total += points; points > maxGlyphPoints || total > maxFontPoints {
			return fmt.Errorf("it is damaged: glyph %d has too many points, or contains itself", glyph)
		}
	}
	return nil
}

func (t *glyphTable) offset(glyph int) uint64 {
	if t.long {
		return uint64(binary.BigEndian.Uint32(t.loca[4*glyph:]))
	}
	return 2 * uint64(binary.BigEndian.Uint16(t.loca[2*glyph:]))
}

func (t *glyphTable) count(glyph, depth int) int {
	switch {
	case depth > maxNesting:
		return maxGlyphPoints + 1
	case glyph >= len(t.points):
		return 0
	case t.points[glyph] > 0:
		return t.points[glyph] - 1
	}
	points := 0
	if from, to := t.offset(glyph), t.offset(glyph+1); from+10 <= to && to <= uint64(len(t.glyf)) {
		contours, body := int(int16(binary.BigEndian.Uint16(t.glyf[from:]))), t.glyf[from+10:to]
		if contours < 0 {
			points = t.countParts(body, depth)
		} else if contours > 0 && 2*contours <= len(body) {
			points = int(binary.BigEndian.Uint16(body[2*contours-2:])) + 1
		}
	}
	t.points[glyph] = points + 1
	return points
}

func (t *glyphTable) countParts(body []byte, depth int) (points int) {
	for len(body) >= 4 && points <= maxGlyphPoints {
		flags := binary.BigEndian.Uint16(body)
		points += 1 + t.count(int(binary.BigEndian.Uint16(body[2:])), depth+1)
		if flags&moreParts == 0 {
			break
		}
		size := 6
		if flags&wordArguments != 0 {
			size += 2
		}
		switch {
		case flags&oneScale != 0:
			size += 2
		case flags&twoScales != 0:
			size += 4
		case flags&fullMatrix != 0:
			size += 8
		}
		body = body[min(size, len(body)):]
	}
	return points
}
