package timeline

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// A deputy is a script.Deputy, whose package need not be linked.
type deputy interface {
	Reaches(c *core.Caller) []string
}

// Reaches returns what the command "timeline.uses" does, which a script needs grants for.
func (p Player) Reaches(c *core.Caller) []string {
	if c == nil {
		return []string{"*"}
	}
	command, err := c.Registry().Command("timeline.uses")
	if err != nil {
		return []string{"*"}
	}
	args := usesArgs{p.Timeline}
	result, err := c.Run(command, reflect.ValueOf(&args).Elem())
	if err != nil {
		return []string{"*"}
	}
	return result.([]string)
}

func (a playArgs) Reaches(c *core.Caller) []string { return Player{Timeline: a.Timeline}.Reaches(c) }

type usesArgs struct {
	Timeline assets.Handle[Timeline] `doc:"The timeline, which is waited for."`
}

func uses(args usesArgs, timelines *assets.Of[Timeline]) (names []string) {
	files := []assets.Handle[Timeline]{args.Timeline}
	for i := 0; i < len(files); i++ {
		// One that has failed does nothing, and the library reports it.
		t, err := timelines.Wait(files[i])
		if err != nil {
			continue
		}
		names = append(names, t.uses...)
		for _, next := range t.plays {
			if !slices.Contains(files, next) {
				files = append(files, next)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r *reading) useField(t *track) {
	owner := t.field.Owner
	r.uses = append(r.uses, owner.Name)
	// Such keys can write a tween's path.
	if _, is := owner.Default.(deputy); is && owner.Type.Go != reflect.TypeFor[Player]() && t.mask == 0 && t.field.Type.Kind != schema.Bool {
		r.uses = append(r.uses, "*")
	}
}

func (r *reading) useCommand(command *core.CommandInfo, args any) {
	r.uses = append(r.uses, command.Name)
	switch args := args.(type) {
	case playArgs:
		// Its timeline is among those that this one names.
	case deputy:
		r.uses = append(r.uses, args.Reaches(nil)...)
	}
}
