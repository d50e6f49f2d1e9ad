package audio

import (
	"errors"
	"fmt"
	"os"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// A conductor makes the mixer follow the world: once a frame, or for --audio-out, once a tick.
type conductor struct {
	voices  int
	monitor core.Monitor
	launch  *core.Launch
	out     *outbox
	desk    *desk

	ledger ledger
	tape   tape
	// device is nil unless one is open.
	device  Device
	problem string
	// rewound and loaded say what has become of the world since the mixer last followed it.
	rewound, loaded bool
	// edited says that the world that it last followed was being edited.
	edited bool
	// owed is the part of a frame that has not been skipped.
	owed float64

	performance
}

func (c *conductor) start(s core.Start) error {
	c.mixer, c.index = mix.New(c.voices, c.tape.path != ""), map[archetypes.Entity]int{}
	switch {
	case c.tape.path != "":
		return c.tape.open(s.Files)
	case c.launch.Headless:
	case c.desk.device == nil:
		c.fallSilent(errors.New("no package plays it; add speaker.Package to the game"))
	default:
		c.device = c.desk.device
		c.device.Open(c.mixer)
	}
	return nil
}

// fallSilent does not use the error sink, since a machine with no sound card is no fault of the game's.
func (c *conductor) fallSilent(why error) {
	c.problem = why.Error()
	fmt.Fprintf(os.Stderr, "weft: there is no sound, and the game goes on without: %v\n", why)
	c.monitor.Announce("audio", c.problem)
}

func (c *conductor) close() error {
	if c.mixer == nil {
		return nil
	}
	defer c.mixer.Close()
	if c.device != nil {
		c.device.Close()
	}
	return c.tape.finish(c.mixer)
}

// notice is told where the world would have gone back to, if it has been restored since the last time.
func (c *conductor) notice(w *archetypes.World, tick uint64) (restored bool) {
	if restored = w.Restores() != c.ledger.restores; restored {
		// An editor's play is a new game, in which nothing has been heard yet.
		loaded := w.Loads() != c.ledger.loads || c.edited || c.monitor.Editing()
		c.ledger.loads, c.rewound, c.loaded = w.Loads(), true, c.loaded || loaded
		c.ledger.restore(tick, w.Restores(), loaded)
	}
	return restored
}

func (c *conductor) endTick(s *stage) {
	// A restore comes either before the tick, which then stands, or after it, and undoes it.
	l, tick := &c.ledger, s.time.Tick
	stands := c.out.advanced && c.out.under == s.world.Restores()
	if stands {
		tick--
	}
	restored := c.notice(s.world, tick)
	l.acted = l.acted || len(l.undone) > 0 && (stands || !restored) && s.touched()
	for _, cue := range c.out.cues {
		if cue.anew = l.acted; len(l.waiting) < maxCues && (cue.restores == l.restores || cue.tick <= tick) {
			l.waiting = append(l.waiting, cue)
		}
	}
	if c.out.cues, c.out.advanced = c.out.cues[:0], false; c.tape.path == "" || c.monitor.Ticks() == 0 {
		return
	}
	s.exact = true
	c.follow(s, l.release(s.time.Tick, false), s.time.Delta)
	c.tape.record(c.mixer, int64(c.monitor.Ticks())*Rate/int64(s.time.Rate))
	c.tell(s, true)
}

func (c *conductor) endFrame(s *stage, frame core.Frame) {
	c.notice(s.world, s.time.Tick)
	cues := c.ledger.release(s.time.Tick, true)
	if s.exact = c.tape.path != ""; s.exact {
		// What is left is heard with the next tick.
		c.desk.direct.cues = append(c.desk.direct.cues, cues...)
		return
	}
	c.follow(s, cues, frame.Delta)
	playing := false
	if c.device != nil && c.problem == "" {
		var err error
		if playing, err = c.device.Playing(); err != nil {
			c.fallSilent(err)
		}
	}
	if !playing {
		c.owed += float64(frame.Delta) * Rate
		c.mixer.Skip(int(c.owed))
		c.owed -= float64(int(c.owed))
	}
	c.tell(s, playing)
}

func (c *conductor) follow(s *stage, cues []cue, seconds float32) {
	c.begin(s, seconds, c.rewound, c.loaded)
	if c.edited = c.monitor.Editing(); c.edited {
		c.hush()
	} else {
		c.obey(c.desk.direct.cues)
		c.obey(cues)
		c.followSources()
		c.followShots()
		c.followMusic()
	}
	c.finish()
	c.desk.direct.cues, c.rewound, c.loaded = c.desk.direct.cues[:0], false, false
}

func (c *conductor) tell(s *stage, playing bool) {
	voices, peak := c.mixer.Meter()
	*s.status = Status{Playing: playing, Problem: c.problem, Sounds: c.sounding, Voices: voices, Started: c.started, Peak: peak}
}
