// Package export reads the JSON that Aseprite and TexturePacker write, and the packers that copy them, into plain data.
package export

import (
	"math"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
)

// The limits of one file.
const (
	MaxFrames = 1 << 16
	// MaxSlices is the most slices on all the frames together.
	MaxSlices = 1 << 20
)

// A File is one export.
type File struct {
	App string
	// Form is "hash", "array", or "textures" for Phaser's several pages in one file.
	Form       string
	Pages      []Page
	Frames     []Frame
	Tags       []Tag
	Animations []Animation
	// Related holds the paths of the other files of a multipack.
	Related []document.Value
	// Timed is set if the frames have durations, as Aseprite's do.
	Timed    bool
	Warnings []error
}

// A Page is one image.
type Page struct {
	At    document.Value
	Image string
	// Width and Height are zero if they are not declared.
	Width, Height int
	Scale         float32
}

// A Frame is a rectangle of a page. Pixels count right and down.
type Frame struct {
	At   document.Value
	Name string
	Page int
	// X, Y, Width and Height are as it is stored: a rotated frame's sides have been swapped.
	X, Y, Width, Height int
	Rotated, Trimmed    bool
	Offset, Whole       geom.Vec2
	// Pivot is in parts of the whole, from its top left.
	Pivot        *geom.Vec2
	Milliseconds float64
	Events       []string
	Slices       []Slice
}

// A Slice is a named rectangle. All of it is in the whole frame's pixels.
type Slice struct {
	Name           string
	Bounds, Center geom.Rect
	Pivot          geom.Vec2
	Data           string
}

// An Animation lists frames by name.
type Animation struct {
	At     document.Value
	Name   string
	Frames []string
}

// Is reports whether a file looks like an export.
func Is(root document.Value) bool {
	for _, page := range root.Member("textures").Items() {
		return page.Member("frames").Kind() == document.List
	}
	frames := root.Member("frames")
	for _, first := range frames.Items() {
		return first.Member("frame").Kind() == document.Object
	}
	for _, first := range frames.Members() {
		return first.Member("frame").Kind() == document.Object
	}
	return frames.Kind() >= document.List && root.Member("meta").Kind() == document.Object
}

// A reader keeps the first error, and gives zeros from then on.
type reader struct {
	File
	err    error
	slices int
	warned map[string]bool
}

// Read reads an export. Its errors and warnings have their file and line.
func Read(root document.Value) (*File, error) {
	r := &reader{warned: map[string]bool{}}
	meta := root.Member("meta")
	r.App, r.Form = text(meta.Member("app")), "hash"
	if pages := root.Member("textures"); pages.Kind() == document.List {
		r.Form = "textures"
		for _, page := range pages.Items() {
			r.page(page, page.Member("frames"))
		}
	} else {
		if root.Member("frames").Kind() == document.List {
			r.Form = "array"
		}
		if meta.Kind() == document.Absent {
			meta = root
		}
		r.page(meta, root.Member("frames"))
	}
	if len(r.Frames) == 0 {
		r.fail(root, "it has no frames")
	}
	for name, list := range root.Member("animations").Members() {
		a := Animation{At: list, Name: strings.Clone(name)}
		for _, frame := range list.Items() {
			a.Frames = append(a.Frames, text(frame))
		}
		if r.Animations = append(r.Animations, a); len(a.Frames) == 0 {
			r.fail(list, "the animation %.60q must be a list of one or more frames' names", name)
		}
	}
	if list := root.Member("animations"); list.Kind() == document.List && list.Len() > 0 {
		r.warn(list, "animations in a list are not supported, only an object of lists of frames' names")
	}
	for _, name := range meta.Member("related_multi_packs").Items() {
		r.Related = append(r.Related, name)
	}
	if r.err == nil {
		r.aseprite(meta)
	}
	return &r.File, r.err
}

func text(v document.Value) string { return strings.Clone(v.Text()) }

func given(v document.Value) bool { return v.Kind() > document.Null }

func (r *reader) fail(at document.Value, format string, args ...any) {
	if r.err == nil {
		r.err = at.Errorf(format, args...)
	}
}

// warn gives each kind of warning once.
func (r *reader) warn(at document.Value, format string, args ...any) {
	if !r.warned[format] {
		r.warned[format], r.Warnings = true, append(r.Warnings, at.Errorf(format, args...))
	}
}

// number takes one in quotes too, as both tools write some.
func (r *reader) number(in document.Value, key string, least, most float64) float64 {
	v := in.Member(key)
	n, err := strconv.ParseFloat(strings.TrimSpace(v.Text()), 64)
	switch {
	case v.Kind() == document.Absent:
		r.fail(in, "%q is missing", key)
	case err != nil || !(n >= least && n <= most):
		r.fail(v, "%s must be a number from %v to %v, not %s", key, least, most, v)
	default:
		return n
	}
	return 0
}

func (r *reader) whole(in document.Value, key string, least, most float64) int {
	n := r.number(in, key, least, most)
	if n != math.Trunc(n) {
		r.fail(in.Member(key), "%s must be a whole number, not %v", key, n)
	}
	return int(n)
}

func (r *reader) flag(in document.Value, key string) bool {
	v := in.Member(key)
	if given(v) && v.Text() != "true" && v.Text() != "false" {
		r.fail(v, "%s must be true or false, not %s", key, v)
	}
	return v.Text() == "true"
}

const maxPixels = math.MaxUint16

func (r *reader) pair(in document.Value, x, y string) geom.Vec2 {
	return geom.Vec2{X: float32(r.number(in, x, -maxPixels, maxPixels)), Y: float32(r.number(in, y, -maxPixels, maxPixels))}
}

func (r *reader) rect(in document.Value, origin geom.Vec2) geom.Rect {
	corner := origin.Add(r.pair(in, "x", "y"))
	return geom.Rect{Min: corner, Max: corner.Add(r.pair(in, "w", "h"))}
}

func (r *reader) page(meta, frames document.Value) {
	p := Page{At: meta, Image: text(meta.Member("image")), Scale: 1}
	if size := meta.Member("size"); given(size) {
		p.Width, p.Height = r.whole(size, "w", 0, maxPixels), r.whole(size, "h", 0, maxPixels)
	}
	if given(meta.Member("scale")) {
		p.Scale = float32(r.number(meta, "scale", 0.001, 1000))
	}
	if normals := meta.Member("normalMap"); given(normals) {
		r.warn(normals, "the normal map is not applied; give it to the entity's sprite.Surface")
	}
	if len(r.Frames)+frames.Len() > MaxFrames {
		r.fail(frames, "it has more than %d frames", MaxFrames)
		return
	}
	for name, f := range frames.Members() {
		r.frame(strings.Clone(name), f)
	}
	for _, f := range frames.Items() {
		r.frame(text(f.Member("filename")), f)
	}
	r.Pages = append(r.Pages, p)
}

func (r *reader) frame(name string, v document.Value) {
	place := v.Member("frame")
	if place.Kind() != document.Object {
		r.fail(v, `the frame %.60q needs a "frame" with x, y, w and h`, name)
		return
	}
	f := Frame{
		At: v, Name: name, Page: len(r.Pages), Rotated: r.flag(v, "rotated"), Trimmed: r.flag(v, "trimmed"),
		X: r.whole(place, "x", 0, maxPixels), Y: r.whole(place, "y", 0, maxPixels),
		Width: r.whole(place, "w", 1, maxPixels), Height: r.whole(place, "h", 1, maxPixels),
	}
	f.Whole = geom.Vec2{X: float32(f.Width), Y: float32(f.Height)}
	if source := v.Member("spriteSourceSize"); given(source) {
		f.Offset = r.pair(source, "x", "y")
		// Aseprite's inner padding is part of the frame, on every side, and not of the source.
		if given(source.Member("w")) {
			if pad := f.Whole.Sub(r.pair(source, "w", "h")); pad.X > 0 && pad.X == pad.Y {
				f.Offset = f.Offset.Sub(pad.Scale(0.5))
			}
		}
	}
	if size := v.Member("sourceSize"); given(size) {
		f.Whole = r.pair(size, "w", "h")
	}
	if f.Rotated {
		f.Width, f.Height = f.Height, f.Width
	}
	for _, key := range []string{"pivot", "anchor"} {
		if given(v.Member(key)) {
			f.Pivot = new(r.pair(v.Member(key), "x", "y"))
		}
	}
	if given(v.Member("duration")) {
		f.Milliseconds, r.Timed = r.number(v, "duration", 0, 1e9), true
	}
	r.borders(&f, v)
	if given(v.Member("vertices")) {
		r.warn(v, "polygon packing is not supported: frames are drawn as rectangles, which can show their neighbours")
	}
	r.Frames = append(r.Frames, f)
}

// borders reads TexturePacker's nine parts, as it writes them for PixiJS and for Phaser.
func (r *reader) borders(f *Frame, v document.Value) {
	s := Slice{Name: "borders", Bounds: geom.Rect{Max: f.Whole}, Pivot: f.Whole.Scale(0.5)}
	if b := v.Member("borders"); given(b) {
		s.Center = geom.Rect{Min: r.pair(b, "left", "top"), Max: f.Whole.Sub(r.pair(b, "right", "bottom"))}
	} else if b := v.Member("scale9Borders"); given(b) {
		s.Center = r.rect(b, geom.Vec2{})
	} else {
		return
	}
	f.Slices = append(f.Slices, s)
}
