package typeface_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/packages/text/internal/testfonts"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

func TestOutlinesAreClosedAndNeverTurnBack(t *testing.T) {
	file, err := typeface.Parse(testfonts.Collection(goregular.TTF, testfonts.Read(t, testfonts.Script)))
	if err != nil {
		t.Fatal(err)
	}
	for i, format := range []string{"truetype", "cff"} {
		face, err := file.Face(i)
		if err != nil || face.Format != format {
			t.Fatalf("face %d is %+v, %v", i, face, err)
		}
		for glyph := range uint32(face.Glyphs) {
			curves, err := face.Outline(glyph)
			if err != nil {
				t.Fatal(err)
			}
			ends := map[typeface.Point]int{}
			for _, c := range curves {
				ends[c[0]]++
				ends[c[2]]--
				if (c[1].X-c[0].X)*(c[2].X-c[1].X) < 0 || (c[1].Y-c[0].Y)*(c[2].Y-c[1].Y) < 0 {
					t.Fatalf("%s glyph %d: %v turns back", format, glyph, c)
				}
			}
			for p, balance := range ends {
				if balance != 0 {
					t.Fatalf("%s glyph %d is open at %v", format, glyph, p)
				}
			}
		}
		id, _ := face.Font.NominalGlyph('O')
		curves, _ := face.Outline(uint32(id))
		extents, _ := font.NewFace(face.Font).GlyphExtents(id)
		top := slices.MaxFunc(curves, func(a, b typeface.Curve) int { return int(math.Copysign(1, a[0].Y-b[0].Y)) })[0].Y
		if want := float64(extents.YBearing) / float64(face.Font.Upem()); math.Abs(top-want) > 0.002 {
			t.Errorf("the top of the %s O is at %v, want %v", format, top, want)
		}
	}
	if _, err := file.Face(2); err == nil {
		t.Error("a third face was found")
	}
}

// nested returns a font in which each of the letters from A is several copies of a later one.
func nested(t *testing.T, levels, step int) []byte {
	data, order := slices.Clone(goregular.TTF), binary.BigEndian
	if order.Uint16(testfonts.Table(data, "head")[50:]) != 0 {
		t.Fatal("the font has long offsets")
	}
	const letterA, parts = 36, 8
	for glyph := letterA; glyph < letterA+levels; glyph++ {
		body := testfonts.Table(data, "glyf")[2*int(order.Uint16(testfonts.Table(data, "loca")[2*glyph:])):]
		order.PutUint16(body, 0xffff)
		for part := range parts {
			copy(body[10+6*part:], []byte{0, 0x22, 0, byte(glyph + step), 0, 0})
		}
		body[10+6*(parts-1)+1] = 0x02
	}
	return data
}

func TestRefusals(t *testing.T) {
	renamed := func(tag string) []byte { return []byte(strings.Replace(string(goregular.TTF), tag, "none", 1)) }
	huge := slices.Clone(goregular.TTF)
	binary.BigEndian.PutUint32(huge[12+12:], 0xfffffff0)
	for want, files := range map[string][][]byte{
		"too short":        {nil, goregular.TTF[:11]},
		"cut short":        {goregular.TTF[:40], goregular.TTF[:len(goregular.TTF)/2], huge, testfonts.Collection(goregular.TTF)[:20]},
		"not a TTF":        {[]byte("<!DOCTYPE html>")},
		"WOFF":             {[]byte("wOF2 and the rest")},
		"claims":           {[]byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff")},
		"no outlines":      {renamed("glyf")},
		"damaged":          {renamed("cmap"), renamed("head"), renamed("loca"), renamed("maxp")},
		"too many points,": {nested(t, 12, 1), nested(t, 1, 0)},
	} {
		for i, data := range files {
			if _, err := typeface.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("file %d: the error is %v, want %q", i, err, want)
			}
		}
	}
	if _, err := typeface.Parse(nested(t, 2, 1)); err != nil {
		t.Errorf("modest nesting is refused: %v", err)
	}
}
