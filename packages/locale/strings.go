package locale

import (
	"errors"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
)

// Strings is the parameter through which presentation gets text in the player's language. Only PreRender, and what is bound
// like it, can take one. The bodies of a parallel loop can share it. Its first use waits for the language's tables.
type Strings struct{ catalog *catalog }

// NewStrings returns a world's strings, for use outside a system. It panics if the game lacks this package.
func NewStrings(w *archetypes.World) *Strings { return &Strings{stateIn(w).catalog} }

func stateIn(w *archetypes.World) *state {
	s := archetypes.Resource[state](w)
	if s == nil {
		panic(errors.New("there are no string tables; add locale.Package to Needs"))
	}
	return s
}

// Bind implements [archetypes.Binder].
func (s *Strings) Bind(scope *archetypes.Scope) {
	if *s = *NewStrings(scope.World()); scope.Role() != archetypes.Presenting {
		panic(errors.New("the language is the player's own, so only PreRender can take locale.Strings; keep a locale.Text instead"))
	}
	declare(scope, reflect.TypeFor[state]())
}

func declare(scope *archetypes.Scope, resource reflect.Type) {
	if _, err := scope.Bind(resource); err != nil {
		panic(err)
	}
}

// Append appends the message with a key, in any letter case. It allocates nothing once b is large enough.
//
// What the language lacks comes from its parents, as pt is to pt-BR, and then from the default language. If none has the key,
// the key itself is shown; an argument that is not given is shown as {name}. Each of these two is reported once.
// The empty key gives no text.
func (s *Strings) Append(b []byte, key string, args ...Arg) []byte {
	return s.catalog.appendMessage(b, key, args)
}

// Get is [Strings.Append] into a new string. A message that is plain text costs no allocation.
func (s *Strings) Get(key string, args ...Arg) string {
	if e, found := s.catalog.lookUp(key); found && len(e.parts) == 1 && e.parts[0].kind == literalPart {
		return e.parts[0].text
	}
	return string(s.Append(nil, key, args...))
}

// Has reports whether the language, or one that it falls back on, has a key.
func (s *Strings) Has(key string) bool {
	_, found := s.catalog.lookUp(key)
	return found
}

// Language returns the tag of the language that is shown, such as "pt-BR". It is one of [Strings.Languages], or the default.
func (s *Strings) Language() string {
	s.catalog.loaded.Do(s.catalog.load)
	return s.catalog.shown
}

// Languages returns the tags of the languages that have string tables, sorted. The slice must not be changed.
func (s *Strings) Languages() []string {
	s.catalog.loaded.Do(s.catalog.load)
	return s.catalog.languages
}

// Revision returns a number, never zero, that changes when the language does or a table is reloaded: text that was made under
// the same revision is still right. It changes only at the start of PreRender, and loads nothing.
func (s *Strings) Revision() uint64 { return s.catalog.revision }
