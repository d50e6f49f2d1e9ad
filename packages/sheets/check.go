package sheets

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sheets/machine"
)

// checkNames says if a sheet lacks a clip or a frame. Either can be none.
func checkNames(s scene.Subject, handle assets.Handle[Sheet], clip, frame string) error {
	sheet, path := assets.Peek(s.Probe, handle)
	if sheet == nil {
		return nil
	}
	var mistakes []error
	if clip != "" && sheet.clips[clip] == nil {
		mistakes = append(mistakes, schema.At(fmt.Errorf("%s: %w", path, sheet.noClip(clip)), "clip"))
	}
	if _, found := sheet.find(frame); frame != "" && !found {
		_, err := sheet.Find(frame)
		mistakes = append(mistakes, schema.At(fmt.Errorf("%s: %w", path, err), "frame"))
	}
	return errors.Join(mistakes...)
}

func checkAnimator(s scene.Subject, a Animator) error {
	mistakes := checkNames(s, a.Sheet, a.Clip, a.Frame)
	runner, _ := scene.Get[machine.Runner](s)
	m, _ := assets.Peek(s.Probe, runner.Machine)
	sheet, path := assets.Peek(s.Probe, a.Sheet)
	if m == nil || sheet == nil {
		return mistakes
	}
	return errors.Join(mistakes, m.CheckClips(func(clip string) error {
		if sheet.clips[clip] != nil {
			return nil
		}
		return fmt.Errorf("%s: %w", path, sheet.noClip(clip))
	}))
}

func checkPlay(s scene.Subject, args playArgs) error {
	a, _ := scene.Get[Animator](s.Other(args.Entity))
	return checkNames(s, a.Sheet, args.Clip, "")
}

func checkShow(s scene.Subject, args showArgs) error {
	a, _ := scene.Get[Animator](s.Other(args.Entity))
	return checkNames(s, a.Sheet, "", args.Frame)
}
