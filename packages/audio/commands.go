package audio

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

func registerCommands(r *core.Registrar) {
	r.Command("play", "Plays a sound once.", func(shot Shot, sounds *Sounds) { sounds.Start(shot) })
	r.Command("stop", "Fades out the sounds that play has started.", func(args stopArgs, sounds *Sounds) {
		sounds.Stop(args.Sound, args.Bus, args.Fade)
	})
	r.Command("music", "Cross-fades to some music, or with no sound, fades it out.", func(args Music, music *Music) { *music = args })
	r.Command("level", "Sets a bus's level.", func(args levelArgs, mix *Mix) error {
		return mix.change(args.Bus, func(b *Bus) { b.Decibels = args.Decibels })
	})
	r.Command("mute", "Silences a bus, or lets it be heard.", func(args muteArgs, mix *Mix) error {
		return mix.change(args.Bus, func(b *Bus) { b.Muted = args.Muted })
	})
}

type stopArgs struct {
	Sound Handle  `doc:"Which sound; none means all."`
	Bus   string  `doc:"The bus that they are on or under; empty means master."`
	Fade  float32 `weft:"min=0,max=3600" doc:"The seconds over which they fade."`
}

type levelArgs struct {
	Bus      string  `doc:"The bus."`
	Decibels float32 `weft:"max=24" doc:"The level: 0 changes nothing, -6 is half, and -80 is silent."`
}

type muteArgs struct {
	Bus   string `doc:"The bus."`
	Muted bool   `doc:"Whether it is silent."`
}

func (m *Mix) change(name string, change func(*Bus)) error {
	if _, known := m.settled(name); !known {
		return m.noSuchBus(name)
	}
	change(m.Bus(name))
	return nil
}

func (m *Mix) noSuchBus(name string) error {
	var names []string
	for _, b := range builtIn() {
		names = append(names, b.Name)
	}
	for _, b := range m.Buses {
		names = append(names, b.Name)
	}
	return fmt.Errorf("there is no bus %.40q%s", name, schema.Suggest(name, names))
}
