package transform_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/transform"
)

type child struct {
	Entity entity
	Drawn  *transform.Drawn `weft:"read"`
}

// An editor makes random changes, few enough that chunks have time to settle.
type editor struct {
	*rand.Rand
}

func (ed editor) number() float32 { return float32(ed.IntN(9)-4) / 2 }

func (ed editor) edit(living []entity, c *commands) {
	// The first few are the parents, so that whole chunks share one.
	e, above := living[ed.IntN(len(living))], living[ed.IntN(min(3, len(living)))]
	if ed.IntN(3) == 0 {
		e = above
		above = living[ed.IntN(len(living))]
	}
	switch ed.IntN(16) {
	case 0, 1, 2:
		archetypes.Add(c, e, position{X: ed.number(), Y: ed.number()})
	case 3:
		archetypes.Add(c, e, rotation{Angle: ed.number()})
	case 4:
		archetypes.Add(c, e, scale{X: ed.number(), Y: ed.number()})
	case 5:
		archetypes.Remove[rotation](c, e)
		archetypes.Remove[scale](c, e)
	case 6:
		transform.Teleport(c, e, position{X: ed.number()})
	case 7:
		if above.Index() < e.Index() {
			archetypes.Add(c, e, parent{Entity: above})
		}
	case 8:
		archetypes.Add(c, e, parent{})
	case 9:
		archetypes.Remove[parent](c, e)
	case 10:
		c.Despawn(e)
	case 11:
		archetypes.Add(c, e, archetypes.Disabled{})
	case 12:
		archetypes.Remove[archetypes.Disabled](c, e)
	case 13:
		c.Spawn(archetypes.Presentation{}, parent{Entity: above}, position{X: ed.number()})
	default:
		c.Spawn(parent{Entity: above}, position{X: ed.number()})
	}
}

func TestDrawnAlwaysEqualsBlended(t *testing.T) {
	games, compared := 150, 0
	if os.Getenv("WEFT_FULL") == "1" {
		games *= 20
	}
	for seed := range games {
		s := newStage(t)
		ed, children := editor{rand.New(rand.NewPCG(uint64(seed), 0))}, archetypes.NewRows[child](s.w)
		if seed%50 == 0 {
			level := s.w.Spawn(position{})
			for range archetypes.ChunkRows + 5 {
				s.w.Spawn(parent{Entity: level}, position{X: ed.number()})
			}
		}
		var snapshot archetypes.Snapshot
		must(t, s.w.Snapshot(&snapshot))
		for frame := range 150 {
			if s.w.Len() < 3 {
				s.w.Spawn(position{})
			}
			living := slices.Collect(s.w.Entities())
			switch ed.IntN(20) {
			case 0:
				must(t, s.w.Snapshot(&snapshot))
			case 1:
				must(t, s.w.Restore(&snapshot))
			case 2, 3, 4:
				c := archetypes.NewCommands(s.w)
				ed.edit(living, c)
				c.Apply()
			case 5, 6, 7, 8, 9, 10, 11, 12:
				s.next = func(c *commands) { ed.edit(living, c) }
			}
			switch s.blank = ed.IntN(10) == 0; ed.IntN(10) {
			case 0:
				must(t, s.Step(1))
			case 1:
				_, err := s.Screenshot()
				must(t, err)
			default:
				must(t, s.Advance(time.Duration(ed.IntN(10))*tick/4))
			}
			for row := range children.All() {
				if want, _ := s.blended.Of(row.Entity); !s.blank && row.Drawn.Pose != want {
					t.Fatalf("seed %d, frame %d: %v is drawn at %v, want %v", seed, frame, row.Entity, row.Drawn.Pose, want)
				}
				compared++
			}
		}
	}
	if compared < 100*games {
		t.Errorf("only %d children were compared", compared)
	}
}

func TestStillChildrenAreNotMarked(t *testing.T) {
	s := newStage(t)
	level := s.w.Spawn(position{X: 0.1}, rotation{Angle: 0.3})
	s.w.Spawn(parent{Entity: level}, position{X: 0.7})
	children := archetypes.NewRows[child](s.w)
	var version archetypes.Version
	var changes []bool
	for frame := range 7 {
		if frame == 3 {
			s.next = func(c *commands) { archetypes.Set(c, level, position{X: 9}) }
		}
		must(t, s.Advance(tick+tick/10))
		changes = append(changes, children.ChangedSince(&version))
	}
	if want := []bool{true, false, false, true, true, false, false}; !slices.Equal(changes, want) {
		t.Errorf("the changes are %v, want %v", changes, want)
	}
}

func TestPlacingAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	s := newStage(t)
	root := s.w.Spawn(rotation{})
	for e, i := root, 0; i < 100; i++ {
		e = s.w.Spawn(parent{Entity: e}, position{X: 1}, scale{X: 1, Y: 1})
	}
	turn := func(c *commands) {
		archetypes.Set(c, root, rotation{Angle: float32(s.Ticks())})
		transform.Teleport(c, root, position{})
	}
	if n := testing.AllocsPerRun(1, func() {
		for range 50 {
			s.during(turn)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
