package core

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/internal/backstage"
	"github.com/weft-engine/weft/core/schema"
)

// A Registry is the one description of an app's packages, types and commands.
// Scene files, scripts, editors and reference docs are all made from it. It does not change once the app has started.
type Registry struct {
	// Each list is in the order of registration.
	Packages []Info
	Types    []*TypeInfo
	Commands []*CommandInfo

	schemas schemaCatalog
	byGo    map[typeKey]*TypeInfo
}

// A TypeKind says how a registered type is used.
type TypeKind string

// The kinds of registered type.
const (
	ComponentType TypeKind = "component"
	ResourceType  TypeKind = "resource"
	EventType     TypeKind = "event"
	InputType     TypeKind = "input"
)

type typeKey struct {
	typ  reflect.Type
	kind TypeKind
}

// A TypeInfo describes a registered component, resource, event or input record.
type TypeInfo struct {
	// Name is "<package>.<Type>".
	Name string
	Kind TypeKind
	Doc  string
	Type *schema.Type
	// Default is what fields left out of a file take.
	Default any
	// Requires lists the Go types of the components that come with this one.
	Requires []reflect.Type
	// Presentation is false for simulated data.
	Presentation bool
	// Saved is false for a type that scene files leave out.
	Saved bool
	// Hidden marks a type that editors do not show.
	Hidden bool
	// Privileged is set by the option of that name.
	Privileged bool
	// Relation is "owned" or "weak" for a relation, and otherwise empty.
	Relation string
	// SceneKey is set by the option of that name.
	SceneKey string
	// History holds the migrations, and so the version.
	History archetypes.History
	// Past describes the type that each of them takes.
	Past []*schema.Type

	// current returns a resource's value.
	current func() reflect.Value
}

// Resource returns a resource's value, which can be set. For any other kind of type it is the zero Value.
func (t *TypeInfo) Resource() reflect.Value {
	if t.current == nil {
		return reflect.Value{}
	}
	return t.current()
}

// Type returns the registered type with a name, or an error that suggests a near one.
func (reg *Registry) Type(name string) (*TypeInfo, error) {
	return lookUp("type", name, reg.Types, func(t *TypeInfo) string { return t.Name })
}

func lookUp[T any](what, name string, list []T, nameOf func(T) string) (found T, err error) {
	if i := slices.IndexFunc(list, func(item T) bool { return nameOf(item) == name }); i >= 0 {
		return list[i], nil
	}
	var names []string
	for _, item := range list {
		names = append(names, nameOf(item))
		if _, bare, _ := strings.Cut(nameOf(item), "."); strings.EqualFold(bare, name) {
			return found, fmt.Errorf("no %s %q; did you mean %q?", what, name, nameOf(item))
		}
	}
	return found, fmt.Errorf("no %s %.100q%s", what, name, schema.Suggest(name, names))
}

// An Option says more about a type that is being registered.
type Option func(*entry)

type entry struct {
	name, doc, sceneKey           string
	fallback                      any
	presentation, unsaved, hidden bool
	privileged, replayable        bool
	forClients                    bool
	relation                      *archetypes.RelationKind
	history                       archetypes.History
}

func newEntry(options []Option) entry {
	var e entry
	for _, option := range options {
		option(&e)
	}
	return e
}

// Doc describes the type, for editors and the reference.
func Doc(text string) Option { return func(e *entry) { e.doc = text } }

// Named replaces the Go type's name in "<package>.<Type>", so that renaming the type need not break files.
func Named(name string) Option { return func(e *entry) { e.name = name } }

// Default gives a component the value that it takes when another requires it, and that its fields take when a file
// leaves them out. A Go literal is always taken as written.
func Default(value any) Option { return func(e *entry) { e.fallback = value } }

// Presentation marks data that exists only to be seen. Hashes, snapshots and files skip it, tick systems cannot use it,
// and it is all that PreRender can write. As a component it can be on entities spawned with
// [archetypes.Presentation], and on simulated ones through [Require].
func Presentation() Option { return func(e *entry) { e.presentation = true } }

// Unsaved leaves a simulated type out of scene files. Snapshots and hashes still cover it.
func Unsaved() Option { return func(e *entry) { e.unsaved = true } }

// Hidden keeps a type out of editors.
func Hidden() Option { return func(e *entry) { e.hidden = true } }

// Privileged marks a command or a resource that reaches outside the game, as to the player's files. Only a script that has
// been granted its package by name can use it. A replay does not run such a command, unless it is [Replayable].
func Privileged() Option { return func(e *entry) { e.privileged = true } }

// Replayable lets a replay run a [Privileged] command. A recording can be a stranger's, so the command must do whatever
// reaches outside the game through a [Journal].
func Replayable() Option { return func(e *entry) { e.replayable = true } }

// ForClients lets the clients of a server call a command, as package replication describes.
func ForClients() Option { return func(e *entry) { e.forClients = true } }

// Relation makes a component a relation, as [archetypes.Relate] describes.
func Relation(kind archetypes.RelationKind) Option { return func(e *entry) { e.relation = &kind } }

// SceneKey writes a component that has one value beside an entity's "components" in a scene, as "name" and "parent" are.
func SceneKey(key string) Option { return func(e *entry) { e.sceneKey = key } }

// Migrate says how a stored value of version from, whose fields Old declares, becomes one of the next version.
// Give one for each version, oldest first; the type's version is one more than the last from, or else 1. Scenes, saves and
// settings all use them. Adding a field needs none. The function must depend on nothing but its argument.
func Migrate[Old, New any](from int, upgrade func(Old) New) Option {
	return func(e *entry) {
		e.history = append(e.history, archetypes.Migration{
			From: from, Old: reflect.TypeFor[Old](), New: reflect.TypeFor[New](), Apply: func(old any) any { return upgrade(old.(Old)) },
		})
	}
}

// Component registers T as "<package>.<T>". Its exported fields are described by their tags: see package schema.
func Component[T any](r *Registrar, options ...Option) {
	e := newEntry(options)
	value, ok := e.fallback.(T)
	if !ok && e.fallback != nil {
		r.Fail(fmt.Errorf("the default of %s is a %T", reflect.TypeFor[T](), e.fallback))
	}
	info := register(r, ComponentType, e, value)
	if e.relation != nil {
		archetypes.Relate[T](r.app.world, *e.relation)
		info.Relation = map[archetypes.RelationKind]string{archetypes.Weak: "weak", archetypes.Owned: "owned"}[*e.relation]
	}
}

// Require makes every entity that has an A have a B too, as [archetypes.Require] describes.
// A is registered already, by this package or one that it needs.
func Require[A, B any](r *Registrar) {
	info := r.app.registry.byGo[typeKey{reflect.TypeFor[A](), ComponentType}]
	if info == nil {
		r.Fail(fmt.Errorf("%s must be registered as a component before Require", reflect.TypeFor[A]()))
		return
	}
	info.Requires = append(info.Requires, reflect.TypeFor[B]())
	archetypes.Require[A, B](r.app.world)
}

// Resource registers the world's one T as "<package>.<T>", and returns its address, which never changes.
func Resource[T any](r *Registrar, initial T, options ...Option) *T {
	info := register(r, ResourceType, newEntry(options), initial)
	resource := archetypes.SetResource(r.app.world, ownCopy(initial, info.Presentation))
	info.current = func() reflect.Value { return reflect.ValueOf(resource).Elem() }
	return resource
}

// Event registers T as the event "<package>.<T>". Events work without it, but are then unknown to scripts and tools.
func Event[T any](r *Registrar, options ...Option) {
	register(r, EventType, newEntry(options), *new(T))
	archetypes.DefineEvent[T](r.app.world)
}

// register is compiled for every type, so it leaves all that it can to admit.
func register[T any](r *Registrar, kind TypeKind, e entry, value T) *TypeInfo {
	info, admitted := r.admit(kind, reflect.TypeFor[T](), &e, value)
	if admitted {
		archetypes.Define(r.app.world, archetypes.Definition[T]{
			Name: info.Name, Default: value, Presentation: e.presentation, Input: kind == InputType,
			Label: reflect.TypeFor[T]() == reflect.TypeFor[Name](), History: e.history,
		})
	}
	return info
}

func (r *Registrar) admit(kind TypeKind, t reflect.Type, e *entry, value any) (*TypeInfo, bool) {
	reg := &r.app.registry
	if e.name == "" {
		e.name = t.Name()
	}
	info := &TypeInfo{
		Name: r.owner + "." + e.name, Kind: kind, Doc: e.doc, Default: value, SceneKey: e.sceneKey,
		Presentation: e.presentation, Hidden: e.hidden, Privileged: e.privileged, History: e.history,
		Saved: !e.unsaved && !e.presentation && (kind == ComponentType || kind == ResourceType),
	}
	if t.Kind() == reflect.Interface {
		r.Fail(fmt.Errorf("%s is an interface; put it in a field of a struct", t))
		return info, false
	}
	if kind != ComponentType && (e.fallback != nil || e.relation != nil || e.sceneKey != "") {
		r.Fail(fmt.Errorf("%s %s: the options Default, Relation and SceneKey are for components", kind, info.Name))
	}
	if err := e.history.Check(t); err != nil {
		r.Fail(fmt.Errorf("%s %s: %w", kind, info.Name, err))
	}
	if !validName(e.name) {
		r.Fail(fmt.Errorf("%s has no plain name; give it one with core.Named", t))
	}
	for _, other := range reg.Types {
		switch {
		case reflect.TypeOf(other.Default) == t:
			r.Fail(fmt.Errorf("%s is registered already, as the %s %s", t, other.Kind, other.Name))
			return info, false
		case strings.EqualFold(other.Name, info.Name):
			r.Fail(fmt.Errorf("two types are called %s", info.Name))
		case e.sceneKey != "" && other.SceneKey == e.sceneKey:
			r.Fail(fmt.Errorf("%s and %s both have the scene key %q", other.Name, info.Name, e.sceneKey))
		}
	}
	reg.Types, reg.byGo[typeKey{t, kind}] = append(reg.Types, info), info
	// Serializers can be registered later, by any package.
	r.app.bindings = append(r.app.bindings, func() (err error) {
		if info.Type, err = reg.schemas.Of(t); err != nil {
			return fmt.Errorf("%s %s: %w", kind, info.Name, err)
		}
		for _, m := range e.history {
			old, err := reg.schemas.Of(m.Old)
			if err != nil {
				return fmt.Errorf("%s %s, version %d: %w", kind, info.Name, m.From, err)
			}
			info.Past = append(info.Past, old)
		}
		if e.sceneKey != "" && (len(info.Type.Fields) > 1 || slices.Contains([]string{"id", "components", "prefab", "overrides"}, e.sceneKey)) {
			return fmt.Errorf("%s %s cannot have the scene key %q: it must hold one value, and id, components, prefab and overrides are taken",
				kind, info.Name, e.sceneKey)
		}
		return nil
	})
	return info, true
}

// Serializer makes files, scripts and editors see every T as a W: a colour as text, say. The format tells editors which
// control suits it. T can be a component or any field's type.
func Serializer[T, W any](r *Registrar, format string, encode func(T) W, decode func(W) (T, error)) {
	err := r.app.registry.schemas.Serialize(reflect.TypeFor[T](), backstage.Serializer{
		Format: format,
		Wire:   reflect.TypeFor[W](),
		Encode: func(value any) (any, error) {
			typed, _ := value.(T) // A nil interface has no type.
			return encode(typed), nil
		},
		Decode: func(wire any) (any, error) { return decode(wire.(W)) },
	})
	if err != nil {
		r.Fail(err)
	}
}
