package actions_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/systems/input"
)

func play(t *testing.T, script string) (*game, error) {
	t.Helper()
	dir := t.TempDir()
	g, err := open(t, dir, "--input", write(t, dir, "a.input", script))
	if err == nil {
		err = g.Step(5000)
	}
	return g, err
}

func TestAScriptPlays(t *testing.T) {
	g, err := play(t, `
		# Ticks are exact.
		hold right for 10
		expect hero transform.Position.x = 10
		hold left until "hero" transform.Position.x<=4 // six more
		wait 0.5s
		expect hero transform.Position.x == 4
		set move -0.25 0.5
		wait 4 ticks
		release
		expect hero transform.Position.x = 3
		expect hero transform.Position.y = 2

		HOLD <Enter>, <a>
		type "a \"#b\"\n"
		point 3 -4
		scroll 0 2
		wait 1
		expect game.Score.enter = true
		expect game.Score.typed = "a \"#b\"\n"
		expect game.Score.place.y = -4
		expect game.Score.wheel > 1.5
		expect hero transform.Position.x = 2
		release
		touch 1 7 8
		wait until game.Score.place.x = 7 within 1
		lift 1
		expect game.Score.enter != true

		player 1
		tap jump
		player 0
		repeat 2
			expect hero exists
			repeat 5
				tap jump
			end
			repeat 0
				quit
			end
		end
		expect game.Score.jumps.1 = 1
		expect game.Score.mood = cross
		until hero gone
		quit
		expect hero exists`)
	must(t, err)
	equal(t, fmt.Sprint(g.Ticks(), g.Done(), g.Errors()), fmt.Sprint(10+6+30+4+1+1+1+10, true, []error(nil)))
}

func TestABareReleaseLetsGoForEveryPlayerAndFinger(t *testing.T) {
	dir := t.TempDir()
	g := start(t, "--input", write(t, dir, "a.input", "player 1\nhold jump\nplayer 0\ntouch 3 1 1\nwait 1\nrelease"))
	equal(t, g.tick(1), "jump:PD")
	equal(t, g.Sampled(0).Held(input.MouseLeft), true)
	equal(t, g.tick(1), "jump:R")
	equal(t, g.Sampled(0).Held(input.MouseLeft), false)
}

func TestAGameThatEndsBeforeItsScriptsChecksSaysSo(t *testing.T) {
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	for script, want := range map[string]string{
		"wait 9\n\nexpect hero gone":     "weft: a.input:3: the game ended before this line's condition was met\n",
		"expect hero exists\nwait 9":     "",
		"wait 9\nquit\nexpect hero gone": "",
	} {
		dir := t.TempDir()
		g := start(t, "--input", write(t, dir, "a.input", script))
		log, err := os.Create(filepath.Join(dir, "stderr"))
		must(t, err)
		os.Stderr = log
		must(t, errors.Join(g.Step(3), g.Close(), log.Close()))
		said, err := os.ReadFile(log.Name())
		must(t, err)
		equal(t, strings.ReplaceAll(string(said), dir+string(filepath.Separator), ""), want)
	}
}

func TestASlowFrameRunsOneTickUntilTheScriptEnds(t *testing.T) {
	g := start(t, "--input", write(t, t.TempDir(), "a.input", "wait 2"))
	for _, want := range []int{1, 2, 8} {
		must(t, g.Advance(101*time.Millisecond))
		equal(t, g.Ticks(), want)
	}
}

func TestScriptsThatFail(t *testing.T) {
	for script, want := range map[string]string{
		"\nhodl jump":      `2: unknown word "hodl"; did you mean "hold"?`,
		"hold jmup":        `1: there is no action "jmup"; did you mean "jump"?`,
		"tap enter":        `1: there is no action "enter"; the button is written <enter>`,
		"tap <entre>":      `1: there is no button "entre"; did you mean "enter"?`,
		"hold move":        `1: "move" is an axis; name one of its actions`,
		"hold for 3":       `1: hold needs an action`,
		"hold jump 30":     `1: there is no action "30"`,
		"set move 2":       `1: 2 is not from -1 to 1`,
		"set move NaN":     `1: "NaN" is not a number`,
		"set <a> 1":        `1: there is no action "<a>"`,
		"wait 0,5s":        `1: "0 5s" is not a time`,
		"wait -1":          `1: "-1" is not a time`,
		"wait 1e99s":       `1: "1e99s" is not a time`,
		"touch 0 3e38 0":   `1: 3e38 is not from -1e+09 to 1e+09`,
		"player 8":         `1: the players are numbered from 0 to 7`,
		"point 1":          `1: write it as: point X Y`,
		`type "a`:          `1: a text in quotes has no end`,
		"repeat 2\nwait 1": `1: this repeat has no end`,
		"end":              `1: this end has no repeat`,
		"until hero":       `1: write a condition as`,

		strings.Repeat("repeat 2\n", 17):                       `17: repeats are nested more than 16 deep`,
		"repeat 99999\nrepeat 99999\nend\nend":                 `the script has taken 1000000 steps with no wait`,
		"expect game.Scor.mood = calm":                         `did you mean "game.Score"?`,
		"expect game.Score.mod = calm":                         `1: game.Score.mod: unknown field "mod"; did you mean "mood"?`,
		"expect game.Score.mood = clam":                        `did you mean "calm"?`,
		"expect game.Score.place = 1":                          `1: game.Score.place is not a number`,
		"expect game.Score.typed < a":                          `1: game.Score.typed can only be compared with = or !=`,
		"expect transform.Position.x = 1":                      `1: transform.Position is a component, so put an entity's name before it`,
		"expect game.Score.mood = cross":                       `1: game.Score.mood is calm, and not = cross`,
		"expect game.Score.jumps.5 = 0":                        `1: there is no game.Score.jumps.5`,
		"expect her transform.Position.x = 0":                  `1: there is no her transform.Position.x`,
		"until hero gone":                                      `1: after 3600 ticks, "hero" is still there`,
		"hold up until hero transform.Position.y > 9 within 3": `1: after 3 ticks, hero transform.Position.y is 3, and not > 9`,
	} {
		_, err := play(t, script)
		contains(t, err, want)
		contains(t, err, "a.input:")
	}
	_, err := open(t, t.TempDir(), "--input", "nowhere.input")
	contains(t, err, "--input: open nowhere.input: no such file")
}
