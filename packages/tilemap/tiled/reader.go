package tiled

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
)

// A reader reads one file, and those that it names. After its first failure its results mean nothing.
type reader struct {
	loading *assets.Loading
	err     error
	warned  map[string]bool

	source *tilemap.Source
	level  *tilemap.Level
	facts  mapFacts
	// sets are those of the source. external and templates are by their files' paths, and opened holds the files that
	// have been read, by the paths that were asked for.
	sets      []*tileset
	external  map[string]*tileset
	templates map[string]*template
	opened    map[string]*element
	// cells and chunks count the tile layers so far, and objects and inherits the objects and what templates gave them.
	cells                     int64
	chunks, objects, inherits int
	inflater
}

func newReader(l *assets.Loading) *reader {
	return &reader{
		loading: l, warned: map[string]bool{}, source: new(tilemap.Source),
		external: map[string]*tileset{}, templates: map[string]*template{}, opened: map[string]*element{},
	}
}

func (r *reader) fail(at tilemap.Place, format string, args ...any) {
	if r.err == nil {
		r.err = at.Errorf(format, args...)
	}
}

// warn says a thing once, at the first place where it is so.
func (r *reader) warn(at tilemap.Place, text string) {
	if !r.warned[text] && r.err == nil {
		r.warned[text] = true
		r.loading.Warn(at.Errorf("%s", text))
	}
}

// expect warns of an element's children that are none of some.
func (r *reader) expect(e *element, known ...string) {
	for _, child := range e.children {
		if !slices.Contains(known, child.name) {
			r.warn(child.Place, strconv.Quote(child.name[:min(len(child.name), 40)])+" in a "+e.name+" is not supported, and is left out"+schema.Suggest(child.name, known))
		}
	}
}

// largest bounds a distance, far beyond where a float32 can tell pixels apart.
const largest = 1e12

func (r *reader) number(e *element, name string, otherwise float32) float32 {
	if a := e.find(name); a != nil {
		return r.parseNumber(*a)
	}
	return otherwise
}

func (r *reader) parseNumber(a attribute) float32 {
	n, err := strconv.ParseFloat(strings.TrimSpace(a.value), 64)
	if err != nil || !(math.Abs(n) <= largest) {
		r.fail(a.Place, "%s: %.40q is no number, or is too large", a.name, a.value)
		return 0
	}
	return float32(n)
}

// point reads two numbers, and turns Y up.
func (r *reader) point(e *element, x, y string) geom.Vec2 {
	return geom.Vec2{X: r.number(e, x, 0), Y: 0 - r.number(e, y, 0)}
}

// whole gives zero for a number that is left out.
func (r *reader) whole(e *element, name string, least, most int) int {
	a := e.find(name)
	if a == nil {
		return 0
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(a.value), 64)
	if err != nil || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		r.fail(a.Place, "%s: %.40q is no whole number from %d to %d", name, a.value, least, most)
		return 0
	}
	return int(n)
}

func (r *reader) required(e *element, name string, least, most int) int {
	if e.find(name) == nil {
		r.fail(e.Place, "the %s has no %s", e.name, name)
	}
	return r.whole(e, name, least, most)
}

func (r *reader) flag(e *element, name string, otherwise bool) bool {
	a := e.find(name)
	if a == nil {
		return otherwise
	}
	value, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(a.value)))
	if err != nil {
		r.fail(a.Place, "%s: %.40q is neither true nor false", name, a.value)
	}
	return value
}

// choice returns a value's place among some words, which is zero if it is left out.
func (r *reader) choice(e *element, name string, words ...string) int {
	value := strings.ToLower(strings.TrimSpace(e.attr(name)))
	at := slices.Index(words, value)
	if at < 0 && value != "" {
		r.fail(e.find(name).Place, "%s: %.40q is not supported; it can be %s", name, value, strings.Join(words, ", "))
	}
	return max(at, 0)
}

// alphaLast turns Tiled's "#aarrggbb", or "rrggbb", into the engine's form.
func alphaLast(text string) string {
	if text = strings.TrimPrefix(strings.TrimSpace(text), "#"); len(text) == len("aarrggbb") {
		text = text[2:] + text[:2]
	}
	return "#" + text
}

func (r *reader) color(e *element, name string, otherwise core.Color) core.Color {
	if e.attr(name) == "" {
		return otherwise
	}
	c, err := core.ParseColor(alphaLast(e.attr(name)))
	if err != nil {
		r.fail(e.find(name).Place, "%s: %.40q is no colour", name, e.attr(name))
	}
	return c
}

// fromRoot returns the path from the asset folder for one that a file gives.
func fromRoot(a attribute) string {
	name := strings.ReplaceAll(a.value, `\`, "/")
	if name == "" || path.IsAbs(name) || len(name) > 1 && name[1] == ':' {
		return name
	}
	return path.Join(path.Dir(a.File), name)
}

// reference looks beside the file first, since that is what Tiled means.
func reference(a attribute) assets.Reference {
	if path.IsAbs(a.value) || strings.Contains(a.value, ":") || strings.HasPrefix(a.value, "..") {
		return assets.Reference{Path: a.value, From: a.File}
	}
	return assets.Reference{Path: "./" + a.value, From: a.File}
}

// open returns the top of another file, which must be of a kind, or nil.
func (r *reader) open(a attribute, kind string) *element {
	root := r.opened[fromRoot(a)]
	if root == nil && r.err == nil {
		file, err := r.loading.Read(reference(a))
		if err != nil {
			r.fail(a.Place, "%s: %w", kind, err)
			return nil
		}
		root, r.err = parse(file)
		r.opened[fromRoot(a)] = root
	}
	if root != nil && root.name != kind {
		r.fail(a.Place, "%s is a %.40s, and no %s", root.File, root.name, kind)
	}
	if r.err != nil {
		return nil
	}
	return root
}
