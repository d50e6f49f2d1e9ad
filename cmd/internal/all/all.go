// Package all lists the engine's packages, for the tool and the player.
package all

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/locale/cldr"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/physics/overlay"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/profiler/hud"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/localised"
	"github.com/weft-engine/weft/packages/text/systemfonts"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

// Packages returns every package but the window, which the player adds: where there is cgo, it needs the system's
// libraries for windows, which the tool must do without.
func Packages() []core.Package {
	return []core.Package{
		userdata.Package{},
		diagnostics.Package{},
		transform.Package{},
		input.Package{},
		motion.Package{},
		spatial.Package{},
		states.Package{},
		timers.Package{},
		physics.Package{},
		script.Package{},
		lua.Package{},
		js.Package{},
		graph.Package{},
		render.Package{},
		sprite.Package{},
		text.Package{},
		systemfonts.Package{},
		shapes.Package{},
		mask.Package{},
		material.Package{},
		light.Package{},
		post.Package{},
		views.Package{},
		particles.Package{},
		gizmos.Package{},
		overlay.Package{},
		// A snapshot for each tick would take gigabytes for a large scene.
		rewind.Package{Ticks: 300, Every: 60},
		saves.Package{},
		settings.Package{},
		tables.Package{},
		locale.Package{},
		cldr.Package{},
		localised.Package{},
		profiler.Package{},
		hud.Package{},
	}
}
