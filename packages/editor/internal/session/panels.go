package session

import (
	"slices"
	"strings"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/profiler"
)

func panelMethods() []method {
	return []method{
		action("paint", "Paints on a tile map, along a path or over a block.", (*Session).paint),
		query("profile", "Returns where the time of recent frames went. It keeps the profiler on for two seconds.", (*Session).profile),
		query("schedule", "Returns each phase's systems in order, and what they wait for.", (*Session).schedule),
		query("tables", "Returns the archetype tables that hold entities.", (*Session).tables),
		query("log", "Returns the latest lines of the log.", func(s *Session, args logArgs) ([]line, error) { return s.log.read(args), nil }),
	}
}

const profileLease = 2 * time.Second

// profiling holds the profiler for as long as the editor is the reason that it is on.
type profiling struct {
	lent  *profiler.Profiler
	until time.Time
}

func (p *profiling) lapse() {
	if p.lent != nil && time.Now().After(p.until) {
		p.lent.SetOn(false)
		p.lent = nil
	}
}

// A scope's times are in milliseconds.
type scope struct {
	ID      int       `json:"id"`
	Name    string    `json:"name"`
	System  bool      `json:"system"`
	Depth   int       `json:"depth"`
	Calls   float32   `json:"calls"`
	Last    float32   `json:"last"`
	Mean    float32   `json:"mean"`
	Max     float32   `json:"max"`
	History []float32 `json:"history,omitempty"`
}

func milliseconds(d time.Duration) float32 { return float32(d/(time.Microsecond/10)) / 1e4 }

func (s *Session) profile(args struct {
	History []int `doc:"The ids of scopes whose time in each frame is wanted, besides the frame's, the tick's and the GPU's."`
},
) ([]scope, error) {
	p := archetypes.Resource[profiler.Profiler](s.w)
	if s.profiling.until = time.Now().Add(profileLease); !p.On() {
		s.profiling.lent = p
		p.SetOn(true)
	}
	scopes := []scope{}
	for _, stat := range p.Stats(nil) {
		sc := scope{
			ID: stat.ID, Name: stat.Name, System: stat.System, Depth: stat.Depth, Calls: float32(stat.Calls) / float32(stat.Frames),
			Last: milliseconds(stat.Last), Mean: milliseconds(stat.Mean), Max: milliseconds(stat.Max),
		}
		if stat.Depth == 0 || stat.Depth == 1 && stat.Name == "tick" || slices.Contains(args.History, stat.ID) {
			for _, took := range p.History(nil, stat.ID) {
				sc.History = append(sc.History, milliseconds(took))
			}
		}
		scopes = append(scopes, sc)
	}
	return scopes, nil
}

type phase struct {
	Name    string   `json:"name"`
	Systems []system `json:"systems"`
}

type system struct {
	Name  string `json:"name"`
	Notes string `json:"notes"`
	After []wait `json:"after"`
}

type wait struct {
	System string `json:"system"`
	Reason string `json:"reason"`
}

// schedule takes apart what --schedule text prints, whose indents say what each line is.
func (s *Session) schedule(none) ([]phase, error) {
	phases := []phase{}
	for text := range strings.Lines(s.director.Schedule()) {
		text = strings.TrimSuffix(text, "\n")
		if !strings.HasPrefix(text, " ") {
			phases = append(phases, phase{Name: text})
			continue
		}
		systems := &phases[len(phases)-1].Systems
		if rest, ok := strings.CutPrefix(text, "      after "); ok {
			last := &(*systems)[len(*systems)-1]
			name, reason, _ := strings.Cut(rest, ": ")
			last.After = append(last.After, wait{name, reason})
		} else {
			name, notes, _ := strings.Cut(text[2:], " (")
			*systems = append(*systems, system{name, strings.TrimSuffix(notes, ")"), []wait{}})
		}
	}
	return phases, nil
}

type archetype struct {
	Components   []string `json:"components"`
	Rows         int      `json:"rows"`
	Capacity     int      `json:"capacity"`
	RowBytes     int      `json:"rowBytes"`
	Presentation bool     `json:"presentation"`
}

func (s *Session) tables(none) ([]archetype, error) {
	tables := []archetype{}
	for _, t := range s.w.Tables() {
		names := make([]string, len(t.Components))
		for i, component := range t.Components {
			if names[i] = component.String(); s.types.components[component] != nil {
				names[i] = s.types.components[component].Name
			}
		}
		tables = append(tables, archetype{names, t.Rows, t.Capacity, t.RowBytes, t.Presentation})
	}
	return tables, nil
}
