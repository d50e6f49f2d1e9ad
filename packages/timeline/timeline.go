package timeline

import (
	"fmt"
	"reflect"
	"sort"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/packages/tween/field"
)

// A Timeline is a checked file: the asset behind a [Player].
type Timeline struct {
	length float64
	// tracks is in the order of their last keys, so that after a jump the one that ends later wins.
	tracks []*track
	// cues is in the order of time, and then of the file.
	cues    []cue
	handles map[assetKey]uint64
	// plays has the timelines that it names, and uses the types and commands.
	plays []assets.Handle[Timeline]
	uses  []string
}

type assetKey struct {
	of   reflect.Type
	path string
}

type track struct {
	at     document.Value
	entity string
	path   string
	field  *field.Field
	// mask is zero for a field that is not numbers, whose keys are read from the file each time that one is reached.
	mask     field.Mask
	shortest bool
	keys     []key
}

type key struct {
	time    float64
	ease    ease.Curve
	numbers field.Numbers
	value   document.Value
	text    string
}

// A cue is a call, or with no command a marker.
type cue struct {
	time     float64
	at, args document.Value
	command  *core.CommandInfo
	marker   string
	// ready holds the arguments but for their entities, unless they must be read for each call.
	ready    reflect.Value
	entities []entityArgument
}

// Seconds returns the timeline's length.
func (t *Timeline) Seconds() float64 { return t.length }

// Marker returns the time of the first marker with a name, or an error that suggests a near one.
func (t *Timeline) Marker(name string) (float64, error) {
	for _, c := range t.cues {
		if c.command == nil && c.marker == name {
			return c.time, nil
		}
	}
	return 0, fmt.Errorf("no marker %.60q%s", name, schema.Suggest(name, t.markers()))
}

func (t *Timeline) markers() []string {
	names := []string{}
	for _, c := range t.cues {
		if c.command == nil {
			names = append(names, c.marker)
		}
	}
	return names
}

// firstCue returns the position of the first cue that is not before a time.
func (t *Timeline) firstCue(time float64) int {
	return sort.Search(len(t.cues), func(i int) bool { return t.cues[i].time >= time })
}

// reached returns how many keys are not after a time.
func (t *track) reached(time float64) int {
	return sort.Search(len(t.keys), func(i int) bool { return t.keys[i].time > time })
}

func (t *track) end() float64 { return t.keys[len(t.keys)-1].time }

func inspect(_ *assets.Loading, t *Timeline) (any, error) {
	tracks, calls := []any{}, []any{}
	for _, x := range t.tracks {
		tracks = append(tracks, map[string]any{"entity": x.entity, "field": x.path, "keys": len(x.keys)})
	}
	for _, c := range t.cues {
		if c.command != nil {
			calls = append(calls, map[string]any{"at": c.time, "command": c.command.Name})
		}
	}
	return map[string]any{"kind": "timeline", "seconds": t.length, "tracks": tracks, "calls": calls, "markers": t.markers()}, nil
}
