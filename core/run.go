package core

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/weft-engine/weft/core/atomicfile"
)

// Main runs a game made of packages, with the program's flags, and returns when it ends. On an error it prints the error
// and exits, with status 2 for wrong flags and 1 otherwise. An interrupt ends the game cleanly.
func Main(packages ...Package) {
	app, err := New(os.Args[1:], packages...)
	if err == nil {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
		go func() {
			if _, open := <-interrupts; open {
				// A second interrupt kills a game that is stuck.
				signal.Stop(interrupts)
				app.interrupted.Store(true)
			}
		}()
		err = errors.Join(guarded(app.Run), app.Close())
		signal.Stop(interrupts)
		close(interrupts)
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	fmt.Fprintln(os.Stderr, "weft:", err)
	if _, usage := errors.AsType[usageError](err); usage {
		os.Exit(2)
	}
	os.Exit(1)
}

// authoring is false where a game is downloaded to be played, and the flags that only its author needs are not worth their size.
const authoring = runtime.GOOS != "js"

// Run plays the game until it is [App.Done] or its window is closed, then writes what the flags ask for.
// Call it from the main goroutine, which windows need.
func (a *App) Run() error {
	o := &a.options
	switch {
	case o.describe:
		return a.registry.Describe(a.stdout)
	case !authoring:
		if o.sceneSchema || o.check || o.schedule != "" {
			return usageError{errors.New("a js/wasm game leaves out --check, --schedule and --scene-schema; build it for this machine")}
		}
	case o.sceneSchema:
		return a.SceneSchema(a.stdout)
	case o.check:
		return a.content.check()
	case o.schedule == "text":
		_, err := io.WriteString(a.stdout, a.schedule.Text())
		return err
	case o.schedule == "mermaid":
		_, err := io.WriteString(a.stdout, a.schedule.Mermaid())
		return err
	}
	if o.benchmark != "" {
		a.benchmark = newBenchmark(a)
	}
	if err := guarded(a.play); err != nil {
		a.tellFailure(err)
		return err
	}
	a.pilot.land()
	return errors.Join(a.recorder.lastHashes(a), a.writeOutputs())
}

// checkOutputs fails before the run, and not after it, on what is bound to fail.
func (a *App) checkOutputs() error {
	if a.options.screenshot != "" && a.presenter == nil {
		return errors.New("--screenshot: this game links no package that draws")
	}
	o := &a.options
	if ext := strings.ToLower(filepath.Ext(o.screenshot)); ext == ".jpg" || ext == ".jpeg" {
		return usageError{fmt.Errorf("--screenshot writes PNG, so %s needs a name that ends in .png", o.screenshot)}
	}
	files := []struct{ flag, path string }{
		{"screenshot", o.screenshot}, {"dump", o.dump}, {"benchmark", o.benchmark}, {"record", o.record}, {"replay", o.replay},
	}
	// A recording can replace the one that is being replayed, and is checked by being created.
	for i, output := range files[:3] {
		if output.path == "" {
			continue
		}
		if err := atomicfile.Check(output.path); err != nil {
			return err
		}
		for _, other := range files[i+1:] {
			if atomicfile.Replaces(output.path, other.path) {
				return usageError{fmt.Errorf("--%s and --%s name the same file, %s", output.flag, other.flag, output.path)}
			}
		}
	}
	return nil
}

func (a *App) play() error {
	if a.Done() {
		return a.failure
	}
	if !a.launch.Headless {
		err := a.driver.Drive(func(elapsed time.Duration) bool {
			if a.failure == nil {
				a.failure = a.benchmark.start()
			}
			return a.Advance(elapsed) == nil && !a.Done()
		})
		return errors.Join(a.failure, err)
	}
	if err := a.benchmark.start(); err != nil {
		return err
	}
	if a.limit >= 0 && a.pilot.Frame == nil {
		return a.Step(a.limit - a.ticks)
	}
	// A pilot may have to wait for its ticks.
	for a.limit >= 0 && !a.Done() {
		_ = a.Step(1) // The failure is kept.
	}
	// With no end in sight, as on a server, the game keeps to the clock.
	for last := time.Now(); !a.Done(); {
		if slices.ContainsFunc(a.singleTicks, func(holds func() bool) bool { return holds() }) {
			// Input that is timed in ticks has no use for the clock.
			_, last = a.Step(1), time.Now()
			continue
		}
		time.Sleep(min(time.Second/time.Duration(a.ticker.Rate), maxCatchUp) / 4)
		if authoring && a.director.Attend != nil {
			a.attempt(func() error { a.director.attend(0); return nil })
		}
		now := time.Now()
		a.pilot.clocked = true
		_ = a.Step(a.due(now.Sub(last)))
		last, a.pilot.clocked = now, false
	}
	return a.failure
}

// writeOutputs writes all that it can, so that one failure loses nothing else.
func (a *App) writeOutputs() error {
	o := &a.options
	var errs []error
	if o.benchmark != "" {
		errs = append(errs, a.benchmark.write(o.benchmark))
	}
	if o.screenshot != "" {
		picture, err := a.Screenshot()
		a.tellFailure(err)
		if err == nil {
			err = atomicfile.Write(o.screenshot, func(out io.Writer) error { return png.Encode(out, picture) })
		}
		errs = append(errs, err)
	}
	if o.dump != "" {
		errs = append(errs, atomicfile.Write(o.dump, a.Dump))
	}
	if o.hash {
		hash, err := a.Hash()
		if err == nil {
			_, err = fmt.Fprintf(a.stdout, "%016x\n", hash)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
