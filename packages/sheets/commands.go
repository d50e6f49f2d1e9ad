package sheets

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

type playArgs struct {
	Entity  archetypes.Entity `doc:"Who has the animator."`
	Clip    string            `doc:"A tag or an animation."`
	Loop    Loop              `doc:"Whether it loops; auto leaves that to the clip."`
	Restart bool              `doc:"Starts it afresh even if it is playing."`
}

func play(args playArgs, all *core.Target[Animator]) error {
	a, _ := all.Get(args.Entity)
	if a.Clip, a.Loop, a.Paused = args.Clip, args.Loop, false; args.Restart {
		a.Restart(args.Clip)
	}
	return all.Set(args.Entity, a)
}

type showArgs struct {
	Entity archetypes.Entity `doc:"Who has the animator."`
	Frame  string            `doc:"A frame's name or number."`
}

func show(args showArgs, all *core.Target[Animator]) error {
	a, _ := all.Get(args.Entity)
	a.Clip, a.Frame = "", args.Frame
	return all.Set(args.Entity, a)
}

type clipsArgs struct {
	Sheet assets.Handle[Sheet] `doc:"The sheet."`
}

func clips(args clipsArgs, sheets *assets.Of[Sheet]) ([]string, error) {
	s, err := sheets.Wait(args.Sheet)
	if err != nil {
		return nil, err
	}
	return s.Clips(), nil
}

type boxArgs struct {
	Entity archetypes.Entity `doc:"Who has the animator."`
	Slice  string            `doc:"The slice's name."`
}

type boxResult struct {
	geom.Rect
	Found bool `doc:"Whether this frame has the slice."`
}

func box(args boxArgs, sheets *assets.Of[Sheet], animators *archetypes.Reader[Animator], shown *archetypes.Reader[Shown],
	sprites *archetypes.Reader[sprite.Sprite], names *core.Names,
) (boxResult, error) {
	a, ok := animators.Get(args.Entity)
	if !ok {
		return boxResult{}, fmt.Errorf("%s has no sheets.Animator", names.Describe(args.Entity))
	}
	sheet, err := sheets.Wait(a.Sheet)
	if err != nil {
		return boxResult{}, err
	}
	now, _ := shown.Get(args.Entity)
	s, _ := sprites.Get(args.Entity)
	r, found := sheet.Box(args.Slice, now, s)
	return boxResult{r, found}, nil
}
