package session

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// An edit gathers the parts of one step. Nothing has changed until all of them have been accepted.
type edit struct {
	*Session
	scene source.Scene
	live  []liveChange
	// chosen, unless it is nil, becomes the selection.
	chosen []string
	// shown is set if the world has the change already.
	shown bool
	// poses becomes the step's.
	poses map[string]dragged

	// indices, unless it is nil, has taken the place of the file's.
	indices map[int]int
	names   *names
	// err refuses the edit.
	err error
}

type mergeArgs struct {
	Merge string `doc:"Any text. Calls in a row that give the same are one step to undo, as a drag is."`
}

// change makes one step, or adds to the last if that has the same merge.
func (s *Session) change(label, merge string, do func(*edit) error) error {
	if err := s.overtaken(merge); err != nil {
		return err
	}
	f, h := s.file, s.history()
	e := &edit{Session: s, scene: f.scene.Clone()}
	if err := do(e); err != nil || e.err != nil {
		return cmp.Or(err, e.err)
	}
	st, before := &step{label: label, merge: merge, poses: e.poses, live: e.live}, f.scene
	st.sides[0].version, st.sides[0].selection = f.version, s.selection
	written := st.compare(before, e.scene)
	switch {
	case !written && e.live == nil:
		return nil
	case !written:
	case f.unreadable != nil:
		return f.unreadable
	case f.backup.found != nil:
		return conflict("recovery", "an earlier run has left unsaved work on this scene; recover or drop it first")
	default:
		if err := s.show(e.scene, merge != "", e.shown); err != nil {
			return err
		}
	}
	if err := guarded(func() error { return s.applyLive(e.live, false) }); err != nil {
		s.report(s.applyLive(e.live, true))
		if written {
			s.report(s.load(before, editing))
		}
		return err
	}
	if written {
		h.versions++
		s.setVersion(h.versions)
	}
	if e.chosen != nil {
		s.selection = e.chosen
	}
	if begun := h.merging(merge); begun != nil {
		if st.poses == nil {
			st.poses = begun.poses
		}
		st.sides[0], st.live = begun.sides[0], joined(begun.live, st.live)
		st.compare(begun.to(0, before), f.scene)
	}
	st.sides[1].version, st.sides[1].selection = f.version, s.selection
	if h.push(st); s.mode != editing {
		s.timeline.branch(s.w)
	}
	return nil
}

// joined returns two lists of changes as one, which does not grow while a drag goes on.
func joined(first, then []liveChange) []liveChange {
	if !slices.EqualFunc(first, then, func(a, b liveChange) bool { return a.entity == b.entity && a.of == b.of }) {
		return slices.Concat(first, then)
	}
	for i := range then {
		then[i].before = first[i].before
	}
	return then
}

func (e *edit) index(key int) int {
	if e.indices != nil {
		return e.indices[key]
	}
	return e.file.indices[key]
}

// reindex follows any change to the list of entries.
func (e *edit) reindex() {
	e.indices = make(map[int]int, len(e.scene.Entries))
	for i, entry := range e.scene.Entries {
		e.indices[entry.Key] = i
	}
}

// text returns an entry's, or for the key 0 that of the rest of the file.
func (e *edit) text(key int) string {
	if key == 0 {
		return e.scene.Outer
	}
	return e.scene.Entries[e.index(key)].Text
}

func (e *edit) setText(key int, text string) {
	if key == 0 {
		e.scene.Outer = text
	} else if i := e.index(key); e.scene.Entries[i].Text != text {
		e.scene.Entries[i] = e.scene.Entries[i].With(text)
	}
}

// inEntityForm reports whether an override has an entity's keys, and is not just a list of components.
func inEntityForm(override string) bool {
	for item := range source.Items(override, source.Root(override)) {
		if !strings.Contains(item.Key, ".") {
			return true
		}
	}
	return false
}

// overrideKey returns a ref's path as its entry already spells it, which may be with ids where the ref has names.
func (e *edit) overrideKey(r ref) string {
	text := e.text(r.key)
	overrides := source.Get(text, "overrides")
	if overrides == "" || source.Get(overrides, source.Exact(r.path)) != "" {
		return r.path
	}
	var alone *scene.Draft
	for item := range source.Items(overrides, source.Root(overrides)) {
		if !strings.ContainsAny(item.Key, "0123456789") {
			continue
		}
		// The entry itself may have neither a name nor an id by which to look into it.
		if alone == nil {
			var err error
			one := `{"entities": [{"name": "it", "prefab": ` + source.Get(text, "prefab") + "}]}"
			if alone, err = e.launched.Draft(e.library.Draft(cmp.Or(e.file.path, untitled), []byte(one))); err != nil {
				break
			}
		}
		reference, _ := document.Parse("", []byte(source.Quote("it/"+item.Key))) // It is a string.
		if place, err := alone.Find(reference); err == nil {
			if _, path, _ := alone.Origin(place); path == r.path {
				return item.Key
			}
		}
	}
	return r.path
}

// pathTo returns the keys that lead, in its entry, to what a ref has under a scene key or else a component's name.
func (e *edit) pathTo(r ref, sceneKey, name string) []string {
	var path []string
	if r.key == 0 {
		return []string{"resources", name}
	} else if r.path != "" {
		path = []string{"overrides", source.Exact(e.overrideKey(r))}
		if override := source.Get(e.text(r.key), path...); !inEntityForm(override) && sceneKey == "" {
			return append(path, name)
		} else if !inEntityForm(override) && override != "" {
			e.setText(r.key, source.Set(e.text(r.key), `{"components": `+override+"}", path...))
		}
	}
	if sceneKey != "" {
		return append(path, sceneKey)
	}
	return append(path, "components", name)
}

// put gives the fields of a value that some keys lead to, or with none all of it, to a ref or a resource.
func (e *edit) put(r ref, t *core.TypeInfo, v reflect.Value, fields ...string) error {
	if err := e.migrate(t); err != nil {
		return err
	}
	path := e.pathTo(r, t.SceneKey, t.Name)
	// What a scene leaves out of a resource takes its default, and not what Startup gave it.
	if r.key == 0 && source.Get(e.scene.Outer, path...) == "" && !reflect.DeepEqual(e.startValues[t.Type.Go].Interface(), t.Default) {
		fields = nil
	}
	text, err := e.fileText(t.Type, v, fields)
	if err != nil {
		return fmt.Errorf("%s: %w", t.Name, err)
	}
	if t.SceneKey != "" && len(t.Type.Fields) == 1 && !t.Type.Serialized() {
		if len(fields) == 0 {
			text = source.Get(text, t.Type.Fields[0].Name)
		}
		fields = fields[min(1, len(fields)):]
	}
	path = append(path, fields...)
	e.setText(r.key, source.Spread(source.Set(e.text(r.key), text, path...), path...))
	return nil
}

// fileText returns a part of a value as the scene must hold it, and notes the UUIDs of the assets in it.
func (e *edit) fileText(t *schema.Type, v reflect.Value, fields []string) (string, error) {
	var handles []uint64
	var errs []error
	w := schema.Writer{Asset: func(h uint64) { handles = append(handles, h) }, Entity: func(w *schema.Writer, entity archetypes.Entity) {
		text, err := e.referenceTo(entity)
		errs = append(errs, err)
		w.Raw(text)
	}}
	if err := w.Value(t, v); err != nil || errors.Join(errs...) != nil {
		return "", errors.Join(append(errs, err)...)
	}
	text := source.Get(string(w.Bytes), fields...)
	for _, h := range handles {
		if f, ok := e.library.File(h); ok && f.Pinned && strings.Contains(text, source.Quote(f.Path)) {
			e.scene.Outer = source.Set(e.scene.Outer, source.Quote(f.ID.String()), "assets", f.Path)
		}
	}
	return text, nil
}

// migrate rewrites every value of a type that the file has in an older version, since a file has only one of each.
func (e *edit) migrate(t *core.TypeInfo) error {
	version := strconv.Itoa(t.History.Version())
	if version == "1" || source.Get(e.scene.Outer, "versions", t.Name) == version {
		return nil
	}
	e.scene.Outer = source.Set(e.scene.Outer, version, "versions", t.Name)
	says := func(r ref) bool {
		text := source.Get(e.text(r.key), e.pathTo(r, t.SceneKey, t.Name)...)
		return text != "" && text != "null"
	}
	if t.Kind == core.ResourceType {
		if says(ref{}) {
			return e.put(ref{}, t, e.resource(t).value)
		}
		return nil
	}
	for place := range e.file.draft.Handles() {
		if r, ok := e.file.refAt(place); ok && says(r) {
			if err := e.put(r, t, findValue(e.authoredValues(place), t).value); err != nil {
				return err
			}
		}
	}
	return nil
}

// take removes a component, a scene key or a resource. What a prefab may give has to be cancelled with null.
func (e *edit) take(r ref, sceneKey, name string, inherited bool) {
	path := e.pathTo(r, sceneKey, name)
	if inherited {
		e.setText(r.key, source.Set(e.text(r.key), "null", path...))
	} else {
		e.setText(r.key, source.Remove(e.text(r.key), path...))
	}
}

func (e *edit) fromPrefab(r ref) bool {
	return r.key != 0 && (r.path != "" || source.Unquote(source.Get(e.text(r.key), "prefab")) != "")
}
