package session

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

const (
	maxInspected = 1000
	// maxShownBytes is the size past which a value, such as a tile map's edits, is left out.
	maxShownBytes = 256 << 10
)

type shownEntity struct {
	ID         string       `json:"id"`
	Name       string       `json:"name"`
	Parent     string       `json:"parent,omitempty"`
	Origin     origin       `json:"origin"`
	Prefab     string       `json:"prefab,omitempty"`
	Components []shownValue `json:"components"`
}

type shownValue struct {
	Type  string          `json:"type"`
	Value json.RawMessage `json:"value,omitempty"`
	// Saved says whether a change to it goes into the scene.
	Saved bool `json:"saved"`
	// Written is what this file itself says of it, as JSON text.
	Written  string `json:"written,omitempty"`
	NeededBy string `json:"neededBy,omitempty"`
	Unlinked bool   `json:"unlinked,omitempty"`
	Error    string `json:"error,omitempty"`
}

func (s *Session) shown(to target, v value) shownValue {
	shown := shownValue{Type: v.of.Name, Saved: s.inScene(to, v.of)}
	text, err := s.encode(v.of.Type, v.value, true)
	if len(text) > maxShownBytes {
		err = fmt.Errorf("it is too large to show, at %d KiB", len(text)>>10)
	}
	if err != nil {
		shown.Error = err.Error()
	} else {
		shown.Value = text
	}
	return shown
}

func visible(t *core.TypeInfo) bool {
	return !t.Hidden && !t.Privileged && t.SceneKey != "name" && t.SceneKey != "parent"
}

// withWritten adds what an object of the file says of each value, and the values of packages that are not linked.
func (s *Session) withWritten(values []shownValue, object string) []shownValue {
	for item := range source.Items(object, source.Root(object)) {
		parsed, err := document.Parse("", []byte(item.Value.In(object)))
		if err != nil || item.Value.End-item.Value.Start > maxShownBytes {
			continue
		}
		text := parsed.AppendJSON(nil)
		if i := slices.IndexFunc(values, func(v shownValue) bool { return strings.EqualFold(v.Type, item.Key) }); i >= 0 {
			values[i].Written = string(text)
		} else if s.types.named(item.Key) == nil {
			values = append(values, shownValue{Type: item.Key, Value: text, Saved: true, Unlinked: true})
		}
	}
	return values
}

func (s *Session) inspect(args entitiesArgs) ([]shownEntity, error) {
	if args.Entities == nil {
		args.Entities = s.living(s.selection)
		args.Entities = args.Entities[:min(len(args.Entities), maxInspected)]
	}
	if len(args.Entities) == 0 {
		return []shownEntity{}, nil
	} else if len(args.Entities) > maxInspected {
		return nil, fmt.Errorf("at most %d entities can be inspected at once", maxInspected)
	}
	targets, err := s.findAll(args.Entities)
	var all []shownEntity
	for _, t := range targets {
		all = append(all, s.showEntity(t))
	}
	return all, err
}

func (s *Session) showEntity(t target) shownEntity {
	shown := shownEntity{ID: t.id(), Name: s.w.Label(t.entity), Origin: t.origin(), Components: []shownValue{}}
	if parent := s.parentOf(t.entity); parent != 0 {
		shown.Parent = s.targetOf(parent).id()
	}
	values := s.values(t)
	// In the order of registration, which puts transforms before what stands on them.
	for _, of := range s.types.registry.Types {
		if v := findValue(values, of); v != nil && visible(of) {
			c := s.shown(t, *v)
			for _, other := range values {
				if other.of != of && slices.Contains(s.types.brought(other.of), of) {
					c.NeededBy = other.of.Name
				}
			}
			shown.Components = append(shown.Components, c)
		}
	}
	if t.key != 0 {
		e := edit{Session: s, scene: s.file.scene}
		text := e.text(t.key)
		if shown.Prefab = source.Unquote(source.Get(text, "prefab")); s.mode == editing {
			path := e.pathTo(t.ref, "", "")
			shown.Components = s.withWritten(shown.Components, source.Get(text, path[:len(path)-1]...))
		}
	}
	return shown
}

func (s *Session) resources(none) ([]shownValue, error) {
	all := []shownValue{}
	for _, t := range s.types.registry.Types {
		if t.Kind == core.ResourceType && visible(t) {
			all = append(all, s.shown(target{}, s.resource(t)))
		}
	}
	if s.mode == editing {
		all = s.withWritten(all, source.Get(s.file.scene.Outer, "resources"))
	}
	return all, nil
}

func (s *Session) parentOf(e archetypes.Entity) archetypes.Entity {
	parent, _ := s.hierarchy.parents.Get(e)
	return parent.Entity
}
