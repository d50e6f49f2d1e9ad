package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// maxWatched is the most entities in a scene for which a command's changes are looked for in all, and not only in those that it names.
const maxWatched = 10_000

type callArgs struct {
	Command string          `doc:"Its name."`
	Args    json.RawMessage `doc:"Its arguments, with ids for entities."`
	Merge   string          `doc:"Any text. Calls in a row that give the same are one step to undo, and only the entities that they name are saved."`
}

func (s *Session) call(args callArgs) (json.RawMessage, error) {
	return s.runCommand(args.Command, args.Args, "Call "+args.Command, args.Merge)
}

// runCommand returns the command's result, or null.
func (s *Session) runCommand(name string, args json.RawMessage, label, merge string) (json.RawMessage, error) {
	command, given, named, err := s.prepare(name, args)
	if err != nil {
		return nil, err
	}
	if !command.Deferred {
		result, err := s.director.Run(command, given)
		if err != nil || command.Result == nil {
			return json.RawMessage("null"), err
		}
		return s.encode(command.Result, reflect.ValueOf(result), true)
	}
	return json.RawMessage("null"), s.author(label, merge, named, func() error {
		_, err := s.director.Run(command, given)
		return err
	})
}

// prepare reads a command's arguments, and returns the entities that they name.
func (s *Session) prepare(name string, args json.RawMessage) (command *core.CommandInfo, given reflect.Value, named []target, err error) {
	if command, err = s.types.registry.Command(name); err != nil {
		return nil, given, nil, err
	} else if command.Privileged {
		return nil, given, nil, fmt.Errorf("%s reaches outside the game, so the editor does not call it", command.Name)
	}
	if given = reflect.New(command.Args.Go).Elem(); args != nil && string(args) != "null" {
		if named, err = s.decode(command.Args, given, given, args); err != nil {
			err = fmt.Errorf("command %s: %w", command.Name, err)
		}
	}
	return command, given, named, err
}

// author makes one step of whatever do does to the world. While editing, that is found by comparing, and written into the scene.
func (s *Session) author(label, merge string, named []target, do func() error) error {
	s.revision++
	if s.mode != editing {
		return s.changeWorld(label, merge, do)
	}
	watched, whole := slices.DeleteFunc(named, func(t target) bool { return t.key == 0 }), merge == ""
	if handles := s.file.draft.Handles(); whole && len(handles) <= maxWatched {
		watched = nil
		for _, e := range handles {
			if t := s.targetOf(e); t.key != 0 && s.w.Alive(e) {
				watched = append(watched, t)
			}
		}
	}
	var existing []archetypes.Entity
	if whole {
		watched, existing = append(watched, target{}), slices.Collect(s.w.Entities())
	}
	before := make([]map[*core.TypeInfo]string, len(watched))
	for i, t := range watched {
		before[i] = s.texts(t)
	}
	version := s.file.version
	err := s.change(label, merge, func(e *edit) error {
		e.shown = true
		e.named()
		if err := guarded(do); err != nil {
			return err
		}
		if whole {
			if err := e.writeSpawned(existing); err != nil {
				return err
			}
		}
		return e.writeChanges(watched, before)
	})
	if err == nil && whole && version == s.file.version {
		s.log.add("warn", "editor", label+" changed nothing that the scene holds; to see what it does, call it while playing")
	}
	// What could not be written down must not linger in the picture.
	if err != nil || whole && (version == s.file.version || len(s.file.scene.Entries) > wholeLoads) {
		s.report(s.load(s.file.scene, editing))
	}
	return err
}

// savedValues returns an entity's in the world, or for the zero target the resources.
func (s *Session) savedValues(t target) (values []value) {
	if t.entity != 0 {
		return slices.DeleteFunc(s.liveValues(t.entity), func(v value) bool { return !v.of.Saved })
	}
	for _, of := range s.types.registry.Types {
		if of.Kind == core.ResourceType && of.Saved {
			values = append(values, value{of: of, value: of.Resource()})
		}
	}
	return values
}

func (s *Session) texts(t target) map[*core.TypeInfo]string {
	texts := map[*core.TypeInfo]string{}
	for _, v := range s.savedValues(t) {
		text, _ := s.encode(v.of.Type, v.value, false) // What cannot be written counts as unchanged.
		texts[v.of] = string(text)
	}
	return texts
}

// differing returns the paths of the fields in which two texts of a value differ.
func differing(t *schema.Type, before, after string, fields []string) (paths [][]string) {
	if before == after {
		return nil
	} else if t.Kind != schema.Struct || before == "" {
		return [][]string{fields}
	}
	for _, f := range t.Fields {
		paths = append(paths, differing(f.Type, source.Get(before, f.Name), source.Get(after, f.Name), append(slices.Clip(fields), f.Name))...)
	}
	return paths
}

func (e *edit) writeChanges(watched []target, before []map[*core.TypeInfo]string) error {
	gone := map[int]bool{}
	var errs []error
	for i, t := range watched {
		if t.entity != 0 && !e.w.Alive(t.entity) {
			gone[t.key] = gone[t.key] || t.path == ""
			continue
		}
		after := e.texts(t)
		for _, v := range e.savedValues(t) {
			paths := differing(v.of.Type, before[i][v.of], after[v.of], nil)
			if paths != nil && v.of.SceneKey == "name" && t.path == "" {
				e.follow(t.key, e.w.Label(t.entity))
			}
			for _, fields := range paths {
				errs = append(errs, e.put(t.ref, v.of, v.value, fields...))
			}
		}
		for _, of := range e.inOrder(before[i]) {
			if _, stays := after[of]; !stays {
				e.take(t.ref, of.SceneKey, of.Name, e.fromPrefab(t.ref))
			}
		}
	}
	if len(gone) > 0 {
		e.removeEntries(gone)
	}
	return errors.Join(errs...)
}

// writeSpawned adds an entry for each simulated entity that is not among those that were there.
func (e *edit) writeSpawned(existing []archetypes.Entity) error {
	slices.Sort(existing)
	presented, n := archetypes.NewReader[archetypes.Presentation](e.w), e.named()
	var fresh []archetypes.Entity
	for entity := range e.w.Entities() {
		if _, old := slices.BinarySearch(existing, entity); !old && !presented.Has(entity) {
			fresh = append(fresh, entity)
		}
	}
	n.fresh = map[archetypes.Entity]int{}
	for _, entity := range fresh {
		name := e.w.Label(entity)
		if name == "" {
			name = "entity"
		}
		n.fresh[entity] = e.insert(len(e.scene.Entries), name).key
	}
	var errs []error
	for _, entity := range fresh {
		for _, v := range e.savedValues(target{entity: entity}) {
			if v.of.SceneKey != "name" {
				errs = append(errs, e.put(ref{key: n.fresh[entity]}, v.of, v.value))
			}
		}
	}
	return errors.Join(errs...)
}
