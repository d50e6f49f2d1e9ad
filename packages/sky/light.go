package sky

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
)

// A look is the sky at one moment.
type look struct {
	entity           archetypes.Entity
	optional, absent bool

	palette
	clock   rules.Clock
	seconds float64
	// sun and moon point at them, and toLight at whichever lights the world.
	sun, moon, toLight geom3.Vec3
	drift              geom3.Point
	cloud, overcast    float32
	gloom, mist        float32
	fog, fogHeight     float32
}

type lamp struct {
	_      archetypes.With[archetypes.Presentation]
	Entity archetypes.Entity
	Sun    *render3d.Sun
	Air    *render3d.Atmosphere
}

func shine(t core.Time, f core.Frame, clock worldclock.Clock, c Conditions, s Settings, l *look, lamps *archetypes.Rows[lamp], commands *archetypes.Commands) {
	if l.absent = l.optional && clock == (worldclock.Clock{}); l.absent {
		if l.entity != 0 {
			commands.Despawn(l.entity)
			l.entity = 0
		}
		return
	}
	l.set(clock.Blended(t, f), max(t.Seconds()+float64((f.Blend-1)*t.Delta), 0), c, s)
	if l.entity == 0 {
		l.entity = commands.Spawn(archetypes.Presentation{}, l.light(s), l.air(c))
	}
	for row := range lamps.All() {
		if row.Entity == l.entity {
			*row.Sun, *row.Air = l.light(s), l.air(c)
		}
	}
}

func (l *look) set(clock rules.Clock, seconds float64, c Conditions, s Settings) {
	l.clock, l.seconds, l.sun, l.moon = clock, seconds, clock.Sun(), clock.Moon()
	l.cloud, l.gloom, l.mist = part(c.Cloud), part(c.Gloom), part(c.Mist)
	l.overcast = max(ease(0.5, 1, l.cloud), 0.8*l.mist)

	// The light jumps from the sun to the moon when neither gives any.
	l.palette, l.toLight = paletteAt(l.sun), l.sun
	if l.sun.Y < nightfall {
		l.toLight = l.moon
		l.addMoon(ease(nightfall, nightfall-0.1, l.sun.Y) * (0.75 + 0.25*fmath.Cos(clock.MoonPhase()*fmath.Tau)))
	}
	l.cloudOver(l.overcast, l.gloom)

	visibility := float32(5000)
	if s.Visibility > 0 {
		visibility = max(s.Visibility, 1)
	}
	l.fog = (1+0.5*dawn(l.sun))/visibility + l.mist*l.mist*l.mist/70
	l.fogHeight = fmath.Lerp(400, 120, ease(0, 0.8, l.mist))

	const aloft, breezeX, breezeZ = 1.5, 5, 1.5
	if !c.Drift.Finite() {
		c.Drift = geom3.Point{}
	}
	l.drift = geom3.Point{X: aloft*c.Drift.X + breezeX*seconds, Z: aloft*c.Drift.Z + breezeZ*seconds}
}

func (l *look) light(s Settings) render3d.Sun {
	// The shadows of a sun on the horizon would race over the land, and their edges crawl. So the light slows to a stop above it.
	const lowest, slowing = 0.06, 0.06
	from := l.toLight
	if from.Y < lowest+slowing {
		from.Y = lowest + slowing*fmath.Exp((from.Y-lowest-slowing)/slowing)
	}
	sun := render3d.Sun{Direction: from.Normalize().Scale(-1), Intensity: max(l.land.X, l.land.Z), Shadows: s.Shadows}
	if sun.Off = !(sun.Intensity > 0); !sun.Off {
		sun.Color = color(l.land.Scale(1 / sun.Intensity))
	}
	return sun
}

func (l *look) air(c Conditions) render3d.Atmosphere {
	// A cloud's shadow falls along the light, but no farther than would keep it slow.
	slant := l.toLight.Scale((cloudBase + cloudDepth/4) / max(l.toLight.Y, 0.6))
	fallen := l.horizon.Lerp(l.zenith, 0.7).Add(l.land.Scale(part(l.toLight.Y) * (1 - 0.75*l.cloud) / l.ambient))
	return render3d.Atmosphere{
		Zenith: color(l.zenith), Horizon: color(l.horizon), Glow: color(l.glow), Ambient: l.ambient,
		Ground: color(fallen.Mul(light(0.11, 0.11, 0.07).Lerp(light(0.5, 0.5, 0.52), part(c.Snow)))),
		Fog:    l.fog, FogHeight: l.fogHeight, Wind: c.Wind, Wet: part(c.Wet), Snow: part(c.Snow), CloudShadow: l.cloud,
		CloudOffset: geom.Vec2{X: wrapped(l.drift.X-float64(slant.X), fieldPeriod), Y: wrapped(l.drift.Z-float64(slant.Z), fieldPeriod)},
	}
}

func wrapped(x, period float64) float32 { return float32(x - period*math.Floor(x/period)) }
