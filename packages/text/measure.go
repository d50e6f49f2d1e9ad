package text

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text/internal/typeset"
)

// A Measurer is the parameter through which any system learns where a text's letters go. It needs no GPU, and gives the
// same answers on every platform. It waits for fonts that are on their way. Only in PreRender does it use
// the [LastResort], as drawing does. It is for one goroutine.
type Measurer struct {
	compositor compositor
	last       setting
}

// NewMeasurer returns a measurer for use outside a system. It panics if the game lacks this package.
func NewMeasurer(w *archetypes.World) *Measurer {
	return &Measurer{compositor: compositor{chain: chain{
		shared: stateIn(w).shared, fonts: assets.NewOf[Typeface](w), errors: archetypes.NewErrors(w), wait: true,
	}}}
}

// Bind implements [archetypes.Binder].
func (m *Measurer) Bind(scope *archetypes.Scope) {
	m.compositor.chain = chain{
		shared: stateIn(scope.World()).shared, fonts: new(assets.Of[Typeface]), errors: archetypes.NewErrors(scope),
		wait: true, local: scope.Role() == archetypes.Presenting,
	}
	m.compositor.fonts.Bind(scope)
}

func stateIn(w *archetypes.World) *state {
	s := archetypes.Resource[state](w)
	if s == nil {
		panic(errors.New("text cannot be measured: add text.Package to Needs"))
	}
	return s
}

// Size returns the width of a text's widest line and the height of all its lines, in units.
// It is zero for a text with a number that is not finite.
func (m *Measurer) Size(t Text) geom.Vec2 {
	if !t.finite() {
		return geom.Vec2{}
	}
	m.compositor.update(&m.last, &t)
	var width typeset.Length
	for _, line := range m.last.Lines {
		width = max(width, line.Right-line.Left)
	}
	return geom.Vec2{X: inUnits(width, t.size()), Y: inUnits(m.last.Height, t.size())}
}

// Layout replaces the contents of a layout, and reuses its slices. A text with a number that is not finite leaves it empty;
// any other has at least one line.
func (m *Measurer) Layout(t Text, into *Layout) {
	*into = Layout{Size: m.Size(t), Lines: into.Lines[:0], Characters: into.Characters[:0]}
	if !t.finite() {
		return
	}
	into.Box = m.last.box(&t)
	x := func(l typeset.Length) float32 { return into.Box.Min.X + inUnits(l, t.size()) }
	y := func(l typeset.Length) float32 { return into.Box.Max.Y - inUnits(l, t.size()) }
	for i, line := range m.last.Lines {
		box := geom.Rect{Min: geom.Vec2{X: x(line.Left), Y: y(line.Bottom)}, Max: geom.Vec2{X: x(line.Right), Y: y(line.Top)}}
		into.Lines = append(into.Lines, Line{line.Start, line.End, box, y(line.Baseline), line.RightToLeft})
		for _, c := range m.last.Cells[len(into.Characters):line.CellsEnd] {
			into.Characters = append(into.Characters, Character{int(c.Start), int(c.End), i, x(c.Left), x(c.Right), c.RightToLeft})
		}
	}
}

func measure(t Text, m *Measurer) (layout Layout) {
	m.Layout(t, &layout)
	return layout
}
