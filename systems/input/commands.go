package input

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

type buttonArgs struct {
	Button Button `doc:"The key, or the mouse's or gamepad's button."`
	Player int    `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

type buttonResult struct {
	Down     bool `doc:"Whether it was down at any time in this tick."`
	Pressed  bool `doc:"Whether it went down in this tick."`
	Released bool `doc:"Whether it came up in this tick."`
}

func button(args buttonArgs, all core.Players[State]) buttonResult {
	in := of(&all, args.Player)
	return buttonResult{in.Down(args.Button), in.Pressed(args.Button), in.Released(args.Button)}
}

type axisArgs struct {
	Negative Button `doc:"The one that gives -1."`
	Positive Button `doc:"The one that gives 1."`
	Player   int    `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

func axis(args axisArgs, all core.Players[State]) float32 {
	return of(&all, args.Player).Axis(args.Negative, args.Positive)
}

// of is for arguments from Go, whose bounds nothing has checked.
func of(all *core.Players[State], player int) State {
	if player < 0 || player >= len(all) {
		return State{}
	}
	return all[player]
}

func pointer(_ struct{}, in State) geom.Vec2 { return in.Pointer }

func typed(_ struct{}, in State) string { return in.Text }

type typingArgs struct {
	On bool `doc:"Whether text is wanted."`
}

func setTyping(args typingArgs, out *Output) { out.SetTyping(args.On) }

type rumbleArgs struct {
	Rumble
	Player int `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

func rumble(args rumbleArgs, out *Output) { out.Rumble(args.Player, args.Rumble) }

type copyArgs struct {
	Text string `doc:"What to copy."`
}

func copyText(args copyArgs, out *Output) { out.Copy(args.Text) }
