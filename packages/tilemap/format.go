package tilemap

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
)

// A Format reads one editor's files.
type Format struct {
	// Extensions end the names of its files, as ".tmx" does.
	Extensions []string
	// Sniff, if there is one, claims a JSON file with any other name.
	Sniff func(root document.Value) bool
	// Load makes a source, which is then checked, and has its objects compiled. It runs as an asset's loader does.
	Load func(*assets.Loading) (*Source, error)
}

// AddFormat lets a [Map] show the files of a format. The package that calls it must have this one in its Needs.
// Tools find *.tmx, *.tmj and *.ldtk files by their names, and *.json files by Sniff.
func AddFormat(r *core.Registrar, f Format) {
	if known := core.Needed[formats](r); known != nil {
		known.list = append(known.list, f)
	}
}

// formats is the resource through which they reach the loader.
type formats struct {
	list   []Format
	scenes scene.Compiler
}

func (f *formats) loader() assets.Loader[Source] {
	return assets.Loader[Source]{
		Name: "tile map", Files: []string{"*.tmx", "*.tmj", "*.ldtk", "*.ldtkl"}, Load: f.load,
		Sniff:   func(root document.Value) bool { return f.sniff(root) >= 0 },
		Inspect: func(_ *assets.Loading, s *Source) (any, error) { return s.Facts, nil },
	}
}

func (f *formats) sniff(root document.Value) int {
	return slices.IndexFunc(f.list, func(f Format) bool { return f.Sniff != nil && f.Sniff(root) })
}

// find returns the place in the list of a file's format, or -1. The error is that of a file that is meant to be JSON.
func (f *formats) find(file assets.Contents) (int, error) {
	extension := strings.ToLower(path.Ext(file.Path))
	if at := slices.IndexFunc(f.list, func(f Format) bool { return slices.Contains(f.Extensions, extension) }); at >= 0 {
		return at, nil
	}
	root, err := file.Parse()
	if extension != ".json" {
		err = nil
	}
	return f.sniff(root), err
}

// asScene lets a map's file stand for a scene that shows it.
func (f *formats) asScene(file assets.Contents) []byte {
	if at, _ := f.find(file); at < 0 {
		return nil
	}
	return []byte(`{"entities": [{"name": "map", "components": {"tilemap.Map": {"centered": true, "source": ` + quote(file.Path) + "}}}]}")
}

func (f *formats) load(l *assets.Loading) (*Source, error) {
	at, err := f.find(l.Contents)
	if err != nil {
		return nil, err
	} else if at < 0 {
		return nil, errors.New("it is no map that the game's packages read; tiled.Package reads Tiled's, and ldtk.Package LDtk's")
	}
	s, err := f.list[at].Load(l)
	if err != nil {
		return nil, err
	} else if err := s.Check(); err != nil {
		return nil, err
	}
	for _, level := range s.Levels {
		if err := compileObjects(f.scenes, l, s, level); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Errorf returns an error at a place.
func (p Place) Errorf(format string, args ...any) error {
	return &document.Error{File: p.File, Line: p.Line, Err: fmt.Errorf(format, args...)}
}
