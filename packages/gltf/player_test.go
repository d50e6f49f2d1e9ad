package gltf_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

func TestAClipLoopsOrPlaysOnce(t *testing.T) {
	for _, c := range []struct {
		player   gltf.Player
		ticks    int
		x        float64
		finished int
	}{
		{gltf.Player{Phase: 0.5}, 0, 3, 0},
		{gltf.Player{}, 15, 1.5, 0},
		{gltf.Player{}, 75, 1.5, 0},
		{gltf.Player{Speed: 2}, 15, 3, 0},
		{gltf.Player{Speed: -1}, 75, 4.5, 0},
		{gltf.Player{Paused: true, Phase: 0.25}, 10, 1.5, 0},
		{gltf.Player{Once: true}, 59, 5.9, 0},
		{gltf.Player{Once: true}, 60, 6, 1},
		{gltf.Player{Once: true}, 130, 6, 1},
		{gltf.Player{Once: true, Speed: -1}, 15, 4.5, 0},
		{gltf.Player{Once: true, Speed: -1}, 130, 0, 1},
		{gltf.Player{Once: true, Speed: 1e38}, 3, 6, 1},
		{gltf.Player{Speed: float32(math.NaN()), Phase: math.NaN(), FadeLeft: float32(math.Inf(1))}, 15, 1.5, 0},
	} {
		t.Run(fmt.Sprint(c.player.Speed, c.player.Once, c.ticks), func(t *testing.T) {
			c.player.Clip = "slide"
			s, _ := startArm(t, c.player)
			s.step(c.ticks)
			s.at("shoulder", c.x, 0, 0)
			equal(t, "the events", len(s.finished), c.finished)
		})
	}
}

func TestFadesMixClipsAndLeaveTheRestAlone(t *testing.T) {
	s, arm := startArm(t, gltf.Player{Clip: "slide", Phase: 1, Once: true})
	play := func(clip string, fade float32) { change(s, arm, func(p *gltf.Player) { p.Play(clip, fade) }) }
	check(s.World().Add(s.named("eye"), transform3d.Position{Y: 5}))
	play("bend", 2)
	s.step(60)
	// Half of the slide's 6 is left, and half of the bend's quarter turn has come.
	s.at("lamp", 3-math.Sqrt2/2, 1+math.Sqrt2/2, 0)
	play("grow", 1)
	s.step(30)
	s.at("shoulder", 1.5, 0, 0)
	equal(t, "the weight", math.Abs(float64(get[mesh.Morph](s, s.named("sleeve")).Weights[0])-0.25) < 1e-4, true)
	s.step(30)
	s.at("lamp", 0, 2, 0)

	// More clips than a player has room for, and then one that is only written into the field.
	for _, clip := range []string{"slide", "bend", "", "grow", "", "grow"} {
		play(clip, 0.5)
		s.step(5)
	}
	s.step(30)
	s.at("lamp", 0, 2, 0)
	change(s, arm, func(p *gltf.Player) { p.Clip = "" })
	s.step(1)
	equal(t, "the weight at rest", get[mesh.Morph](s, s.named("sleeve")).Weights[0], 0)
	check(s.World().Add(s.named("shoulder"), transform3d.Position{Z: 1}))
	check(s.World().Despawn(s.named("elbow")))
	play("bend", 0)
	s.step(2)
	s.at("shoulder", 0, 0, 1)
	s.at("eye", 0, 5, 0)
	reported(t, s.Errors())
}

func TestCommands(t *testing.T) {
	s, arm := startArm(t)
	call := func(name string, ticks int, args map[string]any) {
		if args["entity"] == nil {
			args["entity"] = arm
		}
		must(s.Call("gltf."+name, args))
		s.step(ticks)
	}
	call("play", 10, map[string]any{"clip": "slide", "speed": 2})
	call("play", 10, map[string]any{"clip": "slide"})
	s.at("shoulder", 3, 0, 0)
	call("setSpeed", 10, map[string]any{"speed": 0})
	call("play", 10, map[string]any{"clip": "slid"})
	s.at("shoulder", 3, 0, 0)
	call("play", 70, map[string]any{"clip": "slide", "restart": true, "once": true})
	equal(t, "the finished clips", fmt.Sprint(s.finished), "[slide]")
	hat := s.World().Spawn()
	call("attach", 1, map[string]any{"entity": hat, "model": arm, "node": "lamp"})
	equal(t, "the hat's parent", get[transform.Parent](s, hat).Entity, s.named("lamp"))
	change(s, hat, func(socket *gltf.Socket) { socket.Node = "eye" })
	call("play", 1, map[string]any{"entity": hat})
	equal(t, "its next parent", get[transform.Parent](s, hat).Entity, s.named("eye"))
	reported(t, s.Errors(), `arm.glb has no clip "slid"; did you mean "slide"?`, "has no gltf.Model")
}

func TestAnimatingAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	s, _ := startArm(t)
	for i := range 300 {
		arm := s.World().Spawn(s.model("arm.glb"), gltf.Player{Clip: "bend", Phase: float64(i) / 300})
		s.World().Spawn(transform.Parent{Entity: arm}, gltf.Socket{Node: "lamp"})
	}
	players, clips, tick := archetypes.NewRows[struct{ Player *gltf.Player }](s.World()), []string{"bend", "grow", "slide"}, 0
	step := func() {
		for row := range players.All() {
			row.Player.Play(clips[tick/2%3], 0.2)
		}
		tick++
		s.step(1)
	}
	for range 10 {
		step()
	}
	equal(t, "the allocations of a tick", testing.AllocsPerRun(10, step), 0)
}
