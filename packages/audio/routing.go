package audio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/packages/audio/internal/dsp"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// These are places in builtIn.
const masterBus, effectsBus, gameBus = 0, 1, 4

// A routing gives each bus a number, for good, and makes the mixer's plan.
type routing struct {
	routes []route
	// given is the list that the routes were made from.
	given   []Bus
	planned []mix.Bus
	unknown map[string]bool
}

type route struct {
	Bus
	// name is in lower case. A bus that the game has taken out stays, but is not known.
	name           string
	known, playsOn bool
	parent, duckBy int
}

// find reports a name that is no bus's, once.
func (r *routing) find(s *stage, name string, otherwise int) int {
	if name == "" {
		return otherwise
	}
	for i := range r.routes {
		if route := &r.routes[i]; route.known && strings.EqualFold(route.name, name) {
			return i
		}
	}
	const mostReported = 100
	if !r.unknown[name] && len(r.unknown) < mostReported {
		r.unknown[name] = true
		s.errors.Report(s.mix.noSuchBus(name))
	}
	return otherwise
}

func (r *routing) within(bus, outer int) bool {
	for steps := 0; bus != outer && bus != masterBus && steps < maxBuses; steps++ {
		bus = r.routes[bus].parent
	}
	return bus == outer
}

func (r *routing) playsOn(bus int) bool { return r.routes[bus].playsOn }

// read follows a change to the list of buses. Whatever is wrong with it is reported, and mended for the mixer.
func (r *routing) read(s *stage) {
	if r.routes != nil && slices.Equal(r.given, s.mix.Buses) {
		return
	} else if r.routes == nil {
		r.unknown = map[string]bool{}
		for _, b := range builtIn() {
			r.routes = append(r.routes, route{name: b.Name})
		}
	}
	r.given = append(r.given[:0], s.mix.Buses...)
	if len(r.given) > maxBuses {
		s.errors.Report(errTooManyBuses())
	}
	for i, b := range r.given[:min(len(r.given), maxBuses)] {
		switch {
		case b.Name == "":
			s.errors.Report(errors.New("audio.Mix: a bus has no name"))
		case s.mix.find(b.Name) != &s.mix.Buses[i]:
			s.errors.Report(fmt.Errorf("audio.Mix: the bus %.40q is given twice", b.Name))
		case slices.ContainsFunc(r.routes, func(route route) bool { return strings.EqualFold(route.name, b.Name) }):
		case len(r.routes) == maxBuses:
			s.errors.Report(errTooManyBuses())
		default:
			r.routes = append(r.routes, route{name: strings.ToLower(b.Name)})
		}
	}
	for i := range r.routes {
		route := &r.routes[i]
		route.Bus, route.known = s.mix.settled(route.name)
		route.playsOn = s.mix.playsOn(route.name)
	}
	for i := range r.routes {
		route := &r.routes[i]
		route.parent, route.duckBy = r.find(s, route.Parent, masterBus), r.find(s, route.Duck.By, -1)
	}
	for i := range r.routes {
		if route := &r.routes[i]; i != masterBus && r.within(route.parent, i) {
			s.errors.Report(fmt.Errorf("audio.Mix: the bus %.40q is under itself, so it goes to master", route.name))
			route.parent = masterBus
		}
	}
}

func errTooManyBuses() error {
	return fmt.Errorf("audio.Mix: a game can have at most %d buses", maxBuses)
}

func (r *routing) plan(s *stage, zones []weighed) mix.Plan {
	r.planned = r.planned[:0]
	for i := range r.routes {
		route := &r.routes[i]
		b := mix.Bus{
			Parent: route.parent, Paused: s.pace.Paused && !route.playsOn, DuckBy: route.duckBy,
			Gain:    amplitude(route.Decibels) * s.volumes.gain(route.name),
			LowPass: positive(route.LowPass), Delay: route.Delay.settings(), Reverb: route.Reverb.settings(), Duck: route.Duck.settings(),
		}
		if route.Muted {
			b.Gain = 0
		}
		r.planned = append(r.planned, b)
	}
	for i := range zones {
		zones[i].apply(&r.planned[r.find(s, zones[i].Bus, gameBus)])
	}
	return mix.Plan{Buses: r.planned, Ceiling: amplitude(-min(cmp.Or(positive(-s.mix.Ceiling), 1), 60))}
}

func (d Delay) settings() dsp.DelaySettings {
	return dsp.DelaySettings{Wet: min(positive(d.Wet), 1), Seconds: min(cmp.Or(positive(d.Seconds), 0.25), 2), Feedback: min(positive(d.Feedback), 0.95)}
}

func (r Reverb) settings() dsp.ReverbSettings {
	return dsp.ReverbSettings{Wet: min(positive(r.Wet), 1), Seconds: min(cmp.Or(positive(r.Seconds), 1.5), 30), Damping: min(positive(r.Damping), 1)}
}

func (d Duck) settings() dsp.DuckSettings {
	return dsp.DuckSettings{
		Depth:  amplitude(-cmp.Or(positive(-d.Decibels), 12)),
		Attack: min(cmp.Or(positive(d.Attack), 0.05), 60), Release: min(cmp.Or(positive(d.Release), 0.5), 60),
	}
}
