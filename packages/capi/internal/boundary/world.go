package boundary

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

func (g *Game) typeOf(kind core.TypeKind, name string) (*core.TypeInfo, error) {
	t, err := g.app.Registry().Type(name)
	switch {
	case err != nil:
		return nil, coded{NotFound, err}
	case t.Kind == kind:
		return t, nil
	case t.Kind == core.ComponentType:
		return nil, failf(BadEntity, "%s is a component, so it needs an entity", name)
	}
	return nil, failf(BadArgument, "%s is no %s; it is registered among the %ss", name, kind, t.Kind)
}

// writable is typeOf for a type that is to be changed.
func (g *Game) writable(kind core.TypeKind, name string) (*core.TypeInfo, error) {
	t, err := g.typeOf(kind, name)
	if err != nil {
		return nil, err
	} else if t.Hidden {
		return nil, failf(BadArgument, "%s is the engine's own, and cannot be changed", name)
	}
	return t, g.failure()
}

func kindFor(e archetypes.Entity) core.TypeKind {
	if e == 0 {
		return core.ResourceType
	}
	return core.ComponentType
}

func (g *Game) checkAlive(e archetypes.Entity) error {
	if !g.world.Alive(e) {
		return failf(BadEntity, "the entity %d (%v) is not alive", uint64(e), e)
	}
	return nil
}

// current returns a resource itself, or a copy of an entity's component.
func (g *Game) current(e archetypes.Entity, t *core.TypeInfo) (reflect.Value, error) {
	if t.Kind == core.ResourceType {
		return t.Resource(), nil
	} else if err := g.checkAlive(e); err != nil {
		return reflect.Value{}, err
	}
	for _, component := range g.world.Components(e) {
		if value := reflect.ValueOf(component); value.Type() == t.Type.Go {
			return value, nil
		}
	}
	return reflect.Value{}, failf(NotFound, "the entity %d (%v) has no %s", uint64(e), e, t.Name)
}

// store's failures are the caller's mistakes, such as a parent that would make a cycle.
func (g *Game) store(e archetypes.Entity, t *core.TypeInfo, value reflect.Value) error {
	if t.Kind == core.ResourceType {
		t.Resource().Set(value)
	} else if err := g.world.Add(e, value.Interface()); err != nil {
		return coded{BadArgument, err}
	}
	return nil
}

// Get returns an entity's component, or with no entity, a resource.
func (g *Game) Get(e archetypes.Entity, name string) ([]byte, error) {
	t, err := g.typeOf(kindFor(e), name)
	if err != nil {
		return nil, err
	}
	value, err := g.current(e, t)
	if err != nil {
		return nil, err
	}
	return encode(name, t.Type, value)
}

// Has reports whether an entity is alive and has a component.
func (g *Game) Has(e archetypes.Entity, name string) (bool, error) {
	t, err := g.typeOf(core.ComponentType, name)
	if err != nil {
		return false, err
	}
	_, lacks := g.current(e, t)
	return lacks == nil, nil
}

// Set sets some fields of an entity's component, or with no entity, of a resource.
func (g *Game) Set(e archetypes.Entity, name, fields string) error {
	t, err := g.writable(kindFor(e), name)
	if err != nil {
		return err
	}
	old, err := g.current(e, t)
	if err != nil {
		return err
	}
	return g.change(e, t, old, fields)
}

func (g *Game) change(e archetypes.Entity, t *core.TypeInfo, old reflect.Value, fields string) error {
	data, err := parse("fields", fields)
	if err != nil {
		return err
	}
	value, err := changed(t, old, data)
	if err != nil {
		return err
	}
	return g.store(e, t, value)
}

// Insert gives an entity a component, unless it has it, and sets some fields.
func (g *Game) Insert(e archetypes.Entity, name string, fields *string) error {
	t, err := g.writable(core.ComponentType, name)
	if err != nil {
		return err
	} else if err := g.checkAlive(e); err != nil {
		return err
	}
	old, lacks := g.current(e, t)
	if lacks != nil {
		old = fresh(t)
	}
	if fields != nil {
		return g.change(e, t, old, *fields)
	} else if lacks != nil {
		return g.store(e, t, old)
	}
	return nil
}

// Remove takes a component from an entity.
func (g *Game) Remove(e archetypes.Entity, name string) error {
	t, err := g.writable(core.ComponentType, name)
	if err != nil {
		return err
	} else if err := g.checkAlive(e); err != nil {
		return err
	} else if err := g.world.Remove(e, t.Type.Go); err != nil {
		return coded{BadArgument, err}
	}
	return nil
}

// Despawn removes an entity.
func (g *Game) Despawn(e archetypes.Entity) error {
	if err := g.failure(); err != nil {
		return err
	} else if err := g.checkAlive(e); err != nil {
		return err
	}
	return g.world.Despawn(e)
}

// Spawn makes an entity from an object of components.
func (g *Game) Spawn(components *string) (archetypes.Entity, error) {
	if err := g.failure(); err != nil {
		return 0, err
	} else if components == nil {
		return g.world.Spawn(), nil
	}
	data, err := parse("components", *components)
	object, isObject := data.(map[string]any)
	if err != nil {
		return 0, err
	} else if !isObject {
		return 0, failf(BadArgument, "components must be an object, with their names as its keys")
	}
	var values []any
	for _, key := range slices.Sorted(maps.Keys(object)) {
		t, value, err := g.component(key, object[key])
		if err != nil {
			return 0, err
		} else if slices.ContainsFunc(values, func(other any) bool { return reflect.TypeOf(other) == t.Type.Go }) {
			return 0, failf(BadArgument, "%s is given twice", t.Name)
		}
		values = append(values, value.Interface())
	}
	return g.world.Spawn(values...), nil
}

// component makes one for a new entity. Its key is its name, or its key in scenes.
func (g *Game) component(key string, data any) (t *core.TypeInfo, value reflect.Value, err error) {
	types := g.app.Registry().Types
	if i := slices.IndexFunc(types, func(t *core.TypeInfo) bool { return t.SceneKey == key && key != "" }); i >= 0 {
		if key = types[i].Name; len(types[i].Type.Fields) == 1 {
			data = map[string]any{types[i].Type.Fields[0].Name: data}
		}
	}
	if t, err = g.writable(core.ComponentType, key); err != nil {
		return t, value, err
	} else if t.Presentation {
		return t, value, failf(BadArgument, "%s is presentation data, which comes only with the components that require it", key)
	}
	if value, err = changed(t, fresh(t), data); err != nil || t.Relation == "" || t.Type.Serialized() {
		return t, value, err
	}
	// A spawn cannot fail, so it would only report a dead target, and drop the link.
	if i := slices.IndexFunc(t.Type.Fields, func(f schema.Field) bool { return f.Type.Kind == schema.Entity }); i >= 0 {
		if target := archetypes.Entity(value.FieldByIndex(t.Type.Fields[i].Index).Uint()); target != 0 && !g.world.Alive(target) {
			err = failf(BadArgument, "%s: %w", key, g.checkAlive(target))
		}
	}
	return t, value, err
}

// Find returns the entity with a name.
func (g *Game) Find(name string) (archetypes.Entity, error) {
	e, found := g.names.Find(core.Name(name))
	if !found {
		return 0, failf(NotFound, "no entity is called %.100q", name)
	}
	return e, nil
}

// Query returns the entities that have some components, and lack those with a ! in front, in the order of a Go query.
func (g *Game) Query(terms string) (found []archetypes.Entity, err error) {
	lists := map[bool][]reflect.Type{}
	for term := range strings.FieldsSeq(strings.ReplaceAll(terms, ",", " ")) {
		name, without := strings.CutPrefix(term, "!")
		t, err := g.typeOf(core.ComponentType, name)
		if err != nil {
			return nil, err
		} else if !slices.Contains(lists[without], t.Type.Go) {
			lists[without] = append(lists[without], t.Type.Go)
		}
	}
	for entities := range archetypes.NewMatch(g.world, lists[false], lists[true]).Tables() {
		found = append(found, entities...)
	}
	return found, nil
}
