// Package profiler times frames, ticks, phases, systems, the [Scopes] that systems mark, and the GPU's passes.
//
// F9 writes a capture that Perfetto opens, and --profile writes one of the whole run. The [Profiler] resource gives
// statistics. While it is off, which it is at first, it reads no clock. It has no effect on the simulation.
package profiler

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// maxFrames bounds Package.Frames: a minute, at 60 frames a second.
const maxFrames = 3600

// Package adds the profiler.
type Package struct {
	// On starts the game with the profiler on, as --profiler does.
	On bool
	// Frames is how many recent frames are kept, and so the length of a capture. Zero means 300.
	Frames int
	// Key writes a capture. Zero means F9.
	Key input.Button
}

// Info names the package and what it stands on. It does not bring the input package, which would change the simulation.
func (Package) Info() core.Info {
	return core.Info{Name: "profiler", Needs: []core.Package{userdata.Package{}}}
}

// Register adds the resource [Profiler], the system "profiler.control", the command "profiler.capture", and the flags --profiler and --profile.
func (options Package) Register(r *core.Registrar) {
	frames := cmp.Or(options.Frames, 300)
	if frames < 1 || frames > maxFrames {
		r.Fail(fmt.Errorf("the option Frames is %d, and must be from 1 to %d", frames, maxFrames))
		return
	}
	monitor := r.Monitor()
	p := core.Resource(r, Profiler{}, core.Doc("Where the time of recent frames went."), core.Presentation(), core.Hidden())
	p.monitor, p.key, p.timeline = monitor, cmp.Or(options.Key, input.KeyF9), newTimeline(monitor, frames)
	p.shelf = &shelf{folder: core.Needed[userdata.Folder](r), monitor: monitor}

	var path string
	r.PresentationFlags().BoolVar(&p.on, "profiler", options.On, "keep the profiler on, so that a capture holds the frames before it")
	r.PresentationFlags().StringVar(&path, "profile", "", "write a capture of the whole run to `FILE`, for Perfetto")
	monitor.OnStart(func(start core.Start) error { return p.start(path, start) })
	monitor.OnEnd(p.end)
	r.System(phases.PreRender, control, phases.Last())
	// Nothing else runs beside a command, and the simulation learns nothing from this one.
	r.Command("capture", "Writes a capture, as the profiler's key does.", func(struct{}) { p.Capture() }, core.Privileged())
}

// Keys is the PreRender parameter through which a tool reads the live keyboard without needing the input package, which
// would change the simulation.
type Keys struct{ live *input.Live }

// Bind implements [archetypes.Binder].
func (k *Keys) Bind(s *archetypes.Scope) {
	if archetypes.Resource[input.Live](s.World()) != nil {
		k.live = archetypes.ReadResource[input.Live](s)
	}
}

// Pressed reports whether a key has gone down since the last frame. In a game with no input, none has.
func (k *Keys) Pressed(key input.Button) bool { return k.live != nil && k.live.Pressed(key) }

func control(p *Profiler, keys *Keys) {
	p.advance()
	if keys.Pressed(p.key) {
		p.Capture()
	}
}
