package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A value is a copy of a component or a resource.
type value struct {
	of    *core.TypeInfo
	value reflect.Value
	// given is set if a file gives it, and it is not there only because another requires it.
	given bool
}

func findValue(values []value, t *core.TypeInfo) *value {
	if i := slices.IndexFunc(values, func(v value) bool { return v.of == t }); i >= 0 {
		return &values[i]
	}
	return nil
}

func typeOf[T any]() reflect.Type { return reflect.TypeFor[T]() }

func valueAt(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// authoredValues returns what the scene gives a place, with the saved components that those bring.
func (s *Session) authoredValues(place int) (values []value) {
	given, _ := s.file.draft.Components(place) // The draft has been read without a mistake.
	for _, v := range given {
		values = append(values, value{s.types.components[v.Type()], v, true})
	}
	for _, v := range values {
		for _, t := range s.types.brought(v.of) {
			if t.Saved && findValue(values, t) == nil {
				values = append(values, value{of: t, value: defaultOf(t)})
			}
		}
	}
	return values
}

// liveValues shares the world's slices and maps, which must not be changed.
func (s *Session) liveValues(e archetypes.Entity) (values []value) {
	for _, component := range s.w.Components(e) {
		if t := s.types.components[reflect.TypeOf(component)]; t != nil {
			values = append(values, value{of: t, value: reflect.ValueOf(component)})
		}
	}
	return values
}

// inScene reports whether a change to a type of a target is made to the scene, and not only to the world.
func (s *Session) inScene(t target, of *core.TypeInfo) bool {
	return s.mode == editing && of.Saved && (t.key != 0 || t.entity == 0)
}

// values returns an entity's components as an edit finds them.
func (s *Session) values(t target) []value {
	live := s.liveValues(t.entity)
	if s.mode != editing || t.key == 0 {
		return live
	}
	return append(s.authoredValues(t.place), slices.DeleteFunc(live, func(v value) bool { return v.of.Saved })...)
}

// resource is values for a resource.
func (s *Session) resource(t *core.TypeInfo) value {
	if !s.inScene(target{}, t) {
		return value{of: t, value: t.Resource()}
	}
	for _, v := range s.file.draft.Resources() {
		if v.Type() == t.Type.Go {
			return value{t, v, true}
		}
	}
	return value{of: t, value: s.startValues[t.Type.Go]}
}

// encode writes a value as the API has it: as a scene does, but with ids for entities.
func (s *Session) encode(t *schema.Type, v reflect.Value, unsaved bool) (json.RawMessage, error) {
	w := schema.Writer{Unsaved: unsaved, Entity: func(w *schema.Writer, e archetypes.Entity) {
		if s.w.Alive(e) {
			w.Text(s.targetOf(e).id())
		} else {
			w.Raw("null")
		}
	}}
	err := w.Value(t, v)
	return w.Bytes, err
}

// decode lays what the API gives over a value, and returns the entities that it names. The assets in old are not checked.
func (s *Session) decode(t *schema.Type, into, old reflect.Value, text []byte) (named []target, err error) {
	from, err := document.Parse("the value", text)
	if err != nil {
		return nil, unplaced(err)
	}
	loading := s.library.Draft(cmp.Or(s.file.path, untitled), nil)
	links := loading.Links()
	links.Entity = func(id document.Value) (archetypes.Entity, error) {
		if id.Kind() != document.String {
			return 0, fmt.Errorf(`expected an entity's id, "@" and its name, or null, not %s`, id)
		}
		found, err := s.find(id.Text())
		named = append(named, found)
		return found.entity, err
	}
	known := usesOf(t, old)
	if err := t.Read(into, from, links); err != nil {
		return nil, unplaced(err)
	} else if err := s.checkKinds(usesOf(t, into), known); err != nil {
		return nil, err
	}
	loading.Adopted()
	return named, nil
}

// A liveChange is one to the world. A value that is not valid stands for a component that is not there.
type liveChange struct {
	entity        archetypes.Entity
	of            *core.TypeInfo
	before, after reflect.Value
}

// overlay changes the fields of into in which two values differ, so that what the game has done to the others stays.
func overlay(t *schema.Type, into, before, after reflect.Value) {
	switch {
	case before.IsValid() && reflect.DeepEqual(before.Interface(), after.Interface()):
	case !before.IsValid() || t.Kind != schema.Struct || t.Serialized():
		into.Set(archetypes.Resolve(after, nil))
	default:
		for _, f := range t.Fields {
			overlay(f.Type, into.FieldByIndex(f.Index), before.FieldByIndex(f.Index), after.FieldByIndex(f.Index))
		}
	}
}

// applyLive makes changes, or takes them back. It passes over entities that have gone.
func (s *Session) applyLive(changes []liveChange, back bool) error {
	var errs []error
	for i := range changes {
		c := changes[i]
		if back {
			c = changes[len(changes)-1-i]
			c.before, c.after = c.after, c.before
		}
		switch {
		case c.entity == 0:
			overlay(c.of.Type, c.of.Resource(), c.before, c.after)
		case !s.w.Alive(c.entity):
		case !c.after.IsValid():
			errs = append(errs, s.w.Remove(c.entity, c.of.Type.Go))
		default:
			next, now := archetypes.Resolve(c.after, nil), findValue(s.liveValues(c.entity), c.of)
			if now != nil {
				next = archetypes.Resolve(now.value, nil)
				overlay(c.of.Type, next, c.before, c.after)
			}
			if now == nil || !reflect.DeepEqual(now.value.Interface(), next.Interface()) {
				errs = append(errs, s.w.Add(c.entity, next.Interface()))
			}
		}
	}
	return errors.Join(errs...)
}
