package assets

import (
	"errors"
	"path"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/document"
)

// A Loader makes assets of type T from files. Register it with core.Asset. Its functions run on workers, several at a time,
// and must depend on nothing but the files. An error or a panic in one fails only that asset.
type Loader[T any] struct {
	// Name is the kind of asset, such as "image", for messages and editors.
	Name string
	// Files holds patterns for the files that tools give to this loader, in any letter case: "*.png" for a name in any folder,
	// or "tables/*.csv" for a whole path. Of several loaders, the one with the longest pattern wins. A game can load any file.
	Files []string
	// Sniff, if there is one, claims for tools the *.json files that no pattern matches, by what they hold.
	Sniff func(root document.Value) bool
	// Claims, if there is one, tells by its contents whether a file that a pattern matches is for this loader, where other formats have the same ending.
	Claims func(data []byte) bool
	// Load makes the asset, which nothing changes afterwards.
	Load func(*Loading) (*T, error)
	// Cook, if there is one, does Load's slow work ahead of time, for a pack. It is given what Load made, and Load will find
	// its result in [Contents.Cooked].
	Cook func(*Loading, *T) ([]cooked.Section, error)
	// Inspect, if there is one, says what was found, as a value for encoding/json.
	Inspect func(*Loading, *T) (any, error)
	// Lazy keeps such an asset from being loaded along with those that refer to it, as the next level should be.
	Lazy bool
}

// A kind is a loader without its type.
type kind struct {
	name     string
	typ      reflect.Type
	patterns []string
	lazy     bool
	sniff    func(document.Value) bool
	claims   func([]byte) bool
	load     func(*Loading) (any, error)
	cook     func(*Loading, any) ([]cooked.Section, error)
	inspect  func(*Loading, any) (any, error)

	// The library's mutex guards the feeds.
	feeds []*feed
}

func (l Loader[T]) untyped() *kind {
	k := &kind{name: l.Name, typ: reflect.TypeFor[T](), patterns: l.Files, lazy: l.Lazy, sniff: l.Sniff, claims: l.Claims}
	k.load = func(from *Loading) (any, error) {
		value, err := l.Load(from)
		if value == nil && err == nil {
			err = errors.New("its loader returned nothing")
		}
		return value, err
	}
	if l.Cook != nil {
		k.cook = func(from *Loading, value any) ([]cooked.Section, error) { return l.Cook(from, value.(*T)) }
	}
	if l.Inspect != nil {
		k.inspect = func(from *Loading, value any) (any, error) { return l.Inspect(from, value.(*T)) }
	}
	return k
}

// kindFor returns the loader that tools use for a file, or nil.
func (s *store) kindFor(name string) (found *kind) {
	name, longest := fold(name), 0
	for _, k := range s.kinds {
		for _, pattern := range k.patterns {
			subject := name
			if !strings.Contains(pattern, "/") {
				subject = path.Base(name)
			}
			if match, _ := path.Match(fold(pattern), subject); match && len(pattern) > longest {
				found, longest = k, len(pattern)
			}
		}
	}
	return found
}

// kindOf is kindFor, but also looks inside a JSON file that no pattern matches, and one that its loader may disown.
func (s *store) kindOf(f File) *kind {
	if k := s.kindFor(f.Path); k != nil && k.claims != nil && !k.claims(s.read(nil, f, nil, evidence{}).Data) {
		return nil
	} else if k != nil || path.Ext(fold(f.Path)) != fold(".json") {
		return k
	}
	root, err := s.read(nil, f, nil, evidence{}).Parse()
	for _, k := range s.kinds {
		if err == nil && k.sniff != nil && k.sniff(root) {
			return k
		}
	}
	return nil
}
