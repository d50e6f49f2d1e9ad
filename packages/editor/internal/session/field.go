package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

type typeArgs struct {
	entitiesArgs
	Type string `doc:"The component's or the resource's name. A resource takes no entities."`
}

// subjects returns the entities of a call, or for a resource the zero target.
func (s *Session) subjects(args typeArgs) (t *core.TypeInfo, targets []target, err error) {
	if t, err = s.types.editable(args.Type); err != nil {
		return nil, nil, err
	} else if t.Kind == core.ResourceType && len(args.Entities) > 0 {
		return nil, nil, fmt.Errorf("%s is a resource, so it takes no entities", t.Name)
	} else if t.Kind == core.ResourceType {
		return t, []target{{}}, nil
	}
	targets, err = s.findAll(args.Entities)
	return t, targets, err
}

type setArgs struct {
	typeArgs
	Path  []json.RawMessage `doc:"The names, keys and indices that lead to the field; left out, the whole value."`
	Value json.RawMessage   `doc:"As a scene has it, but with ids for entities. An object can give only some fields of a struct."`
	mergeArgs
}

func (s *Session) set(args setArgs) error {
	t, targets, err := s.subjects(args.typeArgs)
	if err != nil {
		return err
	} else if args.Value == nil {
		return errors.New("there is no value")
	}
	path := make([]string, len(args.Path))
	for i, step := range args.Path {
		if path[i] = string(step); step[0] == '"' {
			path[i] = source.Unquote(path[i])
		}
	}
	return s.change("Set "+strings.Join(append([]string{t.Name}, path...), "."), args.Merge, func(e *edit) error {
		for _, to := range targets {
			old := s.current(to, t)
			if old == nil {
				return fmt.Errorf("%s has no %s", s.describeEntity(to), t.Name)
			}
			if err := e.setFields(to, t, old.value, path, string(args.Value)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) current(to target, t *core.TypeInfo) *value {
	if to.entity == 0 {
		return new(s.resource(t))
	}
	return findValue(s.values(to), t)
}

// A leaf is a part of a value that a scene gives whole: anything but a struct.
type leaf struct {
	fields []string
	text   string
}

// leaves returns those that a path and a text give.
func leaves(t *schema.Type, current string, fields, path []string, text string) ([]leaf, error) {
	if t.Kind != schema.Struct {
		patched, err := patch(source.Get(current, fields...), path, text)
		return []leaf{{fields, patched}}, err
	}
	into := func(name string, path []string, text string) ([]leaf, error) {
		f := t.Field(name)
		if f == nil {
			var names []string
			for _, f := range t.Fields {
				names = append(names, f.Name)
			}
			return nil, fmt.Errorf("unknown field %.60q%s", name, schema.Suggest(name, names))
		} else if f.ReadOnly || f.Hidden {
			return nil, fmt.Errorf("the field %s is closed to editors", f.Name)
		}
		return leaves(f.Type, current, append(slices.Clip(fields), f.Name), path, text)
	}
	if len(path) > 0 {
		return into(path[0], path[1:], text)
	} else if !strings.HasPrefix(text, "{") {
		return []leaf{{fields, text}}, nil
	}
	var all []leaf
	for item := range source.Items(text, source.Root(text)) {
		some, err := into(item.Key, nil, item.Value.In(text))
		if all = append(all, some...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// patch replaces a part of a list, a map or an optional value.
func patch(whole string, path []string, part string) (string, error) {
	at := source.Root(whole)
	for _, step := range path {
		items := slices.Collect(source.Items(whole, at))
		i := slices.IndexFunc(items, func(item source.Item) bool { return item.Key == step })
		if index, err := strconv.Atoi(step); err == nil && strings.HasPrefix(at.In(whole), "[") {
			i = index
		}
		if i < 0 || i >= len(items) {
			return "", fmt.Errorf("there is no %.60q in the value", step)
		}
		at = items[i].Value
	}
	return whole[:at.Start] + part + whole[at.End:], nil
}

// changed returns a value with some of its fields changed, and the leaves that were given.
func (s *Session) changed(t *core.TypeInfo, old reflect.Value, path []string, text string) (reflect.Value, []leaf, error) {
	next := archetypes.Resolve(old, nil)
	current, err := s.encode(t.Type, old, false)
	var given []leaf
	if err == nil {
		given, err = leaves(t.Type, string(current), nil, path, text)
	}
	for i := 0; i < len(given) && err == nil; i++ {
		_, err = s.decode(t.Type, next, next, []byte(source.Set("{}", given[i].text, given[i].fields...)))
	}
	if err == nil && !reflexive(next) && reflexive(old) {
		err = errors.New("NaN is not a number that a field can be given")
	}
	if err != nil {
		return next, nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return next, given, nil
}

// reflexive reports whether a value equals its copy, as one with a NaN in it does not.
func reflexive(v reflect.Value) bool {
	return reflect.DeepEqual(v.Interface(), archetypes.Resolve(v, nil).Interface())
}

// setFields takes an old value that is not valid for a component that is to be added.
func (e *edit) setFields(to target, t *core.TypeInfo, old reflect.Value, path []string, text string) error {
	base := old
	if !old.IsValid() {
		base = defaultOf(t)
	}
	next, given, err := e.changed(t, base, path, text)
	if err != nil {
		return err
	}
	before, _ := e.encode(t.Type, base, false) // It has just been.
	after, err := e.encode(t.Type, next, false)
	if err != nil || old.IsValid() && bytes.Equal(before, after) {
		return err
	}
	if !e.inScene(to, t) {
		if old.IsValid() {
			old = archetypes.Resolve(old, nil)
		} else {
			e.bring(to, t)
		}
		e.live = append(e.live, liveChange{to.entity, t, old, next})
		return nil
	}
	if !old.IsValid() {
		if err := e.start(to.ref, t, next); err != nil {
			return err
		}
	}
	for _, l := range given {
		if !old.IsValid() || source.Get(string(before), l.fields...) != source.Get(string(after), l.fields...) {
			err = errors.Join(err, e.put(to.ref, t, next, l.fields...))
		}
	}
	return err
}

// start writes a component with no fields, so that those that are never set keep to their defaults.
func (e *edit) start(r ref, t *core.TypeInfo, v reflect.Value) error {
	if t.Type.Kind != schema.Struct || t.SceneKey != "" {
		return e.put(r, t, v)
	}
	err := e.migrate(t)
	path := e.pathTo(r, "", t.Name)
	e.setText(r.key, source.Set(e.text(r.key), "{}", path...))
	return err
}

// bring adds what a new component requires, as changes of their own, so that undoing it takes them away.
func (e *edit) bring(to target, t *core.TypeInfo) {
	has := e.liveValues(to.entity)
	for _, needed := range slices.Backward(e.types.brought(t)[1:]) {
		if needed.Saved && findValue(has, needed) == nil {
			e.live = append(e.live, liveChange{entity: to.entity, of: needed, after: defaultOf(needed)})
		}
	}
}

type addArgs struct {
	typeArgs
	Value json.RawMessage `doc:"Fields that differ from the default."`
}

func initial(t *core.TypeInfo, given json.RawMessage, s *Session) (string, error) {
	if given != nil {
		return string(given), nil
	} else if t.Type.Kind == schema.Struct {
		return "{}", nil
	}
	text, err := s.encode(t.Type, defaultOf(t), false)
	return string(text), err
}

func (s *Session) add(args addArgs) error {
	t, targets, err := s.subjects(args.typeArgs)
	if err != nil {
		return err
	} else if t.Kind != core.ComponentType || t.Presentation {
		return fmt.Errorf("%s is not a component that an entity can be given", t.Name)
	}
	text, err := initial(t, args.Value, s)
	if err != nil {
		return err
	}
	if targets = slices.DeleteFunc(targets, func(to target) bool { return s.current(to, t) != nil }); len(targets) == 0 {
		return fmt.Errorf("there is a %s already", t.Name)
	}
	return s.change("Add "+t.Name, "", func(e *edit) (err error) {
		for i := 0; i < len(targets) && err == nil; i++ {
			err = e.setFields(targets[i], t, reflect.Value{}, nil, text)
		}
		return err
	})
}

func (s *Session) remove(args typeArgs) error {
	if s.types.named(args.Type) == nil && s.mode == editing {
		if removed, err := s.removeUnlinked(args); removed {
			return err
		}
	}
	t, targets, err := s.subjects(args)
	if err != nil {
		return err
	}
	return s.change("Remove "+t.Name, "", func(e *edit) error {
		found := false
		for _, to := range targets {
			old := s.current(to, t)
			if old == nil || to.entity == 0 && !old.given {
				continue
			}
			for _, other := range s.values(to) {
				if other.of != t && slices.Contains(s.types.brought(other.of), t) {
					return fmt.Errorf("the %s of %s needs its %s", other.of.Name, s.describeEntity(to), t.Name)
				}
			}
			if found = true; s.inScene(to, t) {
				e.take(to.ref, t.SceneKey, t.Name, e.fromPrefab(to.ref))
			} else {
				e.live = append(e.live, liveChange{entity: to.entity, of: t, before: archetypes.Resolve(old.value, nil)})
			}
		}
		if !found {
			return fmt.Errorf("there is no %s to remove", t.Name)
		}
		return nil
	})
}

// removeUnlinked reports whether the scene gives the entities, or with none its resources, such a type.
func (s *Session) removeUnlinked(args typeArgs) (found bool, err error) {
	targets, _ := s.findAll(args.Entities) // The caller goes on to report that.
	if args.Entities == nil && source.Get(s.file.scene.Outer, "resources", args.Type) != "" {
		targets = []target{{}}
	}
	err = s.change("Remove "+args.Type, "", func(e *edit) error {
		for _, to := range targets {
			if (to.key != 0 || to.entity == 0) && source.Get(e.text(to.key), e.pathTo(to.ref, "", args.Type)...) != "" {
				found = true
				e.take(to.ref, "", args.Type, false)
			}
		}
		return nil
	})
	return found, err
}
