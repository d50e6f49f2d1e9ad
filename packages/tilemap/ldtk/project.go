package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/tilemap"
)

// maxLevels is the most in one project.
const maxLevels = 1 << 14

type project struct {
	reader
	scenes scene.Compiler
	root   document.Value
	// only is the level file that was asked for, if not the project.
	only   string
	source *tilemap.Source
	// The definitions, by their uid.
	sheets           map[int]*sheet
	layers, entities map[int]document.Value
	pieces           pieces
	// names holds the name of each level, by its iid.
	names  map[string]string
	chunks int
	// books holds the auto-layers' rules, and unplaced those too, in order. rulePlaces counts the ways that they place tiles.
	books      map[bookKey]*ruleBook
	unplaced   []unplaced
	rulePlaces int
}

type world struct {
	name, layout string
	json         document.Value
	levels       []*level
}

type level struct {
	name, iid string
	json      document.Value
	// corner is its top left in the world, with Y down.
	corner, size geom.Vec2
	depth        int
	neighbours   []any
}

func load(l *assets.Loading, scenes scene.Compiler) (*tilemap.Source, error) {
	file, only := l.Contents, ""
	if strings.EqualFold(path.Ext(l.Path), ".ldtkl") {
		var err error
		if file, err = l.Read(assets.Reference{Path: "../" + path.Base(path.Dir(l.Path)) + ".ldtk"}); err != nil {
			return nil, fmt.Errorf("a level needs its project, which is named after its folder and lies beside that: %w", err)
		}
		only = l.Path
	}
	root, err := file.Parse()
	if err != nil {
		return nil, err
	} else if !isProject(root) {
		return nil, root.Errorf(`it is no LDtk project, which has "jsonVersion" and "defs"`)
	}
	p := &project{
		reader: reader{loading: l, file: file.Path, warned: map[string]bool{}},
		scenes: scenes, root: root, only: only, source: new(tilemap.Source), names: map[string]string{}, books: map[bookKey]*ruleBook{},
	}
	if version := root.Member("jsonVersion"); strings.HasPrefix(version.Text(), "0.") {
		return nil, version.Errorf("it is of LDtk %.20s; open it in version 1.0 or later, and save it", version.Text())
	} else if !strings.HasPrefix(version.Text(), "1.") {
		p.warn("version", version, "it is of LDtk %.20s, and is read as if it were of version 1", version.Text())
	}
	defs := root.Member("defs")
	p.layers, p.entities = p.definitions(defs, "layers"), p.definitions(defs, "entities")
	if p.readTilesets(defs); p.err != nil {
		return nil, p.err
	}
	p.build(p.readWorlds())
	if p.err == nil && len(p.source.Levels) == 0 {
		return nil, errors.New("it is not a level of its project, or is a project with no level")
	}
	return p.source, p.err
}

func (p *project) definitions(defs document.Value, key string) map[int]document.Value {
	all := map[int]document.Value{}
	for _, def := range p.list(defs, key).Items() {
		all[p.id(def, "uid")] = def
	}
	return all
}

func (p *project) readWorlds() (worlds []*world) {
	for _, w := range p.list(p.root, "worlds").Items() {
		worlds = append(worlds, &world{name: p.text(w, "identifier"), json: w})
	}
	if worlds == nil {
		worlds = []*world{{name: "World", json: p.root}}
	}
	for _, w := range worlds {
		prefix := ""
		if len(worlds) > 1 {
			prefix = w.name + "/"
		}
		for _, v := range p.need(w.json, "levels", document.List).Items() {
			l := &level{name: prefix + p.text(v, "identifier"), iid: p.text(v, "iid"), json: v, depth: int(p.number(v, "worldDepth", 0, -far, far))}
			l.corner = geom.Vec2{X: p.number(v, "worldX", 0, -far, far), Y: p.number(v, "worldY", 0, -far, far)}
			l.size = geom.Vec2{X: float32(p.whole(v, "pxWid", 1, far)), Y: float32(p.whole(v, "pxHei", 1, far))}
			if _, taken := p.names[l.iid]; taken {
				p.fail(v, "an earlier level has the iid %.60q too", l.iid)
			} else if len(p.names) == maxLevels {
				p.fail(v, "a project has at most %d levels", maxLevels)
			}
			if p.err != nil {
				return nil
			}
			p.names[l.iid], w.levels = l.name, append(w.levels, l)
		}
	}
	for _, w := range worlds {
		p.arrange(w)
		w.levels = slices.DeleteFunc(w.levels, func(l *level) bool { return p.err != nil || !p.open(l) })
	}
	return worlds
}

// arrange places the levels of a linear world, for which the file gives neither places nor neighbours.
func (p *project) arrange(w *world) {
	layout := w.json.Member("worldLayout")
	w.layout = strings.Clone(layout.Text())
	way, back, forth := geom.Vec2{}, "w", "e"
	switch w.layout {
	case "LinearHorizontal":
		way.X = 1
	case "LinearVertical":
		way.Y, back, forth = 1, "n", "s"
	case "", "Free", "GridVania":
	default:
		p.warn("layout", layout, "the world layout %.60q is not known, so levels lie where their worldX and worldY say", w.layout)
	}
	neighbour := func(name, direction string) any { return map[string]any{"level": name, "direction": direction} }
	for i, l := range w.levels {
		if way == (geom.Vec2{}) {
			for _, n := range p.list(l.json, "__neighbours").Items() {
				if name, ok := p.names[p.text(n, "levelIid")]; ok {
					l.neighbours = append(l.neighbours, neighbour(name, p.text(n, "dir")))
				} else {
					p.fail(n, "there is no level with the iid %v", n.Member("levelIid"))
				}
			}
		} else if l.corner = (geom.Vec2{}); i > 0 {
			before := w.levels[i-1]
			l.corner = before.corner.Add(before.size.Mul(way))
			before.neighbours, l.neighbours = append(before.neighbours, neighbour(l.name, forth)), []any{neighbour(before.name, back)}
		}
	}
}

// open reads a level's own file, if it has one, and reports whether the level is wanted.
func (p *project) open(l *level) bool {
	external := l.json.Member("externalRelPath")
	if !given(external) {
		return p.only == ""
	}
	reference := p.beside(l.json, "externalRelPath")
	if p.only != "" && !strings.EqualFold(p.fromAssets(reference.Path), p.only) {
		return false
	}
	file, err := p.loading.Read(reference)
	if err != nil {
		p.fail(external, "level %.60q: %w", l.name, err)
		return false
	}
	if l.json, err = file.Parse(); err != nil {
		p.err = cmp.Or(p.err, err)
	} else if p.text(l.json, "iid") != l.iid {
		p.fail(l.json.Member("iid"), "it is not the level %.60q of %s, which has another iid", l.name, p.file)
	}
	return true
}

func (p *project) fromAssets(name string) string {
	return path.Join(path.Dir(p.file), strings.ReplaceAll(name, `\`, "/"))
}

func (p *project) build(worlds []*world) {
	var wholes []*tilemap.Level
	facts := []any{}
	for _, w := range worlds {
		for _, l := range w.levels {
			if p.err != nil {
				return
			}
			p.source.Levels, facts = append(p.source.Levels, p.single(w, l)), append(facts, p.levelFacts(l))
		}
		if p.only == "" && len(w.levels) > 0 && p.err == nil {
			if whole := p.together(w); whole != nil {
				wholes = append(wholes, whole)
			}
		}
	}
	for _, whole := range wholes {
		if p.source.Level(whole.Name) != nil {
			whole.Name += "/"
		}
		p.source.Levels = append(p.source.Levels, whole)
	}
	// This comes last so that a change of the rules renumbers no piece that a level has.
	for _, book := range p.unplaced {
		if p.err == nil {
			p.place(book)
		}
		book.groups = nil
	}
	// The rules keep the sheets, which must not keep the file.
	for _, s := range p.sheets {
		s.json = document.Value{}
	}
	for _, set := range p.pieces.sets {
		if len(set.Tiles) > 0 {
			p.source.Tilesets = append(p.source.Tilesets, set)
		}
	}
	if p.err == nil {
		p.source.Facts = map[string]any{
			"json_version": p.text(p.root, "jsonVersion"), "world_layout": worlds[0].layout, "worlds": len(worlds),
			"external_levels": p.root.Member("externalLevels").Text() == "true", "levels": facts,
		}
	}
}

func (p *project) levelFacts(l *level) any {
	layers := []any{}
	for _, v := range l.json.Member("layerInstances").Items() {
		facts := map[string]any{
			"name": p.text(v, "__identifier"), "type": p.text(v, "__type"), "cells": []int{p.id(v, "__cWid"), p.id(v, "__cHei")},
		}
		counts := map[string]int{"entities": v.Member("entityInstances").Len()}
		for _, value := range v.Member("intGridCsv").Items() {
			if p.parse(value, "an IntGrid value", 0, math.MaxInt32) != 0 {
				counts["int_grid_non_zero"]++
			}
		}
		for key, list := range map[string]string{"tiles": "gridTiles", "auto_tiles": "autoLayerTiles"} {
			for _, tile := range v.Member(list).Items() {
				if counts[key]++; p.number(tile, "f", 0, 0, 3) != 0 {
					counts["flipped"]++
				}
			}
		}
		for key, n := range counts {
			if n > 0 {
				facts[key] = n
			}
		}
		layers = append(layers, facts)
	}
	return map[string]any{"name": l.name, "px": []int{int(l.size.X), int(l.size.Y)}, "layers": layers}
}
