package skeleton

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/ease"
)

// fileVersion is that of the format of *.skeleton.json.
const fileVersion = 1

type loader struct{ described *schema.Type }

func (l *loader) load(file *assets.Loading) (*Rig, error) {
	root, err := file.Parse()
	if err != nil {
		return nil, err
	}
	rig, err := l.read(root, file.Links())
	if err == nil && file.Probe != nil {
		err = rig.checkRegions(file.Probe, root)
	}
	return rig, err
}

func (l *loader) read(root document.Value, links *schema.Links) (*Rig, error) {
	// A newer file's other keys would give a less helpful error.
	if v := root.Member("version"); v.Kind() != document.Absent {
		if n, _ := strconv.ParseFloat(v.Text(), 64); n != fileVersion {
			return nil, v.Errorf("the version is %s, and this program reads %d", v, fileVersion)
		}
	}
	var keys []string
	for _, f := range l.described.Fields {
		keys = append(keys, f.Name)
	}
	values, err := schema.Keys(root, "a skeleton", append(keys, "version")...)
	if err != nil {
		return nil, err
	}
	var d Definition
	for i := range l.described.Fields {
		if f := &l.described.Fields[i]; values[i].Kind() != document.Absent {
			if err := f.Read(reflect.ValueOf(&d).Elem().FieldByIndex(f.Index), values[i], links); err != nil {
				return nil, schema.Within(f.Name, err)
			}
		}
	}
	for i, ik := range root.Member("ik").Items() {
		if weight := ik.Member("weight"); weight.Kind() == document.Number && d.IK[i].Weight == 0 {
			return nil, weight.Errorf("a constraint with a weight of 0 would never act; to fade one out, mute its goal")
		}
	}
	for name, clip := range root.Member("clips").Members() {
		for bone, track := range clip.Member("bones").Members() {
			d.Clips[name].Bones[bone].complete(track)
		}
	}
	rig, err := New(d)
	if mistake, ok := errors.AsType[*schema.FieldError](err); ok {
		at, _ := schema.Locate(root, mistake.Path)
		return nil, at.Errorf("%w", err)
	}
	return rig, err
}

// complete tells what a file has left out from what it gives as zero.
func (t Track) complete(written document.Value) {
	keys := func(field string, count int, each func(i int, key document.Value) *ease.Curve) {
		for i, key := range written.Member(field).Items() {
			if i >= count {
				return
			}
			// The zero curve would give way to the clip's, and this one is as straight.
			if curve := each(i, key); *curve == (ease.Curve{}) && key.Member("ease").Text() != "" {
				*curve = ease.Curve{Kind: ease.Linear, X2: 1, Y2: 1}
			}
		}
	}
	keys("position", len(t.Position), func(i int, _ document.Value) *ease.Curve { return &t.Position[i].Ease })
	keys("angle", len(t.Angle), func(i int, _ document.Value) *ease.Curve { return &t.Angle[i].Ease })
	keys("scale", len(t.Scale), func(i int, key document.Value) *ease.Curve {
		if key.Member("x").Kind() <= document.Null {
			t.Scale[i].X = 1
		}
		if key.Member("y").Kind() <= document.Null {
			t.Scale[i].Y = 1
		}
		return &t.Scale[i].Ease
	})
}

func inspect(_ *assets.Loading, r *Rig) (any, error) {
	clips, blends, triangles := map[string]any{}, map[string][]string{}, 0
	for name, m := range r.motions {
		for _, c := range m.Clips {
			if c.Name == name {
				clips[name] = map[string]any{"seconds": c.Seconds, "loop": c.Loop, "bones": len(c.Tracks), "events": len(c.Cues)}
			} else {
				blends[name] = append(blends[name], c.Name)
			}
		}
	}
	for _, p := range r.parts {
		triangles += len(p.Triangles) / 3
	}
	return map[string]any{
		"bones": r.names, "attachments": len(r.parts), "triangles": triangles, "clips": clips, "blends": blends,
		"masks": append([]string{}, sorted(r.masks)...), "ik": append([]string{}, r.chainNames()...), "jiggles": len(r.springs),
	}, nil
}
