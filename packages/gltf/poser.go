package gltf

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A poser writes players' poses to nodes. It keeps only memory from one to the next.
type poser struct {
	positions *archetypes.Accessor[transform3d.Position]
	rotations *archetypes.Accessor[transform3d.Rotation]
	scales    *archetypes.Accessor[transform3d.Scale]
	morphs    *archetypes.Accessor[mesh.Morph]
	mixer     keys.Mixer
}

func newPoser(from archetypes.Source) poser {
	return poser{
		positions: archetypes.NewAccessor[transform3d.Position](from), rotations: archetypes.NewAccessor[transform3d.Rotation](from),
		scales: archetypes.NewAccessor[transform3d.Scale](from), morphs: archetypes.NewAccessor[mesh.Morph](from),
	}
}

// Bind implements [archetypes.Binder].
func (p *poser) Bind(s *archetypes.Scope) { *p = newPoser(s) }

func (p *poser) pose(player *Player, in *instance, f *file) {
	mix := func(name string, phase float64, share float32) {
		if name == "" {
			return
		} else if clip := f.clips[name]; clip != nil {
			p.mixer.Add(clip, float32(unit(phase)*float64(clip.Seconds)), share)
		}
	}
	p.mixer.Begin(f.Targets)
	posed := [1 + fades]string{player.Clip}
	mix(player.Clip, player.phase(), player.share())
	for i := range player.Fading {
		if old := &player.Fading[i]; old.Share > 0 {
			posed[1+i] = old.Clip
			mix(old.Clip, old.Phase, unit(old.Share))
		}
	}
	for _, left := range in.Posed {
		if left != "" && !slices.Contains(posed[:], left) {
			mix(left, 0, 0)
		}
	}
	in.Posed = posed
	// A node can be in another scene, or have been despawned, and then nothing is set.
	for target, value := range p.mixer.Pose {
		switch e := in.Nodes[target.Node]; target.Path {
		case keys.Translation:
			_ = p.positions.Set(e, transform3d.Position{X: float64(value[0]), Y: float64(value[1]), Z: float64(value[2])})
		case keys.Rotation:
			_ = p.rotations.Set(e, transform3d.Rotation(keys.Quat(value)))
		case keys.Scale:
			_ = p.scales.Set(e, transform3d.Scale(keys.Vec3(value)))
		case keys.Weights:
			if morph, has := p.morphs.Get(e); has {
				_ = p.morphs.Set(e, mesh.Morph{Weights: append(morph.Weights[:0], value...)})
			}
		}
	}
}
