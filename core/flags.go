package core

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// options holds the flags that every game takes.
type options struct {
	headless, hash, describe    bool
	frames, hashEvery           int
	seed                        uint64
	width, height               int
	screenshot, dump, benchmark string
	record, replay              string
	schedule, executor          string
	assets, scene, watch        string
	check, sceneSchema          bool

	// ofPackages names the flags that packages added, and recorded those of them that recordings keep.
	// Given holds the recorded ones that were set.
	ofPackages, recorded, given []string
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

const (
	// maxSize is the longest side that --size takes.
	maxSize = 16384
	// benchmarkFrames is the length of a benchmark without --frames.
	benchmarkFrames = 600
)

func (o *options) onlyPrints() bool { return o.describe || o.sceneSchema || o.schedule != "" }

func (o *options) define() *flag.FlagSet {
	set := flag.NewFlagSet("game", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	o.frames, o.hashEvery = -1, 1
	set.BoolVar(&o.headless, "headless", false, "run with no window")
	set.Func("frames", "stop after exactly `N` ticks; headless, run them as fast as possible", count(&o.frames, 0))
	set.Func("seed", "seed the random numbers with `N`", o.setSeed)
	set.Func("size", "size of the window or the picture, as `WxH`", o.setSize)
	o.recordedText(set, &o.assets, "assets", "read assets from `DIR`, or from a pack")
	o.recordedText(set, &o.scene, "scene", "start with the scene in `FILE`")
	set.BoolFunc("watch", "reload assets when their files change (default true, unless the run has a set length)", func(text string) error {
		on, err := strconv.ParseBool(text)
		if o.watch = strconv.FormatBool(on); err != nil {
			return errors.New("expected true or false")
		}
		return nil
	})
	set.BoolVar(&o.check, "check", false, "load every asset, print what is wrong, and exit")
	set.BoolVar(&o.sceneSchema, "scene-schema", false, "print the JSON Schema of scenes, and exit")
	set.StringVar(&o.screenshot, "screenshot", "", "write the last tick's picture to `FILE`, as PNG")
	set.StringVar(&o.dump, "dump", "", "write the final world to `FILE`, as a scene")
	set.BoolVar(&o.hash, "hash", false, "print the final world's hash")
	set.StringVar(&o.record, "record", "", "record the game's input and hashes to `FILE`")
	set.Func("record-hashes", "put hashes in the recording every `N` ticks (default 1)", count(&o.hashEvery, 1))
	set.StringVar(&o.replay, "replay", "", "play the recording in `FILE`, checking its hashes")
	set.StringVar(&o.benchmark, "benchmark", "", "write frame times to `FILE`, as JSON")
	set.BoolVar(&o.describe, "describe", false, "print the registry as JSON, and exit")
	set.Func("schedule", "print the schedule as `text|mermaid`, and exit", oneOf(&o.schedule, "text", "mermaid"))
	set.Func("executor", "run systems on several cores: `auto|serial|parallel` (default auto)", oneOf(&o.executor, "auto", "serial", "parallel"))
	return set
}

// recordedText defines a flag that recordings keep.
func (o *options) recordedText(set *flag.FlagSet, into *string, name, usage string) {
	o.recorded = append(o.recorded, name)
	set.Func(name, usage, func(text string) error {
		*into, o.given = text, append(o.given, name+"="+text)
		return nil
	})
}

func count(into *int, least int) func(string) error {
	return func(text string) (err error) {
		if *into, err = strconv.Atoi(text); err != nil || *into < least {
			return fmt.Errorf("expected a whole number, %d or more", least)
		}
		return nil
	}
}

func oneOf(into *string, choices ...string) func(string) error {
	return func(text string) error {
		if *into = text; !slices.Contains(choices, text) {
			return errors.New("expected " + strings.Join(choices, " or "))
		}
		return nil
	}
}

// setSeed is always decimal: to package flag, 010 would be eight.
func (o *options) setSeed(text string) (err error) {
	if o.seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		return fmt.Errorf("expected a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return nil
}

func (o *options) setSize(text string) error {
	w, h, _ := strings.Cut(replaced(text, "X", "x", "×", "x", " ", ""), "x")
	if count(&o.width, 1)(w) != nil || count(&o.height, 1)(h) != nil || max(o.width, o.height) > maxSize {
		return fmt.Errorf("expected WIDTHxHEIGHT, each from 1 to %d, such as 1280x720", maxSize)
	}
	return nil
}

// replaced takes pairs of old and new, in turn. A strings.Replacer would add 6 kB to the download of every web game.
func replaced(text string, pairs ...string) string {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		text = strings.ReplaceAll(text, pairs[0], pairs[1])
	}
	return text
}

func (a *App) readFlags(args []string) error {
	o := &a.options
	for _, name := range o.ofPackages {
		f := a.flags.Lookup(name)
		f.Value = noting{f.Value, name, o}
	}
	err := a.flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		a.printUsage()
		return err
	}
	if err == nil && a.flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", a.flags.Arg(0))
	}
	if err != nil {
		return usageError{a.explain(err)}
	}
	a.schedule.Mode = map[string]phases.Mode{"serial": phases.Serial, "parallel": phases.Parallel}[o.executor]
	a.limit = o.frames
	if o.replay != "" {
		if err := a.startReplay(); err != nil {
			return fmt.Errorf("%s: %w", o.replay, err)
		}
	}
	if o.benchmark != "" && a.limit < 0 {
		a.limit = benchmarkFrames
	}
	return nil
}

// noting keeps the text that a package's flag was given, for recordings.
type noting struct {
	flag.Value
	name    string
	options *options
}

func (n noting) Set(text string) error {
	if slices.Contains(n.options.recorded, n.name) {
		n.options.given = append(n.options.given, n.name+"="+text)
	}
	return n.Value.Set(text)
}

func (n noting) IsBoolFlag() bool {
	b, ok := n.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

func (a *App) explain(err error) error {
	unknown, found := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !found {
		dashed := replaced(err.Error(), `" for -`, `" for --`, `" for flag -`, `" for --`, "needs an argument: -", "needs an argument: --")
		return fmt.Errorf("%s (see --help)", dashed)
	}
	var names []string
	a.flags.VisitAll(func(f *flag.Flag) { names = append(names, "--"+f.Name) })
	hint := schema.Suggest("--"+unknown, names)
	if hint == "" {
		hint = "; a package's flags exist only if the game links it"
	}
	return fmt.Errorf("unknown flag --%s%s (see --help)", unknown, hint)
}

func (a *App) printUsage() {
	fmt.Fprintf(a.stdout, "Usage: %s [flags]\n", filepath.Base(os.Args[0]))
	for _, own := range []bool{true, false} {
		if !own || len(a.options.ofPackages) > 0 {
			fmt.Fprintln(a.stdout)
		}
		a.flags.VisitAll(func(f *flag.Flag) {
			shown := *f
			n, ofPackage := f.Value.(noting)
			if ofPackage != own {
				return
			}
			if ofPackage {
				shown.Value = n.Value
			}
			argument, usage := flag.UnquoteUsage(&shown)
			if !slices.Contains([]string{"", "0", "false"}, f.DefValue) {
				usage += " (default " + f.DefValue + ")"
			}
			fmt.Fprintf(a.stdout, "  --%-30s %s\n", f.Name+" "+argument, usage)
		})
	}
}
