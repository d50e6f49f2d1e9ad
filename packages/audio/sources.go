package audio

import "github.com/weft-engine/weft/archetypes"

// A sourcePart follows a [Source].
type sourcePart struct {
	part
	entity archetypes.Entity
	// last is the source as it was last seen, and seen is set if that was in this round.
	last Source
	seen bool
}

func (p *performance) partOf(e archetypes.Entity) *sourcePart {
	i, known := p.index[e]
	if !known {
		i, p.index[e], p.sources = len(p.sources), len(p.sources), append(p.sources, sourcePart{entity: e})
	}
	return &p.sources[i]
}

func (p *performance) cueSource(c *cue) {
	if _, there := p.stage.sources.Get(c.source); !there {
		if c.despawns && c.kind == startSource {
			p.addShot(c)
		}
		return
	}
	s := p.partOf(c.source)
	if c.kind == startSource || s.handle != c.Sound {
		var fade float32
		if s.handle != c.Sound {
			fade = s.last.Fade
		}
		p.release(&s.part, fade)
		s.part = part{handle: c.Sound, due: c.kind == startSource, from: c.seconds}
	}
}

func (p *performance) followSources() {
	for row := range p.stage.sources.All() {
		source, s := row.Value, p.partOf(row.Entity)
		s.seen = true
		if row.Presentation == nil && source.sounding != source.Sound {
			continue // The next tick gives its cue.
		}
		if s.handle != source.Sound {
			// With no cue, it has been loaded or enabled, or a rewind has brought it back: and then it has been heard already.
			p.release(&s.part, s.last.Fade)
			s.part = part{handle: source.Sound, due: !source.Done && (!p.rewound || row.Presentation != nil), from: source.Time}
		}
		if s.last = *source; source.Sound == 0 {
			continue
		}
		if !s.due && s.voice == nil || s.waited > patience {
			s.from, s.due = source.Time, s.due && !source.Done
		}
		params := p.params(source.Bus, source.Decibels, source.Pitch, source.Pan, source.Priority)
		if params.Paused = source.Paused; source.Spatial {
			pose, _ := p.stage.pose(row.Entity)
			params = p.placed(params, pose.Position, source.Range)
		}
		p.play(&s.part, params, looping{source.Loop, source.LoopStart, source.LoopEnd}, source.Fade)
	}
	for i := len(p.sources) - 1; i >= 0; i-- {
		if s := &p.sources[i]; s.seen {
			s.seen = false
		} else {
			p.dropSource(i)
		}
	}
}

func (p *performance) dropSource(i int) {
	s, last := &p.sources[i], len(p.sources)-1
	// The mixer is a little behind the ticks, so a source that has despawned itself still has its end to play.
	const lag = 0.5
	if s.voice != nil && s.last.Despawn && !s.last.Loop && !s.last.Paused && s.sound.endsBy(s.last.Time+lag) {
		p.leaving = append(p.leaving, s.voice)
	} else {
		p.release(&s.part, s.last.Fade)
	}
	p.index[p.sources[last].entity] = i
	delete(p.index, s.entity)
	p.sources[i], p.sources[last] = p.sources[last], sourcePart{}
	p.sources = p.sources[:last]
}
