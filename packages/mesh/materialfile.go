package mesh

import (
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

const fileVersion = 1

// matte returns the material of a part that has none, which is also where a file starts from.
func matte() *Material { return &Material{Color: core.Color{R: 1, G: 1, B: 1, A: 1}, Roughness: 1} }

// members returns an object's value for one extra key, and those for the fields of a type.
func members(object document.Value, what, extra string, t *schema.Type) (document.Value, []document.Value, error) {
	keys := []string{extra}
	for _, f := range t.Fields {
		keys = append(keys, f.Name)
	}
	values, err := schema.Keys(object, what, keys...)
	if err != nil {
		return document.Value{}, nil, err
	}
	return values[0], values[1:], nil
}

func (f *formats) loadMaterial(file *assets.Loading) (*Material, error) {
	root, err := file.Parse()
	if err != nil {
		return nil, err
	}
	version, values, err := members(root, "a material", "version", f.material)
	if err != nil {
		return nil, err
	} else if n, _ := strconv.ParseFloat(version.Text(), 64); version.Kind() != document.Absent && n != fileVersion {
		return nil, version.Errorf("the version is %s, and this program reads %d", version, fileVersion)
	}
	m, reader := matte(), mapReader{file, map[string]*Texture{}}
	for i, value := range values {
		field := &f.material.Fields[i]
		into := reflect.ValueOf(m).Elem().FieldByIndex(field.Index)
		if value.Kind() == document.Absent {
			continue
		} else if to, isMap := into.Addr().Interface().(*Map); isMap {
			err = reader.read(to, field, value)
		} else if err = field.Read(into, value, nil); err != nil {
			err = schema.Within(field.Name, err)
		}
		if err != nil {
			return nil, err
		}
	}
	m.makeMipmaps()
	return m, nil
}

// A mapReader decodes each image of one file once.
type mapReader struct {
	file     *assets.Loading
	textures map[string]*Texture
}

// read takes a path, or an object with one under "image".
func (r mapReader) read(to *Map, field *schema.Field, from document.Value) (err error) {
	image, values := from, []document.Value(nil)
	if from.Kind() == document.Null {
		return nil
	} else if from.Kind() == document.Object {
		if image, values, err = members(from, "a map", "image", field.Type); err != nil {
			return err
		}
	}
	for i, value := range values {
		if f := &field.Type.Fields[i]; value.Kind() != document.Absent {
			if err := f.Read(reflect.ValueOf(to).Elem().FieldByIndex(f.Index), value, nil); err != nil {
				return schema.Within(field.Name, schema.Within(f.Name, err))
			}
		}
	}
	if image.Kind() != document.String {
		return from.Errorf(`%s: expected the path of an image, or an object with one under "image"`, field.Name)
	}
	if to.Texture = r.textures[image.Text()]; to.Texture == nil && image.Text() != "" {
		if to.Texture, err = ReadTexture(r.file, assets.Reference{Path: image.Text()}); err != nil {
			return image.Errorf("%s: %w", field.Name, err)
		}
		r.textures[image.Text()] = to.Texture
	}
	return nil
}
