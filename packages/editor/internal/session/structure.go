package session

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor/internal/source"
	"github.com/weft-engine/weft/systems/transform"
)

// tops leaves out the targets that are under others.
func (s *Session) tops(targets []target) []target {
	among := map[archetypes.Entity]bool{}
	for _, t := range targets {
		among[t.entity] = true
	}
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool {
		above := s.parentOf(t.entity)
		for above != 0 && !among[above] {
			above = s.parentOf(above)
		}
		return above != 0
	})
}

// family returns some entities with all that they own, in the order of their indices.
func (s *Session) family(targets []target) (all []archetypes.Entity) {
	seen := map[archetypes.Entity]bool{}
	for _, t := range targets {
		seen[t.entity], all = true, append(all, t.entity)
	}
	for i := 0; i < len(all); i++ {
		for e := range s.w.Owned(all[i]) {
			if !seen[e] {
				seen[e], all = true, append(all, e)
			}
		}
	}
	slices.SortFunc(all, func(a, b archetypes.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return all
}

// entries returns the keys of some entities and of all under them, in the file's order. It refuses what is no entry.
func (s *Session) entries(targets []target, verb string) (keys []int, err error) {
	for _, t := range targets {
		switch {
		case t.key == 0:
			return nil, fmt.Errorf("%s was made by code, so it can be %s only while playing", s.describeEntity(t), verb)
		case t.path != "":
			return nil, fmt.Errorf("%s is a part of a prefab, so it cannot be %s here; open the prefab, or disable it", s.describeEntity(t), verb)
		case t == s.root():
			return nil, fmt.Errorf("%s is the prefab's root, so it cannot be %s", s.describeEntity(t), verb)
		}
	}
	for _, e := range s.family(targets) {
		if t := s.targetOf(e); t.origin() == fromScene {
			keys = append(keys, t.key)
		}
	}
	slices.SortFunc(keys, func(a, b int) int { return s.file.indices[a] - s.file.indices[b] })
	return keys, nil
}

// root returns the first entity of a prefab that is being edited, or else the zero target.
func (s *Session) root() target {
	if f := s.file; s.mode == editing && isPrefab(f.path) && len(f.draft.Handles()) > 0 {
		return s.targetOf(f.draft.Handles()[0])
	}
	return target{}
}

func (s *Session) delete(args entitiesArgs) error {
	targets, err := s.findAll(args.Entities)
	if err != nil {
		return err
	}
	targets = s.tops(targets)
	label := "Delete " + s.subject(targets)
	if s.mode != editing {
		return s.changeWorld(label, "", func() error {
			for _, t := range targets {
				_ = s.w.Despawn(t.entity) // It may have gone with another.
			}
			return nil
		})
	}
	keys, err := s.entries(targets, "deleted")
	if err != nil {
		return err
	}
	return s.change(label, "", func(e *edit) error {
		gone := map[int]bool{}
		for _, key := range keys {
			gone[key] = true
		}
		e.removeEntries(gone)
		return nil
	})
}

func (e *edit) removeEntries(gone map[int]bool) {
	e.redirect(e.referrers(slices.Collect(maps.Keys(gone))), func(to ref, _ string) string {
		if gone[to.key] {
			return "null"
		}
		return ""
	})
	e.scene.Entries = slices.DeleteFunc(e.scene.Entries, func(entry *source.Entry) bool { return gone[entry.Key] })
	e.reindex()
}

func (s *Session) duplicate(args entitiesArgs) error {
	targets, err := s.findAll(args.Entities)
	if err != nil {
		return err
	}
	targets = s.tops(targets)
	label := "Duplicate " + s.subject(targets)
	if s.mode != editing {
		return s.changeWorld(label, "", func() error { return s.copyLive(targets) })
	}
	keys, err := s.entries(targets, "duplicated")
	if err != nil {
		return err
	}
	return s.change(label, "", func(e *edit) error {
		copies, made, at := map[int]int{}, []int{}, e.index(keys[len(keys)-1])+1
		for i, key := range keys {
			text, name := source.Remove(e.text(key), "id"), e.named().of(key)
			if name != "" {
				name = e.named().free(name)
				text = source.SetFirst(text, source.Quote(name), "name")
			}
			copies[key] = e.file.newKey()
			made = append(made, copies[key])
			e.named().set(copies[key], name)
			e.scene.Insert(at+i, copies[key], text)
		}
		e.reindex()
		e.redirect(made, func(to ref, _ string) string {
			if copies[to.key] == 0 {
				return ""
			}
			return e.reference(ref{copies[to.key], to.path})
		})
		for _, t := range targets {
			e.chosen = append(e.chosen, target{ref: ref{key: copies[t.key]}}.id())
		}
		return nil
	})
}

// copyLive copies the saved components of some entities and their children.
func (s *Session) copyLive(targets []target) error {
	copies, presented := map[string]string{}, archetypes.NewReader[archetypes.Presentation](s.w)
	originals := slices.DeleteFunc(s.family(targets), presented.Has)
	for _, e := range originals {
		copies[s.targetOf(e).id()] = s.targetOf(s.w.Spawn()).id()
	}
	for _, e := range originals {
		made, _ := s.find(copies[s.targetOf(e).id()]) // It has just been spawned.
		for _, v := range s.liveValues(e) {
			if !v.of.Saved {
				continue
			}
			text, err := s.encode(v.of.Type, v.value, false)
			w := walk{text: string(text)}
			w.value(v.of.Type, source.Root(w.text))
			for _, at := range slices.Backward(w.found) {
				if id := copies[source.Unquote(at.In(w.text))]; id != "" {
					text = slices.Concat(text[:at.Start], []byte(source.Quote(id)), text[at.End:])
				}
			}
			next := defaultOf(v.of)
			if err == nil {
				_, err = s.decode(v.of.Type, next, v.value, text)
			}
			if err == nil {
				err = s.w.Add(made.entity, next.Interface())
			}
			if err != nil {
				return fmt.Errorf("%s: %w", v.of.Name, err)
			}
		}
	}
	s.selection = nil
	for _, t := range targets {
		s.selection = append(s.selection, copies[t.id()])
	}
	return nil
}

// maxNameBytes is far more than a row can show.
const maxNameBytes = 1024

type renameArgs struct {
	Entity string `doc:"Its id."`
	Name   string `doc:"Empty for none."`
}

// setLive changes a component that the methods set and add refuse. A value that is not valid takes it away.
func (e *edit) setLive(to target, of reflect.Type, next reflect.Value) {
	c := liveChange{entity: to.entity, of: e.types.components[of], after: next}
	if old := findValue(e.liveValues(to.entity), c.of); old != nil {
		c.before = old.value
	}
	if c.before.IsValid() || c.after.IsValid() {
		e.live = append(e.live, c)
	}
}

func (s *Session) rename(args renameArgs) error {
	t, err := s.find(args.Entity)
	if err != nil || s.w.Label(t.entity) == args.Name {
		return err
	} else if len(args.Name) > maxNameBytes {
		return fmt.Errorf("a name can have at most %d bytes", maxNameBytes)
	}
	return s.change("Rename "+s.describeEntity(t), "", func(e *edit) error {
		if s.mode != editing || t.key == 0 {
			e.setLive(t, typeOf[core.Name](), reflect.ValueOf(core.Name(args.Name)))
			return nil
		}
		// A path into a prefab goes by the prefab's own names, which an override does not change.
		if t.path == "" {
			e.follow(t.key, args.Name)
		}
		if path := e.pathTo(t.ref, "name", ""); args.Name == "" {
			e.take(t.ref, "name", "", e.fromPrefab(t.ref))
		} else if len(path) == 1 {
			e.setText(t.key, source.SetFirst(e.text(t.key), source.Quote(args.Name), "name"))
		} else {
			e.setText(t.key, source.Set(e.text(t.key), source.Quote(args.Name), path...))
		}
		return nil
	})
}

// follow keeps the references to an entry that is getting another name, and to any that has that name already.
func (e *edit) follow(key int, name string) {
	n := e.named()
	n.set(key, name)
	e.redirect(e.referrers([]int{key}, name), func(to ref, text string) string {
		said := source.Unquote(text)
		if head, _, _ := strings.Cut(said, "/"); said == "" || to.key != key && head != name && said != name {
			return ""
		}
		return e.reference(to)
	})
}

type reparentArgs struct {
	entitiesArgs
	Parent string `doc:"Its id; left out, none."`
	Before string `doc:"The id of an entity that they go just before in the scene's order, or \"end\"."`
}

func (s *Session) reparent(args reparentArgs) error {
	targets, err := s.findAll(args.Entities)
	var parent target
	if err == nil && args.Parent != "" {
		parent, err = s.find(args.Parent)
	}
	if err != nil {
		return err
	}
	// A part with no parent would be left behind, in every scene, by the prefab's copy.
	if parent.entity == 0 && !slices.Contains(targets, s.root()) {
		parent = s.root()
	}
	if targets = s.tops(targets); slices.Contains(s.family(targets), parent.entity) {
		return errors.New("an entity cannot go under itself")
	}
	return s.change("Move "+s.subject(targets)+" in the hierarchy", "", func(e *edit) error {
		for _, t := range targets {
			if s.parentOf(t.entity) == parent.entity {
				continue
			}
			if err := errors.Join(e.keepPose(t, parent.entity), e.setParent(t, parent.entity)); err != nil {
				return err
			}
		}
		if args.Before == "" || s.mode != editing {
			return nil
		}
		return e.reorder(targets, args.Before)
	})
}

func (e *edit) setParent(t target, parent archetypes.Entity) error {
	switch inScene := e.mode == editing && t.key != 0; {
	case !inScene && parent == 0:
		e.setLive(t, typeOf[transform.Parent](), reflect.Value{})
	case !inScene:
		e.setLive(t, typeOf[transform.Parent](), reflect.ValueOf(transform.Parent{Entity: parent}))
	case t == e.root():
		return fmt.Errorf("%s is the prefab's root, so it cannot have a parent", e.describeEntity(t))
	case parent == 0:
		e.take(t.ref, "parent", "", t.path != "")
	default:
		text, err := e.referenceTo(parent)
		path := e.pathTo(t.ref, "parent", "")
		e.setText(t.key, source.Set(e.text(t.key), text, path...))
		return err
	}
	return nil
}

func (e *edit) reorder(targets []target, before string) error {
	keys, err := e.entries(targets, "moved in the order")
	var next target
	if err == nil && before != "end" {
		next, err = e.find(before)
	}
	if err != nil || slices.Contains(keys, next.key) {
		return err
	}
	moving := map[int]bool{}
	var moved []*source.Entry
	for _, key := range keys {
		moving[key], moved = true, append(moved, e.scene.Entries[e.index(key)])
	}
	first := e.scene.Entries[0].Key
	rest := slices.DeleteFunc(e.scene.Entries, func(entry *source.Entry) bool { return moving[entry.Key] })
	at := slices.IndexFunc(rest, func(entry *source.Entry) bool { return entry.Key == next.key })
	if at < 0 {
		at = len(rest)
	}
	if e.scene.Entries = slices.Insert(rest, at, moved...); isPrefab(e.file.path) && e.scene.Entries[0].Key != first {
		return errors.New("a prefab's root must stay its first entity")
	}
	return nil
}
