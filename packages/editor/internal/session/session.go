// Package session is the editor's mind: the open scene, its history, and the methods that the page and the API call.
//
// While editing, the scene's text is the truth. A change is made to that text, and the world is then brought into line
// with it, so nothing that previews or plays can reach what is saved. All of it runs on the game's goroutine, between frames.
package session

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// A mode is what the game is doing.
type mode string

const (
	editing mode = "editing"
	playing mode = "playing"
	paused  mode = "paused"
)

// openFor is how long after its last call the editor counts as open. A browser lets a hidden tab call once a minute.
const openFor = 70 * time.Second

// A Session is one game's editor.
type Session struct {
	director *core.Director
	monitor  core.Monitor
	library  *assets.Library
	launched scene.Compiler
	w        *archetypes.World
	types    types
	door

	// start is the world as Startup left it, unless unstartable says why there is none.
	start       archetypes.Snapshot
	unstartable error
	// startValues holds the resources of then, and first the path of the scene that was asked for.
	startValues map[reflect.Type]reflect.Value
	first       string
	// originals has the entities of then, sorted. The handles of all others are used again in each era.
	originals []archetypes.Entity
	era       int

	mode    mode
	preview bool
	// failure is what last stopped the game, until it is played again.
	failure  string
	lastCall time.Time
	// revision counts the changes that are not ticks.
	revision int

	file *file
	// authored is the history of editing, and played that of the present play.
	authored, played history
	selection        []string
	held             held
	hierarchy        hierarchy
	viewport         viewport
	timeline         timeline
	log              log
	shelf            shelf
	profiling        profiling
}

// New returns a session that does nothing until [Session.Begin].
func New(r *core.Registrar) *Session {
	s := &Session{
		director: r.Director(), monitor: r.Monitor(), library: core.Needed[assets.Library](r), launched: *core.Needed[scene.Compiler](r),
		door: newDoor(), mode: playing, preview: true, era: 1,
	}
	s.log.watch(r)
	return s
}

// Begin takes the game in hand. Call it before Startup. Ready is called once the game has started.
func (s *Session) Begin(stopped bool, ready func()) {
	s.log.begin(s.director.World())
	s.director.Started, s.director.Rescue = s.started, s.rescue
	s.director.Attend = func() {
		s.director.Attend = s.attend
		if stopped {
			s.lastCall = time.Now()
			s.ensureFile()
			s.report(guarded(s.stop))
		}
		ready()
	}
}

// End refuses further calls, and leaves any unsaved work where the next session finds it.
func (s *Session) End() error {
	close(s.ended)
	if s.file == nil {
		return nil
	}
	return s.file.backup.flush()
}

func (s *Session) started() error {
	s.w, s.first = s.director.World(), s.launched.First()
	s.types = newTypes(s.director.Registry())
	s.hierarchy.bind(s.w)
	s.originals = slices.Sorted(s.w.Entities())
	s.startValues = map[reflect.Type]reflect.Value{}
	if err := s.w.Snapshot(&s.start); err != nil {
		s.unstartable = fmt.Errorf("this game can be watched but not edited, since its world cannot be copied: %w", err)
		return nil
	}
	for _, t := range s.director.Registry().Types {
		if t.Kind == core.ResourceType && t.Saved {
			s.startValues[t.Type.Go] = archetypes.Resolve(t.Resource(), nil)
		}
	}
	return nil
}

// attend does next to nothing while the editor is not open.
func (s *Session) attend() {
	if s.lastCall.IsZero() && len(s.calls) == 0 {
		return
	}
	s.report(guarded(func() error {
		if s.mode == editing {
			return s.holdSelection()
		}
		s.remember()
		return nil
	}))
	s.answerCalls()
	s.profiling.lapse()
	if s.file != nil {
		s.report(guarded(s.watchFile))
	}
	if time.Since(s.lastCall) > openFor {
		s.lastCall = time.Time{}
		s.closed()
	}
	s.setFlow()
}

// closed gives back what only an open editor needs.
func (s *Session) closed() {
	s.hierarchy.forget()
	if s.mode == playing {
		s.timeline = timeline{tick: s.timeline.tick, counted: s.timeline.counted}
		s.viewport.putAway(s.w)
	}
}

func (s *Session) setFlow() {
	switch {
	case s.mode == playing:
		s.director.Flow = core.Running
	case s.mode == editing && s.preview && !s.lastCall.IsZero():
		s.director.Flow = core.Previewing
	default:
		s.director.Flow = core.Held
	}
}

// rescue keeps a game that is being worked on from ending.
func (s *Session) rescue(err error) bool {
	if s.lastCall.IsZero() && !s.dirty() {
		return false
	}
	if s.failure != err.Error() {
		s.failure = err.Error()
		s.revision++
		s.report(err)
	}
	if s.mode == editing {
		s.preview = false
	} else {
		s.mode = paused
	}
	s.setFlow()
	return true
}

func (s *Session) report(err error) {
	if errors.Is(err, core.ErrQuit) {
		s.log.add("info", "editor", err.Error())
	} else if err != nil {
		s.log.add("error", "editor", err.Error())
	}
}

// guarded turns a panic, as of a game's observer, into an error.
func guarded(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return do()
}

type state struct {
	Mode      mode     `json:"mode"`
	Preview   bool     `json:"preview"`
	Failure   string   `json:"failure"`
	Scene     string   `json:"scene"`
	Dirty     bool     `json:"dirty"`
	Conflict  bool     `json:"conflict"`
	Recovery  bool     `json:"recovery"`
	Undo      string   `json:"undo"`
	Redo      string   `json:"redo"`
	Selection []string `json:"selection"`
	Entities  int      `json:"entities"`
	Revision  int      `json:"revision"`
	Ticks     int      `json:"ticks"`
	Timeline  span     `json:"timeline"`
	Log       int      `json:"log"`
}

func (s *Session) state() state {
	h := s.history()
	return state{
		Mode: s.mode, Preview: s.preview, Failure: s.failure,
		Scene: s.file.path, Dirty: s.dirty(), Conflict: s.file.conflict, Recovery: s.file.backup.found != nil,
		Undo: lastLabel(h.done), Redo: lastLabel(h.undone), Selection: s.living(s.selection),
		Entities: s.hierarchy.members.Count(), Revision: s.revision, Ticks: s.monitor.Ticks(), Timeline: s.span(), Log: s.log.count(),
	}
}

// emptyScene is the text of a new file.
var emptyScene = source.Split("{\n  \"version\": 1,\n  \"entities\": []\n}\n")
