package session

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core/schema"
)

// A use is a handle in a field that takes a kind of asset.
type use struct {
	kind   string
	handle uint64
}

func usesOf(t *schema.Type, v reflect.Value) (all []use) {
	switch kind := v.Kind(); {
	case t.Asset != nil:
		return []use{{t.Format, v.Uint()}}
	case t.Serialized():
		if wire, as, err := t.Wire(v); err == nil && as.IsValid() {
			return usesOf(wire, as)
		}
	case kind == reflect.Struct:
		for _, f := range t.Fields {
			all = append(all, usesOf(f.Type, v.FieldByIndex(f.Index))...)
		}
	case t.Elem == nil || t.Elem.Kind == schema.Int || t.Elem.Kind == schema.Float:
	case kind == reflect.Pointer && !v.IsNil():
		return usesOf(t.Elem, v.Elem())
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		for _, item := range v.Seq2() {
			all = append(all, usesOf(t.Elem, item)...)
		}
	}
	return all
}

// checkKinds refuses a file that is another loader's. It passes one that no loader claims, since a game can load any file,
// and what is known already, so that one mistake in a scene does not bar the mending of others.
func (s *Session) checkKinds(uses, known []use) error {
	for _, u := range uses {
		if slices.Contains(known, u) {
			continue
		}
		f, filed := s.library.File(u.handle)
		// Scenes and prefabs have one format.
		if !filed || isScene(f.Path) && (u.kind == "scene" || u.kind == "prefab") {
			continue
		}
		if kind := s.library.Kind(f); kind != "" && kind != u.kind {
			return fmt.Errorf("%s is of the kind %q, and the field takes %q", f.Path, kind, u.kind)
		}
	}
	return nil
}
