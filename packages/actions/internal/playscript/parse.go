// Package playscript reads the files that --input plays.
package playscript

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// The limits of one file.
const (
	MaxBytes = 4 << 20
	MaxDepth = 16
	// MaxCount is the most ticks in a wait, and the most turns of a repeat.
	MaxCount = 100_000_000
	// farthest bounds a place, so that the distance between two is finite.
	farthest = 1e9
	// patience is how many seconds an until waits, unless it says.
	patience = 60
)

// A Step is one line, or a part of one: tap, and hold with for or until, become a hold, a wait and a release.
type Step struct {
	Line int
	// Verb is hold, release, set, wait, until, expect, type, point, aim, scroll, touch, lift, player, repeat, end or quit.
	Verb string
	// Names holds actions, axes and <buttons>.
	Names   []string
	Numbers [2]float32
	Text    string
	// Count is the ticks of a wait, or the most of an until; the turns of a repeat; a player; or a finger.
	Count int
	// Partner is the position of a repeat's end, or of an end's repeat.
	Partner   int
	Condition Condition
}

// A Condition compares a field with a value, or, with no Path, says whether an entity exists.
type Condition struct {
	// Entity is a name. It is empty for a resource.
	Entity, Path string
	// Operator is one of =, !=, <, <=, > and >=, or exists or gone.
	Operator, Value string
}

var verbs = []string{
	"hold", "release", "tap", "set", "wait", "until", "expect", "type", "point", "aim", "scroll", "touch", "lift", "player", "repeat", "end", "quit",
}

type parser struct {
	steps []Step
	// open holds the positions of the repeats that have not ended.
	open       []int
	line, rate int
}

// Parse reads a script for a game with rate ticks in a second. Its errors name the file and the line.
func Parse(file string, data []byte, rate int) ([]Step, error) {
	if len(data) > MaxBytes {
		return nil, &document.Error{File: file, Err: fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)}
	}
	data, err := document.Decode(file, data)
	if err != nil {
		return nil, err
	}
	p := parser{rate: rate}
	for line := range strings.Lines(string(data)) {
		p.line++
		words, err := split(line)
		if err == nil && len(words) > 0 {
			err = p.statement(strings.ToLower(words[0]), words[1:])
		}
		if err != nil {
			return nil, &document.Error{File: file, Line: p.line, Err: err}
		}
	}
	if len(p.open) > 0 {
		return nil, &document.Error{File: file, Line: p.steps[p.open[0]].Line, Err: errors.New("this repeat has no end")}
	}
	return p.steps, nil
}

func (p *parser) add(s Step) {
	s.Line = p.line
	p.steps = append(p.steps, s)
}

func (p *parser) statement(verb string, words []string) (err error) {
	s := Step{Verb: verb}
	usage := func(least, most int, form string) bool {
		if len(words) < least || len(words) > most {
			err = fmt.Errorf("write it as: %s", strings.TrimSpace(verb+" "+form))
		}
		return err == nil
	}
	switch verb {
	case "hold", "tap":
		return p.hold(verb, words)
	case "wait", "until":
		if verb == "wait" && len(words) > 0 && strings.EqualFold(words[0], "until") {
			verb, words = "until", words[1:]
		}
		return p.pause(verb, words)
	case "release":
		s.Names = words
	case "expect":
		s.Condition, err = condition(words)
	case "set":
		if usage(2, 3, "NAME X, or set NAME X Y") {
			s.Names = words[:1]
			err = numbers(s.Numbers[:], words[1:], 1)
		}
	case "type":
		if usage(1, 1, `"TEXT"`) {
			s.Text = unquote(words[0])
		}
	case "point", "aim", "scroll":
		if usage(2, 2, "X Y") {
			err = numbers(s.Numbers[:], words, farthest)
		}
	case "touch":
		if usage(3, 3, "FINGER X Y") {
			s.Count, err = count(words[0], MaxCount)
			err = errors.Join(err, numbers(s.Numbers[:], words[1:], farthest))
		}
	case "lift", "player", "repeat":
		if usage(1, 1, "NUMBER") {
			s.Count, err = count(words[0], MaxCount)
		}
	case "end", "quit":
		usage(0, 0, "")
	default:
		return fmt.Errorf("unknown word %.40q%s", verb, schema.Suggest(verb, verbs))
	}
	if err != nil {
		return err
	}
	p.add(s)
	return p.nest()
}

// nest pairs the last step, if it is a repeat or an end.
func (p *parser) nest() error {
	at := len(p.steps) - 1
	switch verb := p.steps[at].Verb; {
	case verb == "repeat" && len(p.open) == MaxDepth:
		return fmt.Errorf("repeats are nested more than %d deep", MaxDepth)
	case verb == "repeat":
		p.open = append(p.open, at)
	case verb == "end" && len(p.open) == 0:
		return errors.New("this end has no repeat")
	case verb == "end":
		start := p.open[len(p.open)-1]
		p.open, p.steps[start].Partner, p.steps[at].Partner = p.open[:len(p.open)-1], at, start
	}
	return nil
}

func (p *parser) hold(verb string, words []string) error {
	at := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "for") || strings.EqualFold(w, "until") })
	names := words
	if at >= 0 {
		names = words[:at]
	}
	if len(names) == 0 {
		return fmt.Errorf("%s needs an action, or a button such as <enter>", verb)
	}
	p.add(Step{Verb: "hold", Names: names})
	var err error
	switch {
	case at >= 0 && strings.EqualFold(words[at], "for"):
		err = p.pause("wait", words[at+1:])
	case at >= 0:
		err = p.pause("until", words[at+1:])
	case verb == "tap":
		p.add(Step{Verb: "wait", Count: 1})
	default:
		return nil
	}
	p.add(Step{Verb: "release", Names: names})
	return err
}

func (p *parser) pause(verb string, words []string) (err error) {
	s := Step{Verb: verb, Count: patience * p.rate}
	if verb == "wait" {
		s.Count, err = p.ticks(words)
	} else if at := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "within") }); at >= 0 {
		s.Count, err = p.ticks(words[at+1:])
		words = words[:at]
	}
	if verb == "until" && err == nil {
		s.Condition, err = condition(words)
	}
	p.add(s)
	return err
}

// ticks reads "30", "30 ticks", "0.5s" or "2 seconds".
func (p *parser) ticks(words []string) (int, error) {
	text := strings.ToLower(strings.Join(words, ""))
	amount := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	switch unit := text[len(amount):]; {
	case len(words) == 2 && words[0] != amount || len(words) > 2:
	case unit == "" || unit == "tick" || unit == "ticks":
		if n, err := count(amount, MaxCount); err == nil {
			return n, nil
		}
	case unit == "s" || unit == "second" || unit == "seconds":
		if seconds, err := strconv.ParseFloat(amount, 64); err == nil && seconds >= 0 && seconds*float64(p.rate) <= MaxCount {
			return int(math.Round(seconds * float64(p.rate))), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a time such as 30 or 0.5s, of up to %d ticks", strings.Join(words, " "), MaxCount)
}

func condition(words []string) (Condition, error) {
	switch n := len(words); {
	case n == 2 && (strings.EqualFold(words[1], "exists") || strings.EqualFold(words[1], "gone")):
		return Condition{Entity: unquote(words[0]), Operator: strings.ToLower(words[1])}, nil
	case (n == 3 || n == 4) && slices.Contains([]string{"=", "==", "!=", "<", "<=", ">", ">="}, words[n-2]):
		c := Condition{Path: words[n-3], Operator: strings.Replace(words[n-2], "==", "=", 1), Value: unquote(words[n-1])}
		if n == 4 {
			c.Entity = unquote(words[0])
		}
		return c, nil
	}
	return Condition{}, errors.New(`write a condition as "game.Score.coins >= 3", "hero transform.Position.x > 100", "hero exists" or "hero gone"`)
}
