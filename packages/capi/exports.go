//go:build cgo

package capi

/*
// With the header here, the C compiler holds each export to its declaration.
#include "weft.h"
typedef const char const_char;
typedef const char *const const_text;
*/
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/capi/internal/boundary"
)

type (
	arguments = boundary.Arguments
	game      = boundary.Game
)

// on runs f with an app to itself, unless an argument was wrong.
func on(in *arguments, app C.weft_app, f func(*game) error) error {
	if in.Err != nil {
		return in.Err
	}
	return library.Use(boundary.Handle(app), f)
}

//export weft_check_version
func weft_check_version(major, minor C.uint32_t) C.weft_result {
	return run(func(*arguments) error { return boundary.CheckVersion(uint32(major), uint32(minor)) })
}

//export weft_create
func weft_create(count C.int, flags *C.const_text, app *C.weft_app) C.weft_result {
	return run(func(in *arguments) error {
		if output(in, "app", app); count != 0 && flags == nil {
			in.Missing("flags")
		}
		if in.Count("count", int(count)); in.Err != nil {
			return in.Err
		}
		var list []string
		for i, flag := range unsafe.Slice(flags, count) {
			list = append(list, text(in, fmt.Sprintf("flags[%d]", i), flag))
		}
		if in.Err != nil {
			return in.Err
		}
		handle, err := library.Create(list)
		*app = C.weft_app(handle)
		return err
	})
}

//export weft_destroy
func weft_destroy(app C.weft_app) C.weft_result {
	return run(func(*arguments) error { return library.Destroy(boundary.Handle(app)) })
}

//export weft_step
func weft_step(app C.weft_app, ticks C.uint64_t) C.weft_result {
	return run(func(in *arguments) error {
		return on(in, app, func(g *game) error { return g.Step(uint64(ticks)) })
	})
}

//export weft_call
func weft_call(app C.weft_app, command, args *C.const_char, result **C.char) C.weft_result {
	return run(func(in *arguments) error {
		if result != nil {
			*result = nil
		}
		name, given := text(in, "command", command), optional(in, "args", args)
		return on(in, app, func(g *game) error {
			value, err := g.Call(name, given)
			return give(result, value, err)
		})
	})
}

//export weft_get
func weft_get(app C.weft_app, entity C.weft_entity, typeName *C.const_char, json **C.char) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "json", json)
		name := text(in, "type", typeName)
		return on(in, app, func(g *game) error {
			value, err := g.Get(archetypes.Entity(entity), name)
			return give(json, value, err)
		})
	})
}

//export weft_set
func weft_set(app C.weft_app, entity C.weft_entity, typeName, fields *C.const_char) C.weft_result {
	return run(func(in *arguments) error {
		name, given := text(in, "type", typeName), text(in, "fields", fields)
		return on(in, app, func(g *game) error { return g.Set(archetypes.Entity(entity), name, given) })
	})
}

//export weft_insert
func weft_insert(app C.weft_app, entity C.weft_entity, typeName, fields *C.const_char) C.weft_result {
	return run(func(in *arguments) error {
		name, given := text(in, "type", typeName), optional(in, "fields", fields)
		return on(in, app, func(g *game) error { return g.Insert(archetypes.Entity(entity), name, given) })
	})
}

//export weft_remove
func weft_remove(app C.weft_app, entity C.weft_entity, typeName *C.const_char) C.weft_result {
	return run(func(in *arguments) error {
		name := text(in, "type", typeName)
		return on(in, app, func(g *game) error { return g.Remove(archetypes.Entity(entity), name) })
	})
}

//export weft_has
func weft_has(app C.weft_app, entity C.weft_entity, typeName *C.const_char, has *C.int) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "has", has)
		name := text(in, "type", typeName)
		return on(in, app, func(g *game) error {
			found, err := g.Has(archetypes.Entity(entity), name)
			if found {
				*has = 1
			}
			return err
		})
	})
}

//export weft_spawn
func weft_spawn(app C.weft_app, components *C.const_char, entity *C.weft_entity) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "entity", entity)
		given := optional(in, "components", components)
		return on(in, app, func(g *game) error {
			e, err := g.Spawn(given)
			*entity = C.weft_entity(e)
			return err
		})
	})
}

//export weft_despawn
func weft_despawn(app C.weft_app, entity C.weft_entity) C.weft_result {
	return run(func(in *arguments) error {
		return on(in, app, func(g *game) error { return g.Despawn(archetypes.Entity(entity)) })
	})
}

//export weft_find
func weft_find(app C.weft_app, name *C.const_char, entity *C.weft_entity) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "entity", entity)
		wanted := text(in, "name", name)
		return on(in, app, func(g *game) error {
			e, err := g.Find(wanted)
			*entity = C.weft_entity(e)
			return err
		})
	})
}

//export weft_query
func weft_query(app C.weft_app, terms *C.const_char, entities **C.weft_entity, count *C.size_t) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "entities", entities)
		output(in, "count", count)
		given := text(in, "terms", terms)
		return on(in, app, func(g *game) error {
			found, err := g.Query(given)
			*entities, *count = (*C.weft_entity)(lend(found)), C.size_t(len(found))
			return err
		})
	})
}

//export weft_hash
func weft_hash(app C.weft_app, hash *C.uint64_t) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "hash", hash)
		return on(in, app, func(g *game) error {
			value, err := g.Hash()
			*hash = C.uint64_t(value)
			return err
		})
	})
}

//export weft_describe
func weft_describe(app C.weft_app, json **C.char) C.weft_result {
	return report(app, json, (*game).Describe)
}

//export weft_problems
func weft_problems(app C.weft_app, json **C.char) C.weft_result {
	return report(app, json, (*game).Problems)
}

func report(app C.weft_app, json **C.char, write func(*game) ([]byte, error)) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "json", json)
		return on(in, app, func(g *game) error {
			value, err := write(g)
			return give(json, value, err)
		})
	})
}

//export weft_last_error
func weft_last_error(into **C.char) C.weft_result {
	return run(func(in *arguments) error {
		output(in, "text", into)
		return give(into, []byte(lastError()), in.Err)
	})
}

//export weft_free
func weft_free(buffer unsafe.Pointer) C.weft_result {
	return run(func(in *arguments) error {
		if buffer != nil && !takeBack(buffer) {
			in.Refuse("buffer", "was not given by this library, or has been freed")
		}
		return in.Err
	})
}
