package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
)

// A ref is an entity of the open scene: an entry by its key, or by a path something inside that entry's prefab.
type ref struct {
	key  int
	path string
}

// A target is an entity that a call names. The zero target stands for the resources.
type target struct {
	entity archetypes.Entity
	// ref is zero, and place means nothing, for one that is not of the open scene.
	ref
	place int
	// era is the session's, for any other that Startup has not spawned.
	era int
}

// id returns what the API calls an entity. Handles change whenever the scene is loaded, so those of the scene go by their refs.
func (t target) id() string {
	switch {
	case t.era != 0:
		return "e" + strconv.FormatUint(uint64(t.entity), 10) + "." + strconv.Itoa(t.era)
	case t.key == 0:
		return "e" + strconv.FormatUint(uint64(t.entity), 10)
	case t.path == "":
		return "s" + strconv.Itoa(t.key)
	}
	return "s" + strconv.Itoa(t.key) + "/" + t.path
}

func (s *Session) targetOf(e archetypes.Entity) target {
	if place, ok := s.file.placeOf(e); ok {
		if r, ok := s.file.refAt(place); ok {
			return target{entity: e, ref: r, place: place}
		}
	}
	if _, original := slices.BinarySearch(s.originals, e); original {
		return target{entity: e}
	}
	return target{entity: e, era: s.era}
}

// find takes an id, or else "@" and a name.
func (s *Session) find(id string) (target, error) {
	var found archetypes.Entity
	head, path, _ := strings.Cut(id, "/")
	if name, ok := strings.CutPrefix(id, "@"); ok {
		return s.findNamed(name)
	} else if digits, ok := strings.CutPrefix(id, "e"); ok {
		digits, era, _ := strings.Cut(digits, ".")
		handle, _ := strconv.ParseUint(digits, 10, 64) // What is no number is no entity.
		if era != "" && era != strconv.Itoa(s.era) && handle != 0 {
			return target{}, conflict("stale", "%.100q is from before the world was last loaded, so it may now mean another entity", id)
		}
		found = archetypes.Entity(handle)
	} else if digits, ok := strings.CutPrefix(head, "s"); ok {
		key, _ := strconv.Atoi(digits)
		if key > 0 && key <= s.file.earlierKeys {
			return target{}, conflict("stale", "%.100q is of a scene that is no longer open", id)
		}
		found = s.file.entityAt(ref{key, path})
	}
	if !s.w.Alive(found) {
		return target{}, fmt.Errorf("there is no entity %.100q", id)
	}
	return s.targetOf(found), nil
}

// findNamed prefers the scene's own entity to those of its name that prefabs, maps and code have made.
func (s *Session) findNamed(name string) (target, error) {
	var all, own []target
	for e := range s.w.Entities() {
		if name != "" && s.w.Label(e) == name {
			t := s.targetOf(e)
			if all = append(all, t); t.origin() == fromScene {
				own = append(own, t)
			}
		}
	}
	if own != nil {
		all = own
	}
	switch len(all) {
	case 0:
		return target{}, fmt.Errorf("there is no entity %.100q", "@"+name)
	case 1:
		return all[0], nil
	}
	return target{}, fmt.Errorf("%d entities are called %.60q; use an id, such as %s or %s", len(all), name, all[0].id(), all[1].id())
}

// findAll takes no ids for the selection, and lists each entity once.
func (s *Session) findAll(ids []string) (found []target, err error) {
	if ids == nil {
		ids = s.living(s.selection)
	}
	seen := map[archetypes.Entity]bool{}
	for _, id := range ids {
		t, err := s.find(id)
		if err != nil {
			return nil, err
		} else if !seen[t.entity] {
			seen[t.entity], found = true, append(found, t)
		}
	}
	if found == nil {
		return nil, errors.New("no entity is given or selected")
	}
	return found, nil
}

func (s *Session) living(ids []string) []string {
	return slices.DeleteFunc(append([]string{}, ids...), func(id string) bool {
		_, err := s.find(id)
		return err != nil
	})
}

// An origin says where an entity has come from.
type origin string

const (
	fromScene  origin = "scene"
	fromPrefab origin = "prefab"
	// fromCode is any other, whether Startup or a system has spawned it.
	fromCode origin = "code"
)

func (t target) origin() origin {
	switch {
	case t.key == 0:
		return fromCode
	case t.path != "":
		return fromPrefab
	}
	return fromScene
}

// describeEntity words an entity for a message.
func (s *Session) describeEntity(t target) string {
	if name := s.w.Label(t.entity); name != "" {
		return fmt.Sprintf("%.60q", name)
	}
	return t.id()
}

// subject words some entities for the name of a step.
func (s *Session) subject(targets []target) string {
	if len(targets) == 1 {
		return s.describeEntity(targets[0])
	}
	return fmt.Sprintf("%d entities", len(targets))
}

// maxSelected bounds what every state repeats.
const maxSelected = 10_000

type entitiesArgs struct {
	Entities []string `doc:"Ids; left out, the selection."`
}

func (s *Session) choose(args struct {
	Entities []string `doc:"Ids; none selects nothing."`
},
) error {
	if len(args.Entities) > maxSelected {
		return fmt.Errorf("at most %d entities can be selected", maxSelected)
	}
	var ids []string
	if len(args.Entities) > 0 {
		targets, err := s.findAll(args.Entities)
		if err != nil {
			return err
		}
		for _, t := range targets {
			ids = append(ids, t.id())
		}
	}
	s.selection = ids
	return nil
}
