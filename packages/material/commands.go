package material

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/render"
)

type setArgs struct {
	Entity archetypes.Entity `doc:"What is drawn with the material."`
	render.Param
}

type clearArgs struct {
	Entity archetypes.Entity `doc:"What is drawn with the material."`
	Name   string            `doc:"As the material declares it."`
}

func setParam(a setArgs, all *archetypes.Accessor[render.Params]) error {
	if a.Name == "" {
		return errors.New("the parameter has no name")
	}
	if !all.Alive(a.Entity) {
		return archetypes.ErrInvalidEntity
	}
	params, has := all.Get(a.Entity)
	// Entities that were spawned from one value share its list.
	params.Values = slices.Clone(params.Values)
	if params.Put(a.Param); has {
		return all.Set(a.Entity, params)
	}
	return all.Add(a.Entity, params)
}

func clearParam(a clearArgs, all *archetypes.Accessor[render.Params]) error {
	if !all.Alive(a.Entity) {
		return archetypes.ErrInvalidEntity
	}
	params, has := all.Get(a.Entity)
	if !has {
		return nil
	}
	params.Values = slices.DeleteFunc(slices.Clone(params.Values), func(p render.Param) bool { return p.Name == a.Name })
	return all.Set(a.Entity, params)
}
