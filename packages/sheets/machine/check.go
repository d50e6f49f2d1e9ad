package machine

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

// CheckClips is for the core.Check of a player of clips. It asks about each state's clip, and returns the mistakes, with
// their lines if the machine is from a file.
func (m *Machine) CheckClips(check func(clip string) error) error {
	var mistakes []error
	for i, s := range m.states {
		err := check(s.Clip)
		if err == nil {
			continue
		}
		if err = fmt.Errorf("the machine's state %.60q: %w", s.Name, err); i < len(m.lines) {
			err = &document.Error{File: m.file, Line: m.lines[i], Err: err}
		}
		mistakes = append(mistakes, err)
	}
	return errors.Join(mistakes...)
}

func checkRunner(s scene.Subject, r Runner) error {
	var mistakes []error
	if m, path := assets.Peek(s.Probe, r.Machine); m != nil && r.State != "" {
		if _, err := m.state(r.State); err != nil {
			mistakes = append(mistakes, schema.At(fmt.Errorf("%s: %w", path, err), "state"))
		}
	}
	for i, p := range r.Parameters {
		mistakes = append(mistakes, schema.At(checkParameter(s, r, p.Name), "parameters", i, "name"))
	}
	return errors.Join(mistakes...)
}

func checkParameter(s scene.Subject, r Runner, name string) error {
	if m, path := assets.Peek(s.Probe, r.Machine); m != nil {
		if _, err := m.parameter(name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func checkTrigger(s scene.Subject, args triggerArgs) error {
	r, _ := scene.Get[Runner](s.Other(args.Entity))
	return schema.At(checkParameter(s, r, args.Name), "name")
}

func checkSet(s scene.Subject, args setArgs) error {
	return checkTrigger(s, triggerArgs{args.Entity, args.Name})
}
