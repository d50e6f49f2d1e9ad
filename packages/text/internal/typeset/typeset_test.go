package typeset_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/packages/text/internal/testfonts"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
	"github.com/weft-engine/weft/packages/text/internal/typeset"
)

const em = typeset.Em

type chain []*typeface.Face

func (c chain) Face(index int, _ rune) (*typeface.Face, bool) {
	if index >= len(c) {
		return nil, false
	}
	return c[index], true
}

func (c chain) set(text string, style typeset.Style) *typeset.Block {
	b := new(typeset.Block)
	new(typeset.Setter).Set(b, text, c[0], c, style)
	return b
}

func (c chain) width(text string) typeset.Length { return c.set(text, typeset.Style{}).Width }

func (c chain) ids(text string) (ids []uint32) {
	for _, g := range c.set(text, typeset.Style{}).Glyphs {
		ids = append(ids, g.ID)
	}
	return ids
}

func parse(t testing.TB, data []byte) *typeface.Face {
	t.Helper()
	file, err := typeface.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	face, _ := file.Face(0)
	return face
}

func load(t testing.TB, path string) *typeface.Face { return parse(t, testfonts.Read(t, path)) }

func plain(t testing.TB) chain { return chain{parse(t, goregular.TTF)} }

func nominal(face *typeface.Face, r rune) uint32 {
	id, _ := face.Font.NominalGlyph(r)
	return uint32(id)
}

func lines(text string, b *typeset.Block) (lines []string) {
	for _, line := range b.Lines {
		lines = append(lines, text[line.Start:line.End])
	}
	return lines
}

// seen returns the characters from left to right, with a bar after each line.
func seen(text string, b *typeset.Block) string {
	var out []string
	cell := 0
	for _, line := range b.Lines {
		var row strings.Builder
		for ; cell < line.CellsEnd; cell++ {
			row.WriteString(text[b.Cells[cell].Start:b.Cells[cell].End])
		}
		out = append(out, row.String())
	}
	return strings.Join(out, "|")
}

func TestAdvancesAreTheFonts(t *testing.T) {
	c := plain(t)
	reader := font.NewFace(c[0].Font)
	units := reader.HorizontalAdvance(font.GID(nominal(c[0], 'H'))) + reader.HorizontalAdvance(font.GID(nominal(c[0], 'i')))
	b := c.set("Hi", typeset.Style{})
	if want := typeset.Length(units) * em / 2048; b.Width != want {
		t.Errorf("width %d, want %d", b.Width, want)
	}
	if want := typeset.Length(c[0].Ascent+c[0].Descent+c[0].Gap) * em / 2048; b.Height != want {
		t.Errorf("height %d, want %d", b.Height, want)
	}
	if double := c.set("Hi\nHi", typeset.Style{LineSpacing: 2 * em}); double.Lines[1].Baseline-double.Lines[0].Baseline != 2*b.Height {
		t.Errorf("double spacing gives %+v", double.Lines)
	}
	if spaced := c.set("Hi", typeset.Style{LetterSpacing: em}); spaced.Width != b.Width+2*em || spaced.Glyphs[0].X != em/2 {
		t.Errorf("letter spacing gives %+v", spaced)
	}
}

func TestKerningAndLigatures(t *testing.T) {
	c := chain{load(t, testfonts.Script)}
	if pair, apart := c.width("To"), c.width("T")+c.width("o"); pair > apart-em/10 {
		t.Errorf("To is %d wide, and its letters %d", pair, apart)
	}
	b := c.set("fi", typeset.Style{})
	if len(b.Glyphs) != 1 || len(b.Cells) != 2 || b.Cells[0].Right != b.Width/2 || b.Cells[1].Right != b.Width {
		t.Errorf("fi is not one glyph with two halves: %+v", b)
	}
	if n := len(c.set("fi", typeset.Style{LetterSpacing: em / 8}).Glyphs); n != 2 {
		t.Errorf("spaced, fi has %d glyphs", n)
	}
	if n := len(c.set("fi", typeset.Style{Wrap: 1}).Glyphs); n != 2 {
		t.Errorf("broken over two lines, fi has %d glyphs", n)
	}
}

func TestArabicJoins(t *testing.T) {
	c := chain{load(t, testfonts.Arabic)}
	const final, initial, medial = 0xfe90, 0xfe91, 0xfe92
	want := []uint32{nominal(c[0], final), nominal(c[0], medial), nominal(c[0], initial)}
	if got := c.ids("ببب"); !slices.Equal(got, want) || want[0] == 0 {
		t.Errorf("three behs are %v, want %v", got, want)
	}
	if got := c.ids("لا"); len(got) != 1 {
		t.Errorf("lam and alef are %v, want one ligature", got)
	}
	if spaced := c.set("ببب", typeset.Style{LetterSpacing: em}); spaced.Width != c.width("ببب") {
		t.Error("letter spacing pulls joined letters apart")
	}
}

func TestDevanagari(t *testing.T) {
	c := chain{load(t, testfonts.Devanagari)}
	if got := c.ids("कि"); len(got) != 2 || got[1] != nominal(c[0], 'क') {
		t.Errorf("the vowel sign i does not come before its consonant: %v", got)
	}
	if got := c.ids("क्ष"); len(got) != 1 {
		t.Errorf("ksha is %v, want one conjunct", got)
	}
	if b := c.set("किकि", typeset.Style{Wrap: 1}); len(b.Lines) != 2 {
		t.Errorf("two syllables are broken into %d lines", len(b.Lines))
	}
}

func TestVisualOrder(t *testing.T) {
	c := plain(t)
	// Capitals stand for Hebrew letters.
	hebrew := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r >= 'A' && r <= 'Z' {
				return 'א' + r - 'A'
			}
			return r
		}, s)
	}
	for _, test := range []struct {
		text, want string
		style      typeset.Style
	}{
		{text: "ab CDE fg", want: "ab EDC fg"},
		{text: "ABC de FG", want: "GF de CBA"},
		{text: "ab CD 12 ef", want: "ab 12 DC ef"},
		{text: "ab CD 12 EF gh", want: "ab FE 12 DC gh"},
		{text: "AB!\nab!", want: "!BA|ab!"},
		{text: "AB!", want: "BA!", style: typeset.Style{Direction: typeset.LeftToRight}},
		{text: "ab!", want: "!ab", style: typeset.Style{Direction: typeset.RightToLeft}},
		{text: "AB CD EF", want: " DC BA|FE", style: typeset.Style{Wrap: 3 * em}},
		{text: "a BC DEF", want: "a CB |FED", style: typeset.Style{Wrap: 5 * em / 2}},
	} {
		if text := hebrew(test.text); seen(text, c.set(text, test.style)) != hebrew(test.want) {
			t.Errorf("%q is seen as %+q, want %+q", test.text, seen(text, c.set(text, test.style)), hebrew(test.want))
		}
	}
	if got := c.set("(", typeset.Style{Direction: typeset.RightToLeft}).Glyphs[0].ID; got != nominal(c[0], ')') {
		t.Error("a bracket is not mirrored")
	}
}

func TestWrapping(t *testing.T) {
	c := plain(t)
	for _, test := range []struct {
		text, room string
		want       []string
	}{
		{"one two three", "one two", []string{"one two ", "three"}},
		{"one two", "one two", []string{"one two"}},
		{"well-known", "known", []string{"well-", "known"}},
		{"a b\u00a0c", "a b ", []string{"a ", "b\u00a0c"}},
		{"mmmmm", "mm", []string{"mm", "mm", "m"}},
		{"a     b", "aa", []string{"a     ", "b"}},
		{"日本語。日", "日本語", []string{"日本", "語。日"}},
		{"a\r\nb\rc\u2028\n", "aaa", []string{"a", "b", "c", "", ""}},
		{"", "a", []string{""}},
		{"mm\u00admm", "mm-", []string{"mm\u00ad", "mm"}},
	} {
		b := c.set(test.text, typeset.Style{Wrap: c.width(test.room)})
		if got := lines(test.text, b); !slices.Equal(got, test.want) {
			t.Errorf("%q wraps as %q, want %q", test.text, got, test.want)
		}
		for _, line := range b.Lines {
			if line.Right > b.Width {
				t.Errorf("a line of %q is %d wide, in %d", test.text, line.Right, b.Width)
			}
		}
	}
	if b := c.set("mm\u00admm", typeset.Style{Wrap: c.width("mm-")}); b.Glyphs[2].ID != nominal(c[0], '-') {
		t.Error("a soft hyphen is not shown at a break")
	}
	if c.width("mm\u00admm") != c.width("mmmm") {
		t.Error("a soft hyphen is shown within a line")
	}
}

func TestTabsAndAlignment(t *testing.T) {
	c := plain(t)
	stop := 4 * c.width(" ")
	if b := c.set("i\tb\t\tc", typeset.Style{}); b.Glyphs[1].X != stop || b.Glyphs[2].X != 3*stop {
		t.Errorf("with stops every %d, the glyphs are %+v", stop, b.Glyphs)
	}
	spare := 4*em - c.width("a")
	for align, want := range map[typeset.Align][2]typeset.Length{
		typeset.Start: {0, spare}, typeset.Left: {0, 0}, typeset.Center: {spare / 2, spare / 2}, typeset.Right: {spare, spare}, typeset.End: {spare, 0},
	} {
		for i, direction := range []typeset.Direction{typeset.LeftToRight, typeset.RightToLeft} {
			b := c.set("a", typeset.Style{Wrap: 4 * em, Align: align, Direction: direction})
			if b.Glyphs[0].X != want[i] || b.Cells[0].Left != want[i] || b.Lines[0].Left != want[i] {
				t.Errorf("alignment %d, direction %d: %+v, want it at %d", align, direction, b, want[i])
			}
		}
	}
}

func TestFallback(t *testing.T) {
	c := chain{plain(t)[0], nil, load(t, testfonts.Devanagari), load(t, testfonts.Arabic)}
	var got []*typeface.Face
	for _, g := range c.set("aकب日\xff\u200b\x00e\u0301", typeset.Style{}).Glyphs {
		got = append(got, g.Face)
	}
	if want := []*typeface.Face{c[0], c[2], c[3], nil, c[0], c[0]}; !slices.Equal(got, want) {
		t.Errorf("the faces are %v, want %v", got, want)
	}
}

// check requires that cells tile the text and each line, and that glyphs point into the text.
func check(t *testing.T, text string, b *typeset.Block) {
	t.Helper()
	cell, end := 0, 0
	for _, line := range b.Lines {
		if line.Start < end || strings.Trim(text[end:line.Start], "\r\n\v\f\x1c\x1d\x1e\u0085\u2028\u2029") != "" {
			t.Fatalf("%+.80q: a line starts at %d, after one that ends at %d", text, line.Start, end)
		}
		x, bytes := line.Left, 0
		for ; cell < line.CellsEnd; cell++ {
			c := b.Cells[cell]
			if c.Left != x || int(c.Start) < line.Start || int(c.End) > line.End {
				t.Fatalf("%+.80q: cell %+v follows x %d in %+v", text, c, x, line)
			}
			x, bytes = c.Right, bytes+int(c.End-c.Start)
		}
		if end = line.End; x != line.Right || bytes != line.End-line.Start {
			t.Fatalf("%+.80q: cells cover %d bytes up to x %d of %+v", text, bytes, x, line)
		}
	}
	if end != len(typeset.Cut(text)) {
		t.Fatalf("%+.80q: the lines end at %d", text, end)
	}
	for _, g := range b.Glyphs {
		if int(g.Offset) >= end {
			t.Fatalf("%+.80q: glyph %+v", text, g)
		}
	}
}

func everyFont(t testing.TB) chain {
	return chain{load(t, testfonts.Script), load(t, testfonts.Arabic), load(t, testfonts.Devanagari), plain(t)[0]}
}

func FuzzSet(f *testing.F) {
	c := everyFont(f)
	pieces := strings.Split("a|fi| |\t|\n|\r|ب|لا|\u064e|क|ि|्|र|א|1|(|)|-|\u00ad|\u200d|\u200b|\u202e|\u202c|\u2067|\u2069|\u0301|\xff|日|👩|\x00", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var text strings.Builder
		for range random.IntN(24) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		f.Add(text.String(), uint8(random.IntN(24)), uint8(random.Uint32()))
	}
	var setter typeset.Setter
	var b typeset.Block
	f.Fuzz(func(t *testing.T, text string, wrap, other uint8) {
		setter.Set(&b, text, c[0], c, typeset.Style{
			Wrap: typeset.Length(wrap) * em / 4, Align: typeset.Align(other % 5), Direction: typeset.Direction(other % 3),
			LetterSpacing: typeset.Length(other%4) * em / -8,
		})
		check(t, text, &b)
	})
}

func TestEnormousStrings(t *testing.T) {
	c := everyFont(t)
	size := 4096
	if os.Getenv("WEFT_FULL") != "" {
		size = 2 * typeset.MaxBytes
	}
	for _, piece := range []string{"a", " ", "\n", "\t", "\u0301", "ب", "\u064e", "क्", "aב", "(ב", "1ב", "\u202b", "\u2067", "\u2068", "\u200d", "\xff", "🇫", "1,"} {
		t.Run(piece, func(t *testing.T) {
			text := "ب" + strings.Repeat(piece, size/len(piece))
			check(t, text, c.set(text, typeset.Style{Wrap: 3 * em}))
		})
	}
	if text := "a" + strings.Repeat("é", 1<<20); len(typeset.Cut(text)) != typeset.MaxBytes-1 {
		t.Errorf("a long text is cut at %d", len(typeset.Cut(text)))
	}
}

// TestDamagedFonts changes bytes in each table, and then uses whatever still loads.
func TestDamagedFonts(t *testing.T) {
	rounds := 3
	if os.Getenv("WEFT_FULL") != "" {
		rounds = 200
	}
	random, used := rand.New(rand.NewPCG(3, 4)), 0
	for _, path := range []string{testfonts.Script, testfonts.Arabic, testfonts.Devanagari} {
		whole := testfonts.Read(t, path)
		for _, tag := range []string{"cmap", "head", "maxp", "hhea", "hmtx", "loca", "glyf", "CFF ", "GDEF", "GSUB", "GPOS"} {
			for range rounds {
				data := slices.Clone(whole)
				table := testfonts.Table(data, tag)
				if table == nil {
					break
				}
				for range 1 + random.IntN(8) {
					table[random.IntN(1+random.IntN(len(table)))] = byte(random.Uint32())
				}
				if use(t, data) {
					used++
				}
			}
		}
	}
	if used == 0 {
		t.Error("no damaged font loaded, so none was used")
	}
}

func use(t *testing.T, data []byte) bool {
	file, err := typeface.Parse(data)
	if err != nil {
		return false
	}
	face, _ := file.Face(0)
	const text = "AV office\tالسَّلام عليكم क्षत्रिय किर्ति"
	b := chain{face}.set(text, typeset.Style{Wrap: 5 * em})
	check(t, text, b)
	for _, g := range b.Glyphs {
		if g.Face != nil {
			_, _ = g.Face.Outline(g.ID)
		}
	}
	return true
}

func FuzzFont(f *testing.F) {
	f.Add(testfonts.Read(f, testfonts.Arabic))
	f.Add(testfonts.Read(f, testfonts.Script))
	f.Fuzz(func(t *testing.T, data []byte) { use(t, data) })
}
