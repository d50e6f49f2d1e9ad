package ldtk

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
)

// far bounds every length and place, in pixels.
const far = 1 << 24

// A reader takes values out of documents. It keeps the first mistake, and from a bad value gives one that is in range.
type reader struct {
	loading *assets.Loading
	// file is the project's, from which all paths start.
	file   string
	err    error
	warned map[string]bool
}

func (r *reader) fail(at document.Value, format string, args ...any) {
	if r.err == nil {
		r.err = at.Errorf(format, args...)
	}
}

// warn reports each subject once.
func (r *reader) warn(subject string, at document.Value, format string, args ...any) {
	if !r.warned[subject] && r.err == nil {
		r.warned[subject] = true
		r.loading.Warn(at.Errorf(format, args...))
	}
}

func given(v document.Value) bool { return v.Kind() > document.Null }

func placeOf(v document.Value) tilemap.Place { return tilemap.Place{File: v.File(), Line: v.Line()} }

// need returns a member that must be there.
func (r *reader) need(v document.Value, key string, kind document.Kind) document.Value {
	m := v.Member(key)
	if m.Kind() == document.Absent {
		r.fail(v, "%q is missing", key)
	} else if m.Kind() != kind && r.err == nil {
		r.err = m.Expect(kind, strconv.Quote(key))
	}
	return m
}

// list returns a member that can be missing or null.
func (r *reader) list(v document.Value, key string) document.Value {
	if !given(v.Member(key)) {
		return document.Value{}
	}
	return r.need(v, key, document.List)
}

func (r *reader) text(v document.Value, key string) string {
	return r.key(r.need(v, key, document.String).Text(), v)
}

// key returns a text that can be a key of a schema.Value.
func (r *reader) key(text string, at document.Value) string {
	if text == "$entity" {
		r.fail(at, "the name %q is reserved", text)
		return ""
	}
	return strings.Clone(text)
}

func (r *reader) parse(v document.Value, what string, least, most float64) float64 {
	x, err := strconv.ParseFloat(v.Text(), 64)
	if v.Kind() != document.Number || err != nil || x < least || x > most {
		r.fail(v, "%s is %v, and must be a number from %.0f to %.0f", what, v, least, most)
		return min(max(0, least), most)
	}
	return x
}

func (r *reader) parseWhole(v document.Value, what string, least, most int) int {
	x := r.parse(v, what, float64(least), float64(most))
	if x != math.Trunc(x) {
		r.fail(v, "%s is %v, and must be a whole number", what, v)
	}
	return int(x)
}

func (r *reader) whole(v document.Value, key string, least, most int) int {
	m := v.Member(key)
	if m.Kind() == document.Absent {
		r.fail(v, "%q is missing", key)
		return min(max(0, least), most)
	}
	return r.parseWhole(m, key, least, most)
}

func (r *reader) id(v document.Value, key string) int { return r.whole(v, key, 0, math.MaxInt32) }

// number returns a member that older versions leave out.
func (r *reader) number(v document.Value, key string, otherwise, least, most float64) float32 {
	if m := v.Member(key); given(m) {
		return float32(r.parse(m, key, least, most))
	}
	return float32(otherwise)
}

// numbers fills into from a list of as many.
func (r *reader) numbers(v document.Value, key string, into ...*float32) {
	list := r.need(v, key, document.List)
	if list.Len() != len(into) {
		r.fail(v, "%q has %d numbers, and must have %d", key, list.Len(), len(into))
		return
	}
	for i, item := range list.Items() {
		*into[i] = float32(r.parse(item, key, -far, far))
	}
}

func (r *reader) pair(v document.Value, key string) (p geom.Vec2) {
	r.numbers(v, key, &p.X, &p.Y)
	return p
}

func (r *reader) color(v document.Value, key string) core.Color {
	if !given(v.Member(key)) {
		return core.Color{}
	}
	c, err := core.ParseColor(r.text(v, key))
	if err != nil {
		r.fail(v.Member(key), "%s: %w", key, err)
	}
	return c
}

// beside leads from the project's folder, and nowhere else.
func (r *reader) beside(v document.Value, key string) assets.Reference {
	name := r.text(v, key)
	if !path.IsAbs(name) && !strings.Contains(name, ":") {
		name = "./" + name
	}
	return assets.Reference{Path: name, From: r.file}
}

// up turns a point of LDtk's, whose Y is down, into one of a level.
func up(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.X, Y: 0 - p.Y} }
