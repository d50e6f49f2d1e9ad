package sheets

import (
	"bytes"
	"errors"
	"image"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sheets/internal/export"
	"github.com/weft-engine/weft/packages/sprite"
)

// file is a *.sheet.json file.
type file struct {
	Version int    `weft:"min=1,max=1"`
	Schema  string `weft:"name=$schema"`
	Comment string `weft:"name=$comment"`
	// Import names an export, whose frames come first, and whose clips this file adds to or replaces.
	Import string
	Layout
}

type loader struct{ file *schema.Type }

// A draft is a layout on its way from files, with the place of each frame and clip.
type draft struct {
	Layout
	from              *assets.Loading
	frameAts, clipAts []document.Value
	sizes             map[sprite.Image]image.Point
	facts             map[string]any
}

func (l *loader) load(from *assets.Loading) (*Sheet, error) {
	root, err := from.Parse()
	if err != nil {
		return nil, err
	}
	d := &draft{from: from, sizes: map[sprite.Image]image.Point{}}
	if export.Is(root) {
		err = d.addExport(root, from.Path)
	} else {
		err = d.addOwn(root, l.file)
	}
	if err != nil {
		return nil, err
	}
	s, err := New(d.Layout)
	if err != nil {
		return nil, d.placeOf(err, root).Errorf("%w", err)
	}
	for i := range s.frames {
		f, size := &s.frames[i], d.sizes[s.frames[i].Image]
		right, bottom := int(f.Region.X)+int(f.Region.Width), int(f.Region.Y)+int(f.Region.Height)
		if size != (image.Point{}) && (right > size.X || bottom > size.Y) {
			at := d.placeOf(&mistake{key: "frames", index: i - len(s.frames) + len(d.Frames)}, root)
			return nil, at.Errorf("frame %d %.60q reaches to %d, %d, but its image is %d by %d%s",
				i, f.Name, right, bottom, size.X, size.Y, d.Grid.fitting(i, size))
		}
	}
	s.exported = d.facts
	return s, nil
}

func (d *draft) placeOf(err error, root document.Value) document.Value {
	switch m, ok := errors.AsType[*mistake](err); {
	case !ok:
		return root
	case m.index < 0:
		return root.Member("grid")
	case m.key == "clips":
		return d.clipAts[m.index]
	default:
		return d.frameAts[m.index]
	}
}

// image finds an image, and measures it unless it comes from a pack, which was checked when it was made.
func (d *draft) image(r assets.Reference) (sprite.Image, error) {
	handle, err := d.from.Need(reflect.TypeFor[sprite.Picture](), r)
	img := sprite.Image(handle)
	if _, measured := d.sizes[img]; err != nil || measured {
		return img, err
	}
	// A check also reaches an image that is cooked, or added in code.
	if picture, _ := assets.Peek(d.from.Probe, img); picture != nil {
		d.sizes[img] = image.Pt(picture.Size())
		return img, nil
	} else if d.from.Cooked != nil {
		return img, nil
	}
	// One that cannot be measured is reported by its own loader, or was added in code.
	d.sizes[img] = image.Point{}
	if contents, unread := d.from.Read(r); unread == nil {
		if config, _, unknown := image.DecodeConfig(bytes.NewReader(contents.Data)); unknown == nil {
			d.sizes[img] = image.Pt(config.Width, config.Height)
		}
	}
	return img, nil
}

func (d *draft) addOwn(root document.Value, described *schema.Type) error {
	var f file
	links := &schema.Links{Asset: func(_ reflect.Type, path string) (uint64, error) {
		img, err := d.image(assets.Reference{Path: path})
		return uint64(img), err
	}}
	if err := described.Read(reflect.ValueOf(&f).Elem(), root, links); err != nil {
		return err
	}
	if at := root.Member("import"); f.Import != "" {
		if f.Grid != (Grid{}) {
			return at.Errorf("a sheet cannot have both an import and a grid")
		}
		imported, path, err := d.read(assets.Reference{Path: f.Import}, at)
		if err == nil {
			err = d.addExport(imported, path)
		}
		if err != nil {
			return err
		}
		d.facts = nil
		for i := range d.Frames {
			if f.Scale != 0 {
				d.Frames[i].Scale = 0
			}
			if root.Member("pivot").Kind() != document.Absent {
				d.Frames[i].Pivot = nil
			}
		}
	}
	d.Image, d.Grid, d.Pivot, d.Scale, d.Frames = f.Image, f.Grid, f.Pivot, f.Scale, append(d.Frames, f.Frames...)
	for _, at := range root.Member("frames").Items() {
		d.frameAts = append(d.frameAts, at)
	}
	imported := map[string]int{}
	for i, c := range d.Clips {
		imported[c.Name] = i
	}
	for i, at := range root.Member("clips").Items() {
		old, replaces := imported[f.Clips[i].Name]
		if !replaces {
			d.addClip(f.Clips[i], at)
			continue
		}
		c := &d.Clips[old]
		if slices.ContainsFunc([]string{"from", "to", "frames", "names"}, func(key string) bool { return at.Member(key).Kind() != document.Absent }) {
			c.From, c.To, c.Frames, c.Names = 0, 0, nil, nil
		}
		// What the file leaves out stays as it was exported.
		if err := described.Field("clips").Type.Elem.Read(reflect.ValueOf(c).Elem(), at, nil); err != nil {
			return err
		}
		d.clipAts[old] = at
	}
	return nil
}

func (d *draft) addClip(c Clip, at document.Value) {
	d.Clips, d.clipAts = append(d.Clips, c), append(d.clipAts, at)
}

// read returns the export that a value names, and its path.
func (d *draft) read(r assets.Reference, at document.Value) (document.Value, string, error) {
	contents, err := d.from.Read(r)
	if err != nil {
		return at, "", at.Errorf("%w", err)
	}
	root, err := contents.Parse()
	if err == nil && !export.Is(root) {
		err = at.Errorf("%s is not an export of Aseprite or TexturePacker", contents.Path)
	}
	return root, contents.Path, err
}

func inspect(_ *assets.Loading, s *Sheet) (any, error) {
	facts := map[string]any{"kind": "sheet", "frames": len(s.frames), "all_frames": len(s.frames), "clips": append([]string{}, s.Clips()...)}
	for key, value := range s.exported {
		facts[key] = value
	}
	return facts, nil
}
