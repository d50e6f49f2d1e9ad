package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A method is one ability of the editor. The exported fields are what "help" gives.
type method struct {
	Name string     `json:"name"`
	Doc  string     `json:"doc"`
	Args []argument `json:"args"`
	// bind reads the arguments, on the caller's goroutine.
	bind func(args []byte) (func(*Session) (any, error), error)
}

type argument struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Doc  string `json:"doc"`
}

// none is the arguments of a method that has none.
type none struct{}

// query describes a method by its function, whose arguments' fields have doc tags.
func query[Args, Result any](name, doc string, run func(*Session, Args) (Result, error)) method {
	m := method{Name: name, Doc: doc, Args: []argument{}}
	var names []string
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Args]()) {
		if !f.Anonymous {
			names = append(names, strings.ToLower(f.Name[:1])+f.Name[1:])
			m.Args = append(m.Args, argument{names[len(names)-1], kindOf(f.Type), f.Tag.Get("doc")})
		}
	}
	m.bind = func(text []byte) (func(*Session) (any, error), error) {
		// This bounds the nesting, and takes the comments and trailing commas of what is typed.
		value, err := document.Parse("the arguments", text)
		if err == nil {
			_, err = schema.Keys(value, "the call", names...)
		}
		if err != nil {
			return nil, unplaced(err)
		}
		var args Args
		decoder := json.NewDecoder(bytes.NewReader(value.AppendJSON(nil)))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&args)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("%s: expected %s, not %.60s", strings.ToLower(wrong.Field), kindOf(wrong.Type), wrong.Value)
		}
		return func(s *Session) (any, error) { return run(s, args) }, err
	}
	return m
}

// action describes a method whose result is the state that it leaves.
func action[Args any](name, doc string, run func(*Session, Args) error) method {
	return query(name, doc, func(s *Session, args Args) (state, error) {
		if err := run(s, args); err != nil {
			return state{}, err
		}
		s.revision++
		return s.state(), nil
	})
}

func kindOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return "any"
	case kind == reflect.Pointer:
		return kindOf(t.Elem())
	case kind == reflect.Slice:
		return "list"
	case kind == reflect.Struct || kind == reflect.Map:
		return "object"
	case kind == reflect.String || kind == reflect.Bool:
		return kind.String()
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "number"
	}
	return "integer"
}

// unplaced takes the file and line off an error about text that is no file.
func unplaced(err error) error {
	if placed, ok := errors.AsType[*document.Error](err); ok {
		return placed.Err
	}
	return err
}

// methods lists them in the order of the manual.
func methods() []method {
	return slices.Concat(gameMethods(), fileMethods(), entityMethods(), viewMethods(), assetMethods(), panelMethods())
}

func gameMethods() []method {
	return []method{
		query("help", "Lists the methods and their arguments.", func(*Session, none) ([]method, error) { return methods(), nil }),
		query("registry", "Returns what --describe prints.", (*Session).describe),
		query("state", "Returns the mode, the scene, the selection and the timeline.", func(s *Session, _ none) (state, error) { return s.state(), nil }),
		action("play", "Plays the edited scene from its start, or goes on from a pause.", func(s *Session, _ none) error { return s.run(playing) }),
		action("pause", "Holds the game. While editing, it starts the scene, held before its first tick.", func(s *Session, _ none) error { return s.run(paused) }),
		action("step", "Pauses, and runs some ticks.", (*Session).step),
		action("stop", "Returns to the edited scene.", func(s *Session, _ none) error { return s.stop() }),
		action("scrub", "Pauses, and shows a moment of the last ten seconds. Playing or stepping goes on from there.", (*Session).scrub),
		action("preview", "Says whether animation, weather and the like move while editing.", (*Session).setPreview),
		query("input", "Gives keys and the pointer to the game that is playing.", (*Session).input),
		query("call", "Calls a registered command. What it changes is one step to undo, and while editing it is written into the scene.", (*Session).call),
		query("hash", "Returns the world's hash, as --hash prints it.", (*Session).hash),
		action("quit", "Ends the game.", (*Session).quit),
	}
}

func fileMethods() []method {
	return []method{
		action("open", "Edits a scene or a prefab, or a new scene.", (*Session).open),
		action("save", "Writes the edited scene.", (*Session).save),
		action("reload", "Takes the file as it is on disk, in a step that can be undone.", (*Session).reload),
		action("recover", "Takes or drops the unsaved work that an earlier run left.", (*Session).recoverWork),
		query("text", "Returns the text that saving would write.", func(s *Session, _ none) (string, error) { return s.file.scene.Join(), nil }),
		action("undo", "Takes back the last step.", func(s *Session, _ none) error { return s.travel(true) }),
		action("abandon", "Takes back a gesture, and leaves the history as it was before that.", (*Session).abandon),
		action("redo", "Does the last undone step again.", func(s *Session, _ none) error { return s.travel(false) }),
	}
}

func entityMethods() []method {
	return []method{
		query("hierarchy", "Returns some rows of the tree of entities, or of a search.", (*Session).rows),
		query("inspect", "Returns entities with their components.", (*Session).inspect),
		query("resources", "Returns the resources.", (*Session).resources),
		action("select", "Selects entities.", (*Session).choose),
		action("set", "Changes a field of a component or a resource.", (*Session).set),
		action("add", "Gives entities a component.", (*Session).add),
		action("remove", "Takes a component from entities, or a resource from the scene.", (*Session).remove),
		action("transform", "Moves, turns and scales entities in the plane of the world.", (*Session).transform),
		action("create", "Makes an entity, and selects it.", (*Session).create),
		action("duplicate", "Copies entities with all that is under them, and selects the copies.", (*Session).duplicate),
		action("delete", "Deletes entities with all that is under them. References to them become none.", (*Session).delete),
		action("rename", "Names an entity. References to it follow.", (*Session).rename),
		action("reparent", "Puts entities under another, where they stay in the world.", (*Session).reparent),
	}
}

func viewMethods() []method {
	return []method{
		query("camera", "Changes what is given of the editor's camera, and returns all of it.", (*Session).aim),
		query("frame", "Draws the game, and returns the picture.", (*Session).frame),
		query("pick", "Returns the entities at a place in the picture, nearest first, or those in a rectangle of it.", (*Session).pick),
	}
}
