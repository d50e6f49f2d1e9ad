package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

const mostMistakes = 10

// A rehearsal plays a timeline's calls, and its keys that are not numbers, on copies of some entities' components, and asks
// each package's own checks about the results. So it knows nothing of clips or bones.
type rehearsal struct {
	scene.Subject
	roles    []Role
	links    schema.Links
	mistakes []error
}

func rehearse(s scene.Subject, t *Timeline, roles []Role) *rehearsal {
	r := &rehearsal{Subject: s, roles: roles}
	r.links.Entity = func(v document.Value) (archetypes.Entity, error) { return r.find(v.Text()), nil }
	r.links.Asset = func(of reflect.Type, path string) (uint64, error) { return t.handles[assetKey{of, path}], nil }
	return r
}

// find returns none for an entity that the game may spawn later.
func (r *rehearsal) find(name string) archetypes.Entity {
	if i := slices.IndexFunc(r.roles, func(role Role) bool { return role.Name == name }); i >= 0 {
		return r.roles[i].Entity
	} else if name == self {
		return r.Entity
	}
	return r.Named(name)
}

// checkCalls finds what is wrong with calls whoever plays them.
func (r *reading) checkCalls() error {
	var failures []error
	trial := rehearse(r.scenes.Nobody(r.from.Probe), &r.Timeline, nil)
	for i := range r.cues {
		trial.call(&r.cues[i])
	}
	for _, mistake := range trial.mistakes {
		if warning, is := errors.AsType[assets.Warning](mistake); is {
			r.from.Warn(warning.Err)
		} else {
			failures = append(failures, mistake)
		}
	}
	return errors.Join(failures...)
}

// A moment is a key or a call.
type moment struct {
	time  float64
	track *track
	key   *key
	cue   *cue
}

func checkPlayer(s scene.Subject, p Player) error {
	t, _ := assets.Peek(s.Probe, p.Timeline)
	if t == nil {
		return nil
	}
	var moments []moment
	for _, x := range t.tracks {
		for i := 0; i < len(x.keys) && x.mask == 0; i++ {
			moments = append(moments, moment{time: x.keys[i].time, track: x, key: &x.keys[i]})
		}
	}
	for i := range t.cues {
		moments = append(moments, moment{time: t.cues[i].time, cue: &t.cues[i]})
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.time, b.time) })
	r := rehearse(s, t, p.Roles)
	for len(moments) > 0 && len(r.mistakes) < mostMistakes {
		n := 1
		if c := moments[0].cue; c != nil {
			r.call(c)
		} else {
			for n < len(moments) && moments[n].cue == nil && moments[n].time == moments[0].time {
				n++
			}
			r.keys(moments[:n])
		}
		moments = moments[n:]
	}
	return errors.Join(r.mistakes...)
}

func (r *rehearsal) call(c *cue) {
	if c.command == nil {
		return
	}
	args, err := c.arguments(&r.links)
	if err != nil {
		return // The loader has said so.
	}
	for _, mistake := range r.Try(args) {
		at, _ := schema.Locate(cmp.Or(c.args, c.at), pathOf(mistake))
		r.add(at, c.command.Name, mistake)
	}
}

// keys takes those of one time together, since one can change the sheet and another the clip.
func (r *rehearsal) keys(keys []moment) {
	type change struct {
		subject scene.Subject
		value   reflect.Value
		keys    []moment
		before  []error
	}
	type slot struct {
		entity archetypes.Entity
		owner  string
	}
	var changed []*change
	changes := map[slot]*change{}
	for _, m := range keys {
		s := r.Other(r.find(m.track.entity))
		if s.Entity == 0 {
			continue
		}
		at := slot{s.Entity, m.track.field.Owner.Name}
		if changes[at] == nil {
			value := s.Component(m.track.field.Owner.Type.Go)
			changes[at] = &change{subject: s, value: value, before: s.Try(value)}
			changed = append(changed, changes[at])
		}
		changes[at].keys = append(changes[at].keys, m)
	}
	for _, c := range changed {
		for _, m := range c.keys {
			// A list may be longer by then, and the loader has read the value.
			if place, err := m.track.field.In(c.value); err == nil {
				_ = m.track.field.Read(place.Value(), m.key.value, &r.links)
			}
		}
	}
	for _, c := range changed {
		for _, mistake := range c.subject.Try(c.value) {
			if !slices.ContainsFunc(c.before, func(old error) bool { return old.Error() == mistake.Error() }) {
				m := culprit(c.keys, pathOf(mistake))
				r.add(m.key.value, m.track.field.Owner.Name, mistake)
			}
		}
	}
}

// culprit returns the key of the field that a mistake is in, or else the first.
func culprit(keys []moment, path []string) moment {
	for _, m := range keys {
		if strings.EqualFold(m.track.path, m.track.field.Owner.Name+"."+strings.Join(path, ".")) {
			return m
		}
	}
	return keys[0]
}

func pathOf(mistake error) []string {
	if field, ok := errors.AsType[*schema.FieldError](mistake); ok {
		return field.Path
	}
	return nil
}

func (r *rehearsal) add(at document.Value, name string, mistake error) {
	if _, placed := errors.AsType[*document.Error](mistake); !placed {
		if warning, is := errors.AsType[assets.Warning](mistake); is {
			mistake = assets.Warning{Err: at.Errorf("%s: %w", name, warning.Err)}
		} else {
			mistake = at.Errorf("%w", schema.At(mistake, name))
		}
	}
	if len(r.mistakes) < mostMistakes {
		r.mistakes = append(r.mistakes, mistake)
	}
}

func checkSeek(s scene.Subject, args seekArgs) error {
	p, _ := scene.Get[Player](s.Other(args.Entity))
	if t, path := assets.Peek(s.Probe, p.Timeline); t != nil && args.Marker != "" {
		if _, err := t.Marker(args.Marker); err != nil {
			return schema.At(fmt.Errorf("%s: %w", path, err), "marker")
		}
	}
	return nil
}
