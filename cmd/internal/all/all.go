// Package all lists the engine's packages, for the tool and the player.
package all

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/fly"
	"github.com/weft-engine/weft/packages/camera/isometric"
	"github.com/weft-engine/weft/packages/camera/orbit"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/packages/camera/topdown"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/editor"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/locale/cldr"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/movingai"
	"github.com/weft-engine/weft/packages/navigation/navdraw"
	"github.com/weft-engine/weft/packages/navigation/obstacles"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/parallax"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/physics/overlay"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/profiler/hud"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sheets/machine"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/terrain/water"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/localized"
	"github.com/weft-engine/weft/packages/text/systemfonts"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/ldtk"
	"github.com/weft-engine/weft/packages/tilemap/solids/collision"
	"github.com/weft-engine/weft/packages/tilemap/solids/occluders"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/packages/tilemap/walkable"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/ui/onscreen"
	"github.com/weft-engine/weft/packages/ui/rebind"
	"github.com/weft-engine/weft/packages/ui/translated"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Packages returns every package but the window, which the player adds: where there is cgo, it needs the system's
// libraries for windows, which the tool must do without.
func Packages() []core.Package {
	return []core.Package{
		userdata.Package{},
		diagnostics.Package{},
		transform.Package{},
		transform3d.Package{},
		input.Package{},
		motion.Package{},
		spatial.Package{},
		states.Package{},
		timers.Package{},
		physics.Package{},
		navigation.Package{},
		obstacles.Package{},
		movingai.Package{},
		script.Package{},
		lua.Package{},
		js.Package{},
		graph.Package{},
		render.Package{},
		sprite.Package{},
		sheets.Package{},
		machine.Package{},
		tween.Package{},
		timeline.Package{},
		text.Package{},
		tilemap.Package{},
		tiled.Package{},
		systemfonts.Package{},
		shapes.Package{},
		skeleton.Package{},
		cloth.Package{},
		mask.Package{},
		material.Package{},
		light.Package{},
		post.Package{},
		views.Package{},
		camera.Package{},
		sidescroller.Package{},
		topdown.Package{},
		isometric.Package{},
		parallax.Package{},
		ldtk.Package{},
		autotile.Package{},
		collision.Package{},
		occluders.Package{},
		walkable.Package{},
		particles.Package{},
		gizmos.Package{},
		fly.Package{},
		orbit.Package{},
		gizmos3d.Package{},
		overlay.Package{},
		navdraw.Package{},
		render3d.Package{},
		mesh.Package{},
		gltf.Package{},
		terrain.Package{Optional: true},
		worldclock.Package{Optional: true},
		sky.Package{Optional: true},
		weather.Package{Optional: true},
		plants.Package{Optional: true},
		ground.Package{},
		water.Package{},
		// A snapshot for each tick would take gigabytes for a large scene.
		rewind.Package{Ticks: 300, Every: 60},
		saves.Package{},
		settings.Package{},
		actions.Package{},
		audio.Package{KeepVolumes: true},
		touch.Package{},
		rebind.Package{},
		onscreen.Package{},
		tables.Package{},
		locale.Package{},
		cldr.Package{},
		localized.Package{},
		ui.Package{},
		translated.Package{},
		network.Package{},
		rollback.Package{},
		replication.Package{},
		profiler.Package{},
		hud.Package{},
		editor.Package{},
	}
}
