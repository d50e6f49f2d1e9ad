package actions

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

type readArgs struct {
	Name   string `doc:"The action or the axis."`
	Player int    `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

func (args readArgs) read(in *Reader) (Active, error) {
	if catalog := in.controls.catalog; !catalog.has(args.Name) {
		return Active{}, catalog.noAction(args.Name)
	}
	return in.Player(args.Player).find(args.Name), nil
}

func down(args readArgs, in *Reader) (bool, error) {
	a, err := args.read(in)
	return a.Down, err
}

func pressed(args readArgs, in *Reader) (bool, error) {
	a, err := args.read(in)
	return a.Pressed, err
}

func released(args readArgs, in *Reader) (bool, error) {
	a, err := args.read(in)
	return a.Released, err
}

func axis(args readArgs, in *Reader) (float32, error) {
	a, err := args.read(in)
	return a.Value.X, err
}

func vector(args readArgs, in *Reader) (geom.Vec2, error) {
	a, err := args.read(in)
	return a.Value, err
}

type switchArgs struct {
	Context string `doc:"The context's name."`
	Player  *int   `doc:"For whom, from 0; if it is left out, for everyone."`
}

func (args switchArgs) apply(in *Reader, set func(context string, player int)) error {
	switch catalog := in.controls.catalog; {
	case catalog.context(args.Context) == nil:
		return catalog.noContext(args.Context)
	case args.Player == nil:
		set(args.Context, Everyone)
	case *args.Player < 0 || *args.Player >= core.MaxPlayers:
		return fmt.Errorf("there is no player %d", *args.Player)
	default:
		set(args.Context, *args.Player)
	}
	return nil
}

func enable(args switchArgs, in *Reader, contexts *Contexts) error {
	return args.apply(in, contexts.Enable)
}

func disable(args switchArgs, in *Reader, contexts *Contexts) error {
	return args.apply(in, contexts.Disable)
}
