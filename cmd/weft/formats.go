package main

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/saves"
)

// readable ends the error for any other file.
const readable = "PNG and JPEG images, WAV, Ogg Vorbis, MP3 and FLAC sounds, scenes, prefabs, tile maps, glTF models, Moving AI maps and scenarios, data tables, string tables, .gui files and themes, CLDR's plurals.xml, packs, cooked files, .meta files, saved games and recordings"

// An ownFormat is a file of the engine's that is no asset, known by how it starts.
type ownFormat struct {
	kind, start string
	inspect     func(data []byte) (any, error)
}

func ownFormats() []ownFormat {
	return []ownFormat{
		{"recording", "WEFTPLAY", core.InspectRecording},
		{"save", "WEFTSAVE", func(data []byte) (any, error) { return saves.Inspect(data) }},
	}
}

func (f ownFormat) facts(file string) (facts, error) {
	data, err := readFile(file, saves.MaxBytes)
	if err != nil {
		return nil, err
	}
	found, err := f.inspect(data)
	if err != nil {
		return nil, named(file, err)
	}
	return factsFrom(found, map[string]any{"kind": f.kind})
}

// imageKind names the loader whose facts come from a package of their own, so that games do not link it.
const imageKind = "image"

func isImage(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8\xff"))
}

// guessName returns a name in the same folder that would get a file's contents their loader, or nothing.
// The error is that of a file that is meant to be JSON, and is not.
func guessName(name string, data []byte) (string, error) {
	if isImage(data) {
		return name + ".png", nil
	}
	if ext := strings.ToLower(path.Ext(name)); ext == ".csv" || ext == ".tsv" {
		return strings.TrimSuffix(name, path.Ext(name)) + ".table" + ext, nil
	}
	root, err := document.Parse(name, data)
	has := func(key string, kind document.Kind) bool { return root.Member(key).Kind() == kind }
	switch {
	case err == nil && (has("entities", document.List) || has("resources", document.Object)):
		return name + ".scene.json", nil
	case err != nil && bytes.Contains(bytes.ReplaceAll(data[:min(len(data), 1<<14)], []byte{0}, nil), []byte("<pluralRules")):
		return path.Join(name+".as", "plurals.xml"), nil
	case strings.EqualFold(path.Ext(name), ".json"):
		return "", err
	}
	return soundName(name, data), nil
}

func cookedFacts(f *cooked.File) any {
	if f == nil {
		return nil
	}
	sections := []any{}
	for _, s := range f.Sections {
		sections = append(sections, map[string]any{"tag": s.Tag, "bytes": s.Size})
	}
	return map[string]any{"cooked": map[string]any{
		"path": f.Path, "id": assets.ID(f.ID).String(), "kind": f.Kind, "needs": append([]string{}, f.Needs...), "sections": sections,
	}}
}

// packFacts lists a pack's index, once every asset has been read and found whole.
func (t *tool) packFacts(file string) (facts, error) {
	p, err := pack.Open(file)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	type listed struct {
		Path   string   `json:"path"`
		Kind   string   `json:"kind"`
		Bytes  int64    `json:"bytes"`
		Stored int64    `json:"stored_bytes"`
		ID     string   `json:"id"`
		Pinned bool     `json:"pinned"`
		Needs  []string `json:"needs,omitempty"`
	}
	entries := p.Entries()
	files, damage := make([]listed, len(entries)), make([]error, len(entries))
	t.forEach("reading", len(entries), func(i int) {
		data, err := p.ReadFile(entries[i].Path)
		if err == nil {
			_, err = cooked.Read(data)
		}
		if err != nil {
			damage[i] = named(entries[i].Path, err)
		}
	})
	if err := errors.Join(damage...); err != nil {
		return nil, err
	}
	var size, stored int64
	for i, e := range entries {
		files[i] = listed{e.Path, e.Kind, e.Size, e.Stored, e.ID.String(), e.Pinned, e.Needs}
		size, stored = size+e.Size, stored+e.Stored
	}
	return factsFrom(map[string]any{"kind": "pack", "assets": len(files), "bytes": size, "stored_bytes": stored, "files": files})
}
