package post

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
)

type effectArgs struct {
	Entity archetypes.Entity `doc:"What has the effects."`
	Index  int               `weft:"min=0" doc:"The effect's place in the list, from 0."`
}

type fadeArgs struct {
	effectArgs
	Fade float32 `weft:"min=0,max=1" doc:"From 0, the whole effect, to 1, at which it does not run."`
}

type paramArgs struct {
	effectArgs
	render.Param
}

func (a effectArgs) find(all *core.Target[Effects]) (*Effect, error) {
	list, _ := all.Get(a.Entity)
	// This marks the list as changed, or says why there is none.
	if err := all.Set(a.Entity, list); err != nil {
		return nil, err
	}
	if a.Index < 0 || a.Index >= len(list) {
		return nil, fmt.Errorf("%s has %d effects, so none at index %d", all.Names.Describe(a.Entity), len(list), a.Index)
	}
	return &list[a.Index], nil
}

func fade(a fadeArgs, all *core.Target[Effects]) error {
	e, err := a.find(all)
	if err == nil {
		e.Fade = a.Fade
	}
	return err
}

func setParam(a paramArgs, all *core.Target[Effects]) error {
	e, err := a.find(all)
	if err != nil {
		return err
	}
	if e.Custom == nil {
		return fmt.Errorf("effect %d of %s is not a custom one", a.Index, all.Names.Describe(a.Entity))
	}
	e.Custom.Put(a.Param)
	return nil
}
