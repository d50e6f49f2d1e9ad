package boundary

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"testing"
)

func step(g *Game) error { return g.Step(1) }

func TestHandles(t *testing.T) {
	fails(t, errorOf(new(Library).Create(nil)), Failed, "capi.Serve")
	l := newLibrary()
	first := must(l.Create(nil))
	fails(t, l.Destroy(first), OK, "")
	second := must(l.Create(nil))
	if second != first+1<<32 {
		t.Errorf("%#x is followed by %#x, want the same slot's next generation", first, second)
	}
	for _, stale := range []Handle{0, first, second + 1, second + 1<<32, math.MaxUint64} {
		fails(t, l.Use(stale, step), BadApp, "no app")
		fails(t, l.Destroy(stale), BadApp, "no app")
	}
	fails(t, l.Use(second, step), OK, "")
	fails(t, l.Destroy(second), OK, "")

	l.slots[0].generation = math.MaxUint32
	if third := must(l.Create(nil)); third != 1<<32|1 || l.Destroy(third) != nil {
		t.Errorf("a slot with no generations left gave %#x", third)
	}
}

func TestFlags(t *testing.T) {
	l := newLibrary()
	for _, flag := range []string{"--help", "-describe", "--dump=x.json", "--hash"} {
		fails(t, errorOf(l.Create([]string{flag})), BadArgument, "not in a library")
	}
	fails(t, errorOf(l.Create([]string{"--sed", "1"})), Failed, `did you mean "--seed"`)
	fails(t, errorOf(l.Create([]string{"--scene", "gone.scene.json"})), Failed, "gone.scene.json")
}

func TestDestroyWhileInUse(t *testing.T) {
	l := newLibrary()
	h := must(l.Create(nil))
	g, steps := l.find(h, false), 0
	var started, done sync.WaitGroup
	for range 4 {
		started.Add(1)
		done.Go(func() {
			counted := func(g *Game) error {
				steps++
				return g.Step(1)
			}
			err := l.Use(h, counted)
			for started.Done(); err == nil; {
				err = l.Use(h, counted)
			}
			fails(t, err, BadApp, "destroyed")
		})
	}
	started.Wait()
	fails(t, l.Destroy(h), OK, "")
	if done.Wait(); g.app.Ticks() != steps {
		t.Errorf("%d steps ran %d ticks", steps, g.app.Ticks())
	}
}

func TestPanicLeavesTheAppUnlocked(t *testing.T) {
	l := newLibrary()
	h := must(l.Create(nil))
	code, text := Outcome(func() error {
		return l.Use(h, func(g *Game) error {
			return errorOf(g.Get(must(g.Spawn(new(`{"game.brittle": true}`))), "game.brittle"))
		})
	})
	if code != Panicked || !strings.Contains(text, "cracked\uFFFD\uFFFD") || !strings.Contains(text, "main_test.go") {
		t.Errorf("got code %d, %q", code, text)
	}
	fails(t, l.Use(h, step), OK, "")
	fails(t, l.Destroy(h), OK, "")
}

func TestArguments(t *testing.T) {
	for want, text := range map[string][]byte{"a is not valid UTF-8": []byte("caf\xe9"), "a is longer than 64 MiB": make([]byte, MaxText+1)} {
		var in Arguments
		in.Text("a", text)
		in.Missing("b")
		fails(t, in.Err, BadArgument, want)
	}
	fails(t, CheckVersion(Major, 0), OK, "")
	fails(t, CheckVersion(Major, Minor+1), BadVersion, "the library has")
	fails(t, CheckVersion(Major-1, Minor), BadVersion, "the library has")
}

func TestHeaderAgrees(t *testing.T) {
	header := string(must(os.ReadFile("../../weft.h")))
	wanted := []string{fmt.Sprintf("WEFT_API_MAJOR %d\n", Major), fmt.Sprintf("WEFT_API_MINOR %d\n", Minor)}
	for name, code := range map[string]Code{
		"OK": OK, "BAD_VERSION": BadVersion, "BAD_ARGUMENT": BadArgument, "BAD_APP": BadApp, "BAD_ENTITY": BadEntity,
		"NOT_FOUND": NotFound, "FAILED": Failed, "PANIC": Panicked, "ENDED": Ended,
	} {
		wanted = append(wanted, fmt.Sprintf("\tWEFT_%s = %d", name, code))
	}
	for _, want := range wanted {
		if !strings.Contains(header, want) {
			t.Errorf("weft.h lacks %q", want)
		}
	}
}
