// Package boundary is all that the C boundary does, in plain Go: handles, result codes, and JSON to and from a game.
package boundary

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/core"
)

// A Handle is an app's slot in its low 32 bits, and the slot's generation, from 1, in the rest.
type Handle uint64

// A Library holds the apps of a process. The zero Library is ready for [Library.Serve], and it is safe for any goroutines.
type Library struct {
	mutex    sync.Mutex
	packages func() []core.Package
	slots    []slot
}

type slot struct {
	generation uint32
	game       *Game
}

// Serve sets what apps are made of from now on.
func (l *Library) Serve(packages func() []core.Package) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.packages = packages
}

// checkFlags refuses those that only a whole run of a program carries out.
func checkFlags(flags []string) error {
	ofPrograms := []string{"help", "h", "describe", "scene-schema", "schedule", "check", "hash", "dump", "screenshot", "benchmark"}
	for _, flag := range flags {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if strings.HasPrefix(flag, "-") && slices.Contains(ofPrograms, name) {
			return failf(BadArgument, "--%s is for a game that runs as a program, and not in a library", name)
		}
	}
	return nil
}

// Create starts a headless app. It does not watch files unless a flag asks it to.
func (l *Library) Create(flags []string) (Handle, error) {
	l.mutex.Lock()
	packages := l.packages
	l.mutex.Unlock()
	if packages == nil {
		return 0, errors.New("this library has no packages; its main package must call capi.Serve in init")
	} else if err := checkFlags(flags); err != nil {
		return 0, err
	}
	app, err := core.New(append([]string{"--headless", "--watch=false"}, flags...), packages()...)
	if err != nil {
		return 0, err
	}
	return l.admit(newGame(app)), nil
}

func (l *Library) admit(g *Game) Handle {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	// A slot whose generations have run out is retired.
	i := slices.IndexFunc(l.slots, func(s slot) bool { return s.game == nil && s.generation < math.MaxUint32 })
	if i < 0 {
		i, l.slots = len(l.slots), append(l.slots, slot{})
	}
	l.slots[i] = slot{l.slots[i].generation + 1, g}
	return Handle(l.slots[i].generation)<<32 | Handle(i)
}

// find returns nil for a stale handle. With take set, the handle is stale afterwards.
func (l *Library) find(h Handle, take bool) *Game {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	i := h & math.MaxUint32
	if i >= Handle(len(l.slots)) || l.slots[i].generation != uint32(h>>32) {
		return nil
	}
	g := l.slots[i].game
	if take {
		l.slots[i].game = nil
	}
	return g
}

// Use calls f with an app that nothing else is using.
func (l *Library) Use(h Handle, f func(*Game) error) error { return use(h, l.find(h, false), f) }

// Destroy closes an app, once it is not in use.
func (l *Library) Destroy(h Handle) error {
	return use(h, l.find(h, true), func(g *Game) error {
		g.closed = true
		return g.app.Close()
	})
}

func use(h Handle, g *Game, f func(*Game) error) error {
	if g != nil {
		g.mutex.Lock()
		defer g.mutex.Unlock()
	}
	if g == nil || g.closed {
		return failf(BadApp, "there is no app %#x; it was never created, or has been destroyed", uint64(h))
	}
	return f(g)
}
