package timeline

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
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/field"
)

// The limits of one file.
const (
	maxSeconds = 1e6
	// maxItems is the most tracks, keys, calls and markers together.
	maxItems = 1 << 18
)

// A loader learns the registry at the start of Startup, before any file is loaded.
type loader struct {
	monitor  core.Monitor
	allow    []string
	scenes   scene.Compiler
	registry *core.Registry
	finder   *field.Finder
}

func (l *loader) prepare(w *archetypes.World, caller *core.Caller) {
	l.registry, l.finder = caller.Registry(), field.NewFinder(caller.Registry(), w)
}

type reading struct {
	*loader
	Timeline
	from  *assets.Loading
	links schema.Links
	items int
}

func (l *loader) load(from *assets.Loading) (*Timeline, error) {
	if l.finder == nil {
		return nil, errors.New("a timeline cannot be loaded ahead of the system timeline.prepare; add timeline.Package to Needs")
	}
	root, err := from.Parse()
	if err != nil {
		return nil, err
	}
	top, err := schema.Keys(root, "a timeline", "version", "seconds", "tracks", "markers")
	if err != nil {
		return nil, err
	}
	version, seconds, tracks, markers := top[0], top[1], top[2], top[3]
	if n, _ := strconv.ParseFloat(version.Text(), 64); given(version) && n != 1 {
		return nil, version.Errorf("the version is %s, and this program reads version 1", version)
	}
	r := &reading{loader: l, from: from, Timeline: Timeline{handles: map[assetKey]uint64{}}}
	r.links = schema.Links{Asset: r.need, Entity: func(v document.Value) (archetypes.Entity, error) {
		if v.Kind() != document.String {
			return 0, fmt.Errorf(`an entity is given by its role, its name or "self", not %s`, v)
		}
		return 0, nil
	}}
	if err := errors.Join(r.each(tracks, "tracks", r.track), r.each(markers, "markers", r.marker)); err != nil {
		return nil, err
	}
	if given(seconds) {
		last := r.length
		if r.length, err = r.time(root, seconds, "seconds"); err != nil {
			return nil, err
		} else if r.length < last {
			return nil, seconds.Errorf("it lasts %v seconds, but has something at %v", r.length, last)
		}
	}
	slices.SortStableFunc(r.tracks, func(a, b *track) int { return cmp.Compare(a.end(), b.end()) })
	slices.SortStableFunc(r.cues, func(a, b cue) int { return cmp.Compare(a.time, b.time) })
	if from.Probe != nil {
		if err := r.checkCalls(); err != nil {
			return nil, err
		}
	}
	return new(r.Timeline), nil
}

func given(v document.Value) bool { return v.Kind() != document.Absent }

// each reads the items of a list that can be absent, and returns the first few mistakes.
func (r *reading) each(list document.Value, what string, read func(document.Value) error) error {
	if !given(list) {
		return nil
	}
	if err := list.Expect(document.List, what); err != nil {
		return err
	}
	if r.items += list.Len(); r.items > maxItems {
		return list.Errorf("a timeline has at most %d tracks, keys, calls and markers", maxItems)
	}
	var mistakes []error
	for _, item := range list.Items() {
		if err := read(item); err != nil {
			if mistakes = append(mistakes, err); len(mistakes) == 5 {
				break
			}
		}
	}
	return errors.Join(mistakes...)
}

func (r *reading) need(of reflect.Type, path string) (uint64, error) {
	handle, err := r.from.Need(of, assets.Reference{Path: path})
	r.handles[assetKey{of, path}] = handle
	if of == reflect.TypeFor[Timeline]() {
		r.plays = append(r.plays, assets.Handle[Timeline](handle))
	}
	return handle, err
}

// time reads a member of an object, and makes the timeline last that long at least.
func (r *reading) time(in, v document.Value, what string) (float64, error) {
	if !given(v) {
		return 0, in.Errorf("%q is missing", what)
	}
	n, err := strconv.ParseFloat(v.Text(), 64)
	if err != nil || v.Kind() != document.Number || n < 0 || n > maxSeconds {
		return 0, v.Errorf("%s must be a number of seconds from 0 to %d, not %s", what, int(maxSeconds), v)
	}
	r.length = max(r.length, n)
	return n, nil
}

func name(in, v document.Value, what string) (string, error) {
	if !given(v) {
		return "", in.Errorf("%q is missing", what)
	}
	return strings.Clone(strings.TrimSpace(v.Text())), v.Expect(document.String, what)
}

// unknown makes a warning of a name from a package that is not linked, as scenes do, unless it looks like a slip.
func (r *reading) unknown(at document.Value, full string, err error) error {
	owner, unlinked := r.finder.Unlinked(full, err)
	if !unlinked {
		return at.Errorf("%w", err)
	}
	r.from.Warn(at.Errorf("%.100s is left out, since the package %.60q is not linked", full, owner))
	return nil
}

func (r *reading) checkAllowed(at document.Value, full string, privileged bool) error {
	if owner, _, _ := strings.Cut(full, "."); privileged && !slices.Contains(r.allow, full) && !slices.Contains(r.allow, owner) {
		return at.Errorf("%s reaches outside the game, so a timeline can use it only if timeline.Package.Allow names it", full)
	}
	return nil
}

func (r *reading) marker(v document.Value) error {
	parts, err := schema.Keys(v, "a marker", "at", "name")
	if err != nil {
		return err
	}
	c := cue{at: v}
	if c.time, err = r.time(v, parts[0], "at"); err == nil {
		c.marker, err = name(v, parts[1], "name")
	}
	r.cues = append(r.cues, c)
	return err
}

func (r *reading) call(v document.Value) error {
	parts, err := schema.Keys(v, "a call", "at", "command", "args")
	if err != nil {
		return err
	}
	c := cue{at: v, args: parts[2]}
	if c.time, err = r.time(v, parts[0], "at"); err != nil {
		return err
	}
	full, err := name(v, parts[1], "command")
	if err != nil {
		return err
	}
	if c.command, err = r.registry.Command(full); err != nil {
		return r.unknown(parts[1], full, err)
	}
	if err := r.checkAllowed(parts[1], full, c.command.Privileged); err != nil {
		return err
	}
	args, err := c.prepare(r.links)
	r.cues = append(r.cues, c)
	r.useCommand(c.command, args.Interface())
	return err
}
