package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
)

// A Tag is a range of frames.
type Tag struct {
	At         document.Value
	Name, Data string
	From, To   int
	// Direction counts forward, reverse, pingpong and pingpong_reverse from 0.
	Direction, Repeat int
}

// maxTags keeps the search for tags within tags short.
const maxTags = 4096

func (r *reader) aseprite(meta document.Value) {
	tags := meta.Member("frameTags")
	if tags.Len() > maxTags {
		r.fail(tags, "it has more than %d tags", maxTags)
		return
	}
	for _, tag := range tags.Items() {
		r.tag(tag)
	}
	for _, inner := range r.Tags {
		for _, outer := range r.Tags {
			if (inner.Repeat > 1 || inner.Direction != 0) && outer.From <= inner.From && inner.To <= outer.To && inner.To-inner.From < outer.To-outer.From {
				r.warn(inner.At, "the tag %.60q lies within %.60q, which plays its frames without its direction and repeats", inner.Name, outer.Name)
			}
		}
	}
	for _, layer := range meta.Member("layers").Items() {
		for _, cel := range layer.Member("cels").Items() {
			if data := strings.TrimSpace(text(cel.Member("data"))); data != "" {
				if f := r.frameOf(cel); f < len(r.Frames) {
					r.Frames[f].Events = append(r.Frames[f].Events, data)
				}
			}
		}
	}
	for _, slice := range meta.Member("slices").Items() {
		r.slice(slice)
	}
}

// frameOf can be past the end, since an export of one tag keeps the cels and keys of the whole sprite.
func (r *reader) frameOf(v document.Value) int {
	f := r.whole(v, "frame", 0, 1<<30)
	if f >= len(r.Frames) {
		r.warn(v, "a cel or a slice is for frame %d, which was not exported, so it is left out", f)
	}
	return f
}

func (r *reader) tag(v document.Value) {
	t := Tag{
		At: v, Name: text(v.Member("name")), Data: strings.TrimSpace(text(v.Member("data"))),
		From: r.whole(v, "from", 0, 1<<30), To: r.whole(v, "to", 0, 1<<30),
	}
	if t.From > t.To || t.To >= len(r.Frames) {
		r.fail(v, "the tag %.60q goes from frame %d to %d, but there are frames 0 to %d; export every frame, empty ones too", t.Name, t.From, t.To, len(r.Frames)-1)
	}
	if given(v.Member("repeat")) {
		t.Repeat = r.whole(v, "repeat", 0, 65535)
	}
	directions, direction := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}, cmp.Or(v.Member("direction").Text(), "forward")
	if t.Direction = slices.Index(directions, strings.ToLower(direction)); t.Direction < 0 {
		r.fail(v, "the tag %.60q has the unknown direction %.60q%s", t.Name, direction, schema.Suggest(direction, directions))
	}
	r.Tags = append(r.Tags, t)
}

// slice gives each frame the last key that is not after it. A slice called pivot or origin sets the frames' pivots.
func (r *reader) slice(v document.Value) {
	type key struct {
		frame int
		Slice
	}
	var keys []key
	name, data := text(v.Member("name")), text(v.Member("data"))
	for _, k := range v.Member("keys").Items() {
		if !given(k.Member("bounds")) {
			r.fail(k, `a key of the slice %.60q has no "bounds"`, name)
			return
		}
		s := Slice{Name: name, Data: data, Bounds: r.rect(k.Member("bounds"), geom.Vec2{})}
		if s.Pivot = s.Bounds.Center(); given(k.Member("pivot")) {
			s.Pivot = s.Bounds.Min.Add(r.pair(k.Member("pivot"), "x", "y"))
		}
		if given(k.Member("center")) {
			s.Center = r.rect(k.Member("center"), s.Bounds.Min)
		}
		keys = append(keys, key{r.frameOf(k), s})
	}
	slices.SortStableFunc(keys, func(a, b key) int { return a.frame - b.frame })
	for i, k := range keys {
		end := len(r.Frames)
		if i+1 < len(keys) {
			end = min(end, keys[i+1].frame)
		}
		// An empty key hides the slice.
		if size := k.Bounds.Size(); size.X <= 0 || size.Y <= 0 || k.frame >= end {
			continue
		}
		if r.slices += end - k.frame; r.slices > MaxSlices {
			r.fail(v, "the frames have more than %d slices", MaxSlices)
			return
		}
		for n := k.frame; n < end; n++ {
			f := &r.Frames[n]
			if f.Slices = append(f.Slices, k.Slice); strings.EqualFold(name, "pivot") || strings.EqualFold(name, "origin") {
				f.Pivot = &geom.Vec2{X: k.Pivot.X / f.Whole.X, Y: k.Pivot.Y / f.Whole.Y}
			}
		}
	}
}
