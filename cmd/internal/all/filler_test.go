package all

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"golang.org/x/image/font/gofont/goregular"
)

// serializedSamples has a value for each type that a serializer writes, whose schema cannot say what is valid.
var serializedSamples = map[string]string{
	"core.Color": `"#3366cc80"`,
	"ease.Curve": `"inOutSine"`,
	"navigation.Graph": `{"nodes": [{"x": 1}, {"y": 2}], "edges": [{"from": 1, "to": 0, "cost": 2, "oneWay": true, "closed": true}],
		"walls": [{"from": {"x": 8}, "to": {"x": 9}, "radius": 0.5}], "sight": 0.25}`,
	"navigation.Grid": `{"width": 3, "height": 2, "origin": {"x": 4}, "stepX": {"x": 2}, "stepY": {"y": 3}, "fourWay": true, "rows": [".#3", "(25).."]}`,
	"post.Effect":     `{"vignette": {}, "fade": 0.5}`,
	"render.Layers":   `[1, 5]`,
	"shapes.Outline":  `"M1 2L3 4L5 0Z"`,
	"tilemap.Edits":   `[{"layer": "ground", "height": 1, "x": -2, "y": 3, "cells": [4, 5]}]`,
	"tween.Value":     `0.5`,
	"ui.Edges":        `[1, 2, 3, 4]`,
	"ui.Length":       `"25%"`,
	"ui.Tracks":       `"40 auto"`,
}

// A filler changes every part of a value that its schema describes.
type filler struct {
	t      *testing.T
	entity archetypes.Entity
	// files has a path for each loader's name.
	files map[string]string
	// count makes neighbours differ, so that a swap shows.
	count int
}

func (f *filler) fill(path string, of *schema.Type, field *schema.Field, v reflect.Value, depth int) {
	f.count++
	if of.Serialized() {
		f.fillSerialized(path, of, v)
		return
	}
	element := func() reflect.Value {
		e := reflect.New(of.Elem.Go).Elem()
		f.fill(path+"[]", of.Elem, field, e, depth+1)
		return e
	}
	// A type can hold itself.
	const deepest = 3
	switch of.Kind {
	case schema.Bool:
		v.SetBool(!v.Bool())
	case schema.Int, schema.Float, schema.Enum:
		f.fillNumber(path, of, field, v)
	case schema.String:
		v.SetString(fmt.Sprintf("é \"%d\"\\\n", f.count))
	case schema.Entity:
		v.Set(reflect.ValueOf(f.entity).Convert(of.Go))
	case schema.Any:
		v.Set(reflect.ValueOf(schema.ValueOf(map[string]any{"a": []any{1.5, true, "text"}, "b": f.entity})).Convert(of.Go))
	case schema.Struct:
		for i := range of.Fields {
			member := &of.Fields[i]
			f.fill(path+"."+member.Name, member.Type, member, v.FieldByIndex(member.Index), depth)
		}
	case schema.List:
		if v.Kind() == reflect.Array {
			for i := range v.Len() {
				f.fill(path+"[]", of.Elem, field, v.Index(i), depth)
			}
		} else if depth < deepest {
			v.Set(reflect.Append(reflect.Zero(of.Go), element(), element()))
		}
	case schema.Map:
		if depth < deepest {
			v.Set(reflect.MakeMap(of.Go))
			v.SetMapIndex(reflect.ValueOf("key").Convert(of.Go.Key()), element())
		}
	case schema.Optional:
		if depth < deepest {
			v.Set(element().Addr())
		}
	default:
		f.t.Errorf("%s is of the kind %s, which this test must learn", path, of.Kind)
	}
}

func (f *filler) fillNumber(path string, of *schema.Type, field *schema.Field, v reflect.Value) {
	was, step := v.Convert(reflect.TypeFor[float64]()).Float(), float64(1+f.count%7)
	candidates := []float64{was + step, was + 1, was - 1}
	if of.Kind == schema.Float {
		candidates = []float64{was + step/10, was - step/10, was / 3}
	}
	if field != nil {
		candidates = append(candidates, (field.Min+field.Max)/2, field.Min+1, field.Min, field.Max)
	}
	for _, n := range candidates {
		if field != nil && !(field.Min <= n && n <= field.Max) || of.Kind == schema.Enum && (n < 0 || int(n) >= len(of.Values)) {
			continue
		}
		if next := reflect.ValueOf(n).Convert(of.Go); !next.Equal(v) && (n >= 0 || !v.CanUint()) {
			v.Set(next)
			return
		}
	}
	f.t.Errorf("%s can have no value but %v", path, v)
}

func (f *filler) fillSerialized(path string, of *schema.Type, v reflect.Value) {
	sample, known := serializedSamples[of.Go.String()]
	if of.Asset != nil {
		if f.files[of.Format] == "" {
			f.t.Errorf("%s: add a file of the kind %q to folderOfEveryKind", path, of.Format)
			return
		}
		sample, known = strconv.Quote(f.files[of.Format]), true
	}
	if !known {
		f.t.Errorf("%s: add a value of %s to serializedSamples", path, of.Go)
		return
	}
	var data any
	must(f.t, json.Unmarshal([]byte(sample), &data))
	v.SetZero()
	var out schema.Writer
	if err := errors.Join(of.Assign(v, data), out.Value(of, v)); err != nil {
		f.t.Errorf("%s: %v", path, err)
	} else if lost := lacking(f.t, string(out.Bytes), sample); len(lost) > 0 {
		f.t.Errorf("%s: its serializer writes %s, which lacks %q", path, out.Bytes, lost)
	}
}

// lacking lists what the JSON want holds and got does not, each as "path=value".
func lacking(t *testing.T, got, want string) []string {
	t.Helper()
	leaves := func(text string) (found []string) {
		var root any
		must(t, json.Unmarshal([]byte(text), &root))
		var walk func(path string, value any)
		walk = func(path string, value any) {
			switch value := value.(type) {
			case map[string]any:
				for key, member := range value {
					walk(path+"."+key, member)
				}
			case []any:
				for i, item := range value {
					walk(fmt.Sprint(path, ".", i), item)
				}
			default:
				found = append(found, fmt.Sprintf("%s=%#v", path, value))
			}
		}
		walk("", root)
		return slices.Sorted(slices.Values(found))
	}
	held := leaves(got)
	return slices.DeleteFunc(leaves(want), func(leaf string) bool { return slices.Contains(held, leaf) })
}

// folderOfEveryKind returns an asset folder with the samples of the engine's formats, and a least file of each of the others.
func folderOfEveryKind(t *testing.T) string {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(filepath.Join(samples, "assets"))))
	for name, text := range map[string]string{
		"lamp.lightmap": string(sample(t, "made/lamp.lightmap")),
		"plain.ttf":     string(goregular.TTF),
		"empty.gltf":    `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]}`,
		"empty.tmx":     `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"></map>`,
		"click.wav":     "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x40\x00\x00",
		"open.map":      "type octile\nheight 1\nwidth 2\nmap\n..\n",
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

func fileOfEachKind(t *testing.T, app *core.App) map[string]string {
	library := archetypes.Resource[assets.Library](app.World())
	files, err := library.Files()
	must(t, err)
	byKind := map[string]string{}
	for _, f := range files {
		byKind[library.Kind(f)] = f.Path
	}
	return byKind
}
