package timers

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// Timer is the component that counts ticks and rings. To restart one, assign it afresh.
type Timer struct {
	Seconds float32 `weft:"min=0" doc:"How long it runs before it rings."`
	Repeat  bool    `doc:"Starts it again each time that it rings."`
	Paused  bool    `doc:"Stops it counting."`
	Ticks   uint64  `doc:"How many ticks it has counted."`
	Rang    bool    `weft:"readonly" doc:"Whether it rang in this tick."`
	Done    bool    `weft:"readonly" doc:"Whether it has rung and does not repeat."`
}

// Progress returns how far the timer is towards ringing, from 0 to 1.
func (timer Timer) Progress(t core.Time) float32 {
	return min(1, float32(float64(timer.Ticks)/float64(ticksIn(float64(timer.Seconds), t))))
}

// Rang is the event that is sent in the tick in which an entity's [Timer] rings.
type Rang struct {
	Entity archetypes.Entity `doc:"Whose timer it is."`
}

type counting struct {
	Entity  []archetypes.Entity
	Timer   []Timer `weft:"quiet"`
	Counted archetypes.Changes[Timer]
}

func countTimers(t core.Time, q *archetypes.Query[counting], rang *archetypes.Sender[Rang]) {
	for c := range q.Chunks() {
		for i := range c.Timer {
			timer := &c.Timer[i]
			if (timer.Paused || timer.Done) && !timer.Rang {
				continue
			}
			c.Counted.Mark(0)
			if timer.Rang = false; timer.Paused || timer.Done {
				continue
			}
			if timer.Ticks++; timer.Ticks < ticksIn(float64(timer.Seconds), t) {
				continue
			}
			if timer.Rang, timer.Done = true, !timer.Repeat; timer.Repeat {
				timer.Ticks = 0
			}
			rang.Send(Rang{c.Entity[i]})
		}
	}
}
