package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/editor/internal/source"
	"github.com/weft-engine/weft/systems/transform"
)

type createArgs struct {
	Name       string                     `doc:"A number is added to one that is taken. Left out, it is the asset's."`
	Parent     string                     `doc:"The id of its parent."`
	Asset      string                     `doc:"A prefab to copy, or any other file, for a component that takes it: one that is named for its kind, or else the first registered."`
	At         *geom3.Point               `doc:"Its place in the world."`
	Components map[string]json.RawMessage `doc:"Values by their types' names."`
}

// A recipe is a new entity's parts.
type recipe struct {
	name, prefab string
	parent       target
	components   map[*core.TypeInfo]string
}

func (s *Session) recipe(args createArgs) (r recipe, err error) {
	stem, _, _ := strings.Cut(path.Base(strings.ReplaceAll(args.Asset, `\`, "/")), ".")
	r = recipe{name: cmp.Or(args.Name, stem, "entity"), components: map[*core.TypeInfo]string{}}
	if args.Parent != "" {
		if r.parent, err = s.find(args.Parent); err != nil {
			return r, err
		}
	}
	for name, given := range args.Components {
		t, err := s.types.editable(name)
		if err != nil {
			return r, err
		} else if t.Kind != core.ComponentType || !t.Saved {
			return r, fmt.Errorf("%s is not a component that a scene can hold", t.Name)
		}
		r.components[t] = string(given)
	}
	var kinds []string
	if args.Asset != "" {
		if kinds, err = s.takeAsset(&r, args.Asset); err != nil {
			return r, err
		}
	}
	if args.At == nil {
		return r, nil
	} else if max(math.Abs(args.At.X), math.Abs(args.At.Y), math.Abs(args.At.Z)) > math.MaxFloat32 {
		return r, errors.New("at: the numbers are too large")
	}
	for t := range r.components {
		kinds = append(kinds, t.Name)
	}
	solid := len(kinds) == 0 && s.viewport.Solid
	for _, kind := range kinds {
		t := s.types.named(kind)
		solid = solid || t != nil && slices.Contains(s.types.brought(t), s.types.named(position3d))
	}
	above := cmp.Or(r.parent.entity, s.root().entity)
	if solid {
		at := s.solidPose(above).local(*args.At)
		r.components[s.types.named(position3d)] = fmt.Sprintf(`{"x": %s, "y": %s, "z": %s}`, rounded(at.X, 3), rounded(at.Y, 3), rounded(at.Z, 3))
	} else {
		at := s.poseOf(above).Local(geom.Vec2{X: float32(args.At.X), Y: float32(args.At.Y)})
		r.components[s.types.components[typeOf[transform.Position]()]] = vectorText(at, 3)
	}
	return r, nil
}

// takeAsset makes a recipe show a file, and returns the names of a prefab's components.
func (s *Session) takeAsset(r *recipe, name string) (kinds []string, err error) {
	x, err := s.library.Examine(name)
	if err != nil {
		return nil, err
	}
	if isScene(x.Path) {
		r.prefab = x.Path
		facts, _ := x.Inspect() // Without them it is placed in the plane.
		text, _ := json.Marshal(facts)
		object := source.Get(string(text), "components")
		for item := range source.Items(object, source.Root(object)) {
			kinds = append(kinds, item.Key)
		}
		return kinds, nil
	}
	// It must have a place in the world, which ui.Image has not.
	namesake := func(t *core.TypeInfo) bool {
		placed := slices.ContainsFunc(s.types.brought(t), func(t *core.TypeInfo) bool { return t.Name == position3d || t.Type.Go == typeOf[transform.Position]() })
		return placed && strings.HasSuffix(strings.ToLower(t.Name), "."+x.Kind)
	}
	all := s.types.registry.Types
	for _, t := range slices.Concat(slices.DeleteFunc(slices.Clone(all), func(t *core.TypeInfo) bool { return !namesake(t) }), all) {
		for _, f := range t.Type.Fields {
			if t.Kind == core.ComponentType && t.Saved && visible(t) && f.Type.Asset != nil && f.Type.Format == x.Kind && !f.Hidden && !f.ReadOnly {
				r.components[t] = source.Set(cmp.Or(r.components[t], "{}"), source.Quote(x.Path), f.Name)
				return nil, nil
			}
		}
	}
	return nil, fmt.Errorf("%s: no component shows such a file", x.Path)
}

func (s *Session) inOrder(components map[*core.TypeInfo]string) []*core.TypeInfo {
	rank := func(t *core.TypeInfo) int { return slices.Index(s.types.registry.Types, t) }
	return slices.SortedFunc(maps.Keys(components), func(a, b *core.TypeInfo) int { return rank(a) - rank(b) })
}

func (s *Session) create(args createArgs) error {
	r, err := s.recipe(args)
	if err != nil {
		return err
	}
	label := fmt.Sprintf("Create %.60q", r.name)
	if s.mode != editing {
		return s.changeWorld(label, "", func() error { return s.spawn(r) })
	}
	return s.change(label, "", func(e *edit) error {
		made := e.insert(len(e.scene.Entries), r.name)
		if e.chosen = []string{target{ref: made}.id()}; r.parent.entity != 0 {
			parent, err := e.referenceTo(r.parent.entity)
			if err != nil {
				return err
			}
			e.setText(made.key, source.Set(e.text(made.key), parent, "parent"))
		}
		if r.prefab != "" {
			e.setText(made.key, source.Set(e.text(made.key), source.Quote(r.prefab), "prefab"))
		}
		for _, t := range s.inOrder(r.components) {
			if err := e.setFields(target{ref: made}, t, reflect.Value{}, nil, r.components[t]); err != nil {
				return err
			}
		}
		return nil
	})
}

// insert adds an entry with a name of its own.
func (e *edit) insert(index int, name string) ref {
	key, name := e.file.newKey(), e.named().free(name)
	e.scene.Insert(index, key, e.scene.Blank(name))
	if e.named().set(key, name); e.indices != nil && index == len(e.scene.Entries)-1 {
		e.indices[key] = index
	} else {
		e.reindex()
	}
	return ref{key: key}
}

// spawn follows a recipe in a game that is being played.
func (s *Session) spawn(r recipe) (err error) {
	var made archetypes.Entity
	if r.prefab == "" {
		made = s.w.Spawn(core.Name(r.name))
	} else {
		prefabs := assets.NewOf[scene.Prefab](s.w)
		prefab, err := prefabs.Wait(prefabs.Handle(r.prefab))
		if err == nil {
			err = s.w.Instantiate(prefab.Blueprint(), func(handles []archetypes.Entity) { made = handles[0] })
		}
		if err != nil {
			return err
		}
	}
	if err = s.w.Add(made, core.Name(r.name)); err == nil && r.parent.entity != 0 {
		err = s.w.Add(made, transform.Parent{Entity: r.parent.entity})
	}
	for _, t := range s.inOrder(r.components) {
		next := defaultOf(t)
		if has := findValue(s.liveValues(made), t); has != nil {
			next = has.value
		}
		if err == nil {
			next, _, err = s.changed(t, next, nil, r.components[t])
		}
		if err == nil {
			err = s.w.Add(made, next.Interface())
		}
	}
	s.selection = []string{s.targetOf(made).id()}
	return err
}
