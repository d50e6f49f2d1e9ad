package layout

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// words is text that is 10 high for each line, and breaks anywhere down to 20 wide.
type words float32

func (w words) Widths() (natural, least float32) { return float32(w), min(float32(w), 20) }
func (w words) Height(width float32) float32 {
	return 10 * float32(math.Ceil(float64(w)/float64(max(width, 20))-1e-4))
}

func box(s Style, children ...*Box) *Box {
	b := &Box{Style: s, Children: children}
	for _, c := range children {
		c.Parent = b
	}
	return b
}

func sized(width, height Length) *Box { return box(Style{Size: [2]Length{width, height}}) }
func text(width float32) *Box         { return &Box{Content: words(width), Style: Style{Keeps: true}} }

func with(b *Box, change func(*Box)) *Box {
	change(b)
	return b
}

func grow(weight float32, b *Box) *Box   { return with(b, func(b *Box) { b.Grow = weight }) }
func shrink(weight float32, b *Box) *Box { return with(b, func(b *Box) { b.Shrink = weight }) }

func cell(column, row, columns, rows int, b *Box) *Box {
	return with(b, func(b *Box) { b.Cell, b.Span = [2]int{column, row}, [2]int{columns, rows} })
}

func gridOf(columns, rows string, gap float32, children ...*Box) *Box {
	b := box(Style{Gap: gap}, children...)
	b.Tracks[X], _ = ParseTracks(columns)
	b.Tracks[Y], _ = ParseTracks(rows)
	return b
}

func anchored(x, y Align, b *Box) *Box {
	return with(b, func(b *Box) { b.Anchored, b.Anchor = true, [2]Align{x, y} })
}

func describe(boxes []*Box) string {
	var all []string
	for _, c := range boxes {
		all = append(all, fmt.Sprintf("%.4g,%.4g %.4gx%.4g", c.At[X], c.At[Y], c.Extent[X], c.Extent[Y]))
	}
	return strings.Join(all, "; ")
}

// Each parent fills 300 by 100.
func TestByHand(t *testing.T) {
	three := func(s Style) *Box { return box(s, sized(40, 10), sized(60, 20), sized(80, 30)) }
	list := func() *Box { return box(Style{Axis: Y, Scrolls: [2]bool{Y: true}}, sized(0, 90), sized(0, 90)) }
	for _, c := range []struct {
		name   string
		parent *Box
		want   string
	}{
		{"row", three(Style{Gap: 5, Padding: [2][2]float32{{1, 2}, {3, 4}}}), "1,3 40x10; 46,3 60x20; 111,3 80x30"},
		{"column", three(Style{Axis: Y, Align: End, Justify: End}), "260,40 40x10; 240,50 60x20; 220,70 80x30"},
		{"center", three(Style{Justify: Center, Align: Center}), "60,45 40x10; 100,40 60x20; 160,35 80x30"},
		{"between", three(Style{Justify: Between}), "0,0 40x10; 100,0 60x20; 220,0 80x30"},
		{"around", three(Style{Justify: Around}), "20,0 40x10; 100,0 60x20; 200,0 80x30"},
		{"evenly", three(Style{Justify: Evenly}), "30,0 40x10; 100,0 60x20; 190,0 80x30"},
		{"stretch, and keep", box(Style{}, sized(40, 0), text(50)), "0,0 40x100; 40,45 50x10"},
		{"grow", box(Style{}, grow(1, sized(20, 0)), sized(40, 0), grow(3, sized(40, 0))), "0,0 70x100; 70,0 40x100; 110,0 190x100"},
		{
			"grow to a limit", box(Style{}, with(grow(1, sized(0, 0)), func(b *Box) { b.Max[X] = 50 }), grow(1, sized(0, 0)), grow(1, sized(0, 0))),
			"0,0 50x100; 50,0 125x100; 175,0 125x100",
		},
		{"shrink by weight and size", box(Style{}, shrink(1, sized(300, 0)), shrink(2, sized(100, 0))), "0,0 240x100; 240,0 60x100"},
		{
			"shrink to a limit", box(Style{}, with(shrink(1, sized(200, 0)), func(b *Box) { b.Min[X] = 180 }), shrink(1, sized(200, 0))),
			"0,0 180x100; 180,0 120x100",
		},
		{"text gives way, and a size does not", box(Style{Align: Start}, sized(200, 5), text(250)), "0,0 200x5; 200,0 100x30"},
		{"rigid text overflows", box(Style{Align: Start}, sized(200, 5), shrink(-1, text(250))), "0,0 200x5; 200,0 250x10"},
		{"a list gives way", box(Style{Axis: Y}, text(400), list(), sized(0, 30)), "0,0 300x20; 0,20 300x50; 0,70 300x30"},
		{"and so does what holds one", box(Style{Axis: Y}, box(Style{Axis: Y}, list()), sized(0, 30)), "0,0 300x70; 0,70 300x30"},
		{
			"wrap", box(Style{Wrap: true, Gap: 10}, sized(150, 20), grow(1, sized(100, 0)), sized(50, 30)),
			"0,0 150x20; 160,0 140x20; 0,30 50x30",
		},
		{"wrap a column", box(Style{Axis: Y, Wrap: true}, sized(30, 60), sized(0, 40), sized(10, 5)), "0,0 30x60; 0,60 30x40; 30,0 10x5"},
		{
			"percentages leave out margins", box(Style{}, with(sized(-50, -100), func(b *Box) { b.Margin = [2][2]float32{{10, 10}, {5, 15}} })),
			"10,5 140x80",
		},
		{
			"anchors", box(Style{Padding: [2][2]float32{{10, 10}, {10, 10}}}, anchored(End, End, sized(20, 10)), anchored(Center, Start, text(400)),
				anchored(Stretch, Stretch, sized(0, 0)), sized(5, 5)),
			"270,80 20x10; 10,10 280x20; 10,10 280x80; 10,10 5x5",
		},
		{
			"tracks", gridOf("50 auto 1fr 2fr", "", 10, sized(0, 20), text(70), sized(0, 0), sized(0, 0), text(120)),
			"0,0 50x20; 60,5 70x10; 140,0 50x20; 200,0 100x20; 0,30 50x30",
		},
		{"a share keeps what its content needs", gridOf("3*1fr", "1fr", 0, sized(200, 0), sized(0, 0), sized(0, 0)), "0,0 200x100; 200,0 50x100; 250,0 50x100"},
		{"auto gives way", gridOf("auto 100", "", 0, text(500), sized(0, 0)), "0,0 200x30; 200,0 100x30"},
		{
			"spans", gridOf("3*100", "2*1fr", 0, cell(0, 0, 2, 0, sized(0, 0)), cell(0, 0, 0, 0, sized(0, 0)), cell(3, 1, 0, 2, sized(0, 0)), sized(0, 0)),
			"0,0 200x50; 0,50 100x50; 200,0 100x100; 100,50 100x50",
		},
		{
			"a span widens autos", gridOf("auto auto", "", 10, sized(20, 5), sized(0, 5), cell(0, 0, 9, 0, sized(90, 5))),
			"0,0 20x5; 60,0 30x5; 0,15 90x5",
		},
	} {
		anchored(Stretch, Stretch, c.parent).Place(300, 100)
		if got := describe(c.parent.Children); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}

	l := anchored(Stretch, Stretch, with(list(), func(b *Box) { b.Padding[Y] = [2]float32{3, 4} }))
	if l.Place(300, 100); l.Reach != [2]float32{300, 187} {
		t.Errorf("the list reaches %v", l.Reach)
	}
}

func randomize(r *rand.Rand, b *Box, sizes bool) {
	some := func(most int) float32 { return float32(r.IntN(most) * r.IntN(2)) }
	b.Style = Style{Axis: r.IntN(2), Gap: some(9), Wrap: r.IntN(4) == 0, Justify: Align(r.IntN(8)), Align: Align(r.IntN(5)), Grow: some(3), Hidden: r.IntN(12) == 0}
	b.Wrap = b.Wrap && (sizes || b.Axis == X)
	for axis := range 2 {
		b.Margin[axis], b.Padding[axis] = [2]float32{some(6), some(6)}, [2]float32{some(6), some(6)}
		if sizes {
			b.Size[axis], b.Min[axis], b.Max[axis] = Length(some(200)-some(60)), Length(some(40)), Length(some(300))
			b.Cell[axis], b.Scrolls[axis], b.Anchor[axis] = int(some(3)), r.IntN(8) == 0, Align(r.IntN(5))
		}
		b.Span[axis] = int(some(3))
	}
	if b.Anchored, b.Tracks = sizes && r.IntN(8) == 0, [2][]Track{}; r.IntN(3) == 0 {
		b.Tracks[X], _ = ParseTracks([...]string{"auto", "auto 1fr", "2fr auto 1fr"}[r.IntN(3)])
	}
	if len(b.Children) == 0 {
		b.Content = words(some(200))
	}
}

func randomTree(r *rand.Rand, depth int, sizes bool, all *[]*Box) *Box {
	var children []*Box
	for range r.IntN(5) * min(depth, 1) {
		children = append(children, randomTree(r, depth-1, sizes, all))
	}
	b := box(Style{}, children...)
	randomize(r, b, sizes)
	*all = append(*all, b)
	return b
}

func copyOf(b *Box) *Box {
	var children []*Box
	for _, c := range b.Children {
		children = append(children, copyOf(c))
	}
	return with(box(b.Style, children...), func(c *Box) { c.Tracks, c.Content = b.Tracks, b.Content })
}

func shown(b *Box) []*Box {
	list := []*Box{b}
	for _, c := range b.Children {
		if !c.Hidden {
			list = append(list, shown(c)...)
		}
	}
	return list
}

func TestChangesGiveWhatAFreshLayoutDoes(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		var all []*Box
		root := randomTree(r, 3, true, &all)
		for range 8 {
			changed, width, height := all[r.IntN(len(all))], float32(300+100*r.IntN(2)), float32(400)
			randomize(r, changed, true)
			changed.Invalidate()
			fresh := copyOf(root)
			root.Place(width, height)
			fresh.Place(width, height)
			if got, want := describe(shown(root)), describe(shown(fresh)); got != want || strings.Contains(got, "NaN") || strings.Contains(got, "e+") {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
			}
			if count := root.Place(width, height); count != 0 {
				t.Fatalf("seed %d: %d boxes are laid out again", seed, count)
			}
		}
	}
}

// With no sizes given, and at least the least width, everything fits its parent and nothing overlaps.
func TestContentFits(t *testing.T) {
	const tolerance = 0.05
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 2))
		root := anchored(Start, Start, randomTree(r, 3, false, new([]*Box)))
		root.Place(float32(r.IntN(900)), 1e5)
		for _, b := range shown(root) {
			children := slices.DeleteFunc(slices.Clone(b.Children), func(c *Box) bool { return c.Hidden })
			for i, c := range children {
				for axis := range 2 {
					if c.At[axis] < b.Padding[axis][0]-tolerance || c.At[axis]+c.Extent[axis] > b.Extent[axis]-b.Padding[axis][1]+tolerance {
						t.Fatalf("seed %d: %s is out of %s", seed, describe([]*Box{c}), describe([]*Box{b}))
					}
				}
				for _, o := range children[:i] {
					apart := func(axis int) bool {
						return min(c.At[axis]+c.Extent[axis], o.At[axis]+o.Extent[axis])-max(c.At[axis], o.At[axis]) < tolerance
					}
					if !apart(X) && !apart(Y) {
						t.Fatalf("seed %d: these overlap: %s", seed, describe([]*Box{c, o}))
					}
				}
			}
		}
	}
}

func FuzzTracks(f *testing.F) {
	f.Add("120 auto 2*1.5fr")
	f.Fuzz(func(t *testing.T, text string) {
		tracks, err := ParseTracks(text)
		if err != nil {
			return
		}
		b := box(Style{}, sized(10, 10), cell(0, 0, 3, 2, sized(0, 0)))
		b.Tracks = [2][]Track{tracks, tracks}
		if b.Place(100, 100); len(tracks) > MaxTracks || strings.Contains(describe(shown(b)), "NaN") {
			t.Fatal(describe(shown(b)))
		}
	})
}
