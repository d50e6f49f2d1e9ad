package input

import "github.com/weft-engine/weft/core/geom"

type buttonArgs struct {
	Button Button `doc:"The key or mouse button."`
}

type buttonResult struct {
	Down     bool `doc:"Whether it was down at any time in this tick."`
	Pressed  bool `doc:"Whether it went down in this tick."`
	Released bool `doc:"Whether it came up in this tick."`
}

func button(args buttonArgs, in State) buttonResult {
	return buttonResult{in.Down(args.Button), in.Pressed(args.Button), in.Released(args.Button)}
}

type axisArgs struct {
	Negative Button `doc:"The one that gives -1."`
	Positive Button `doc:"The one that gives 1."`
}

func axis(args axisArgs, in State) float32 { return in.Axis(args.Negative, args.Positive) }

func pointer(_ struct{}, in State) geom.Vec2 { return in.Pointer }
