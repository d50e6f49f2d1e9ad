package sheets

import (
	"encoding/json"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sheets/internal/export"
	"github.com/weft-engine/weft/packages/sprite"
)

// maxPacks is the most files in a multipack.
const maxPacks = 256

// beside makes a path of an export's one that is looked for beside it first.
func beside(name, from string) assets.Reference {
	if name = strings.TrimSpace(name); !strings.HasPrefix(name, ".") {
		name = "./" + name
	}
	return assets.Reference{Path: name, From: from}
}

// addExport adds an export, and the rest of its multipack.
func (d *draft) addExport(root document.Value, name string) error {
	type pack struct {
		root document.Value
		path string
	}
	packs, taken := []pack{{root, name}}, map[string]bool{}
	for i := 0; i < len(packs); i++ {
		f, err := export.Read(packs[i].root)
		if err != nil {
			return err
		}
		for _, warning := range f.Warnings {
			d.from.Warn(warning)
		}
		d.addClips(f, taken)
		if err := d.addFrames(f, packs[i].path); err != nil {
			return err
		}
		if i > 0 {
			continue
		}
		// Each file of a multipack lists all the others.
		if d.facts = factsOf(f, d.sizes[d.Frames[0].Image]); len(f.Related) > maxPacks {
			return f.Related[0].Errorf("a multipack has at most %d files", maxPacks)
		}
		for _, at := range f.Related {
			other, otherPath, err := d.read(beside(at.Text(), name), at)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(packs, func(p pack) bool { return p.path == otherPath }) {
				packs = append(packs, pack{other, otherPath})
			}
		}
	}
	d.guessClips(root, taken)
	return nil
}

func (d *draft) addClips(f *export.File, taken map[string]bool) {
	first := len(d.Frames)
	for _, t := range f.Tags {
		if taken[t.Name] || t.Name == "" {
			d.from.Warn(t.At.Errorf("the tag %.60q has no name of its own, so it is left out", t.Name))
			continue
		}
		taken[t.Name] = true
		d.addClip(Clip{Name: t.Name, From: first + t.From, To: first + t.To, Direction: Direction(t.Direction), Repeat: t.Repeat, Cue: t.Data}, t.At)
	}
	for _, a := range f.Animations {
		// The files of a multipack repeat an animation that spans them.
		if !taken[a.Name] {
			taken[a.Name] = true
			d.addClip(Clip{Name: a.Name, Names: a.Frames}, a.At)
		}
	}
}

// guessClips gives a sheet with no clips of its own one for each numbered sequence, and if it is timed, one of all its frames.
func (d *draft) guessClips(root document.Value, taken map[string]bool) {
	if len(taken) > 0 {
		return
	}
	var names []string
	for _, f := range d.Frames {
		names = append(names, f.Name)
	}
	found := export.Numbered(names)
	for _, name := range slices.Sorted(maps.Keys(found)) {
		d.addClip(Clip{Name: name, Frames: found[name]}, root)
	}
	if d.Frames[0].Seconds != 0 && found["all"] == nil {
		d.addClip(Clip{Name: "all", To: len(d.Frames) - 1}, root)
	}
}

func (d *draft) addFrames(f *export.File, from string) error {
	if len(d.Frames)+len(f.Frames) > maxFrames {
		return f.Frames[0].At.Errorf("the multipack has more than %d frames", maxFrames)
	}
	images := make([]sprite.Image, len(f.Pages))
	for i, p := range f.Pages {
		var err error
		if images[i], err = d.page(p, from); err != nil {
			return err
		}
	}
	for _, x := range f.Frames {
		frame := Frame{
			Name: x.Name, Image: images[x.Page], Rotated: x.Rotated, Whole: x.Whole, Offset: x.Offset, Scale: f.Pages[x.Page].Scale, Events: x.Events,
			Region: sprite.Region{X: uint16(x.X), Y: uint16(x.Y), Width: uint16(x.Width), Height: uint16(x.Height)},
		}
		if f.Timed {
			frame.Seconds = float32(max(x.Milliseconds, 1) / 1000)
		}
		if x.Pivot != nil {
			frame.Pivot = &geom.Vec2{X: x.Pivot.X - 0.5, Y: 0.5 - x.Pivot.Y}
		}
		for _, s := range x.Slices {
			frame.Slices = append(frame.Slices, Slice(s))
		}
		d.Frames, d.frameAts = append(d.Frames, frame), append(d.frameAts, x.At)
	}
	return nil
}

func (d *draft) page(p export.Page, from string) (sprite.Image, error) {
	name, at := strings.ReplaceAll(p.Image, `\`, "/"), p.At.Member("image")
	switch {
	case name == "":
		name, at = strings.TrimSuffix(path.Base(from), path.Ext(from))+".png", p.At
	case name[0] == '/' || len(name) > 1 && name[1] == ':':
		// Aseprite can write the whole path on the artist's machine.
		name = path.Base(name)
	}
	img, err := d.image(beside(name, from))
	if err != nil {
		return 0, at.Errorf("%w", err)
	}
	if size := d.sizes[img]; size != (image.Point{}) && p.Width != 0 && size != image.Pt(p.Width, p.Height) {
		d.from.Warn(at.Errorf("%s is %d by %d, but was %d by %d when this was exported", name, size.X, size.Y, p.Width, p.Height))
	}
	return img, nil
}

// factsOf gives the values as the file writes them, so a number in quotes stays text.
func factsOf(f *export.File, size image.Point) map[string]any {
	rotated, trimmed, durations, tags := []string{}, 0, []float64{}, []any{}
	for _, frame := range f.Frames {
		if durations = append(durations, frame.Milliseconds); frame.Rotated {
			rotated = append(rotated, frame.Name)
		}
		if frame.Trimmed {
			trimmed++
		}
	}
	for _, t := range f.Tags {
		tag := map[string]any{"name": t.Name, "from": t.From, "to": t.To, "direction": Forward.Names()[t.Direction]}
		if repeat := t.At.Member("repeat"); repeat.Kind() != document.Absent {
			tag["repeat"] = written(repeat)
		}
		tags = append(tags, tag)
	}
	p := f.Pages[0]
	facts := map[string]any{
		"app": f.App, "form": f.Form, "frames": len(f.Frames), "rotated": rotated, "trimmed": trimmed, "image": p.Image,
		"declared_size": []int{p.Width, p.Height}, "scale": written(p.At.Member("scale")),
	}
	if size != (image.Point{}) {
		facts["image_size"] = []int{size.X, size.Y}
	}
	if f.Timed {
		facts["durations_ms"] = durations
	}
	if f.Timed || len(tags) > 0 {
		facts["tags"] = tags
	}
	return facts
}

func written(v document.Value) any {
	if v.Kind() == document.Absent {
		return nil
	}
	return json.RawMessage(v.AppendJSON(nil))
}
