package format

import (
	"slices"

	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

type targetKey struct {
	node int
	path keys.Path
}

func (r *reader) readClips() {
	names, targets := distinct{}, map[targetKey]int{}
	for i, v := range r.root.get("animations").items() {
		clip, samplers, moved := keys.Clip{Name: names.take(v.name(), "animation", i)}, v.get("samplers").list(), map[targetKey]bool{}
		facts := ClipFacts{Channels: v.get("channels").json.Len()}
		if name := v.name(); name != "" {
			facts.Name = &name
		}
		for _, channel := range v.get("channels").items() {
			sampler := samplers[channel.get("sampler").required().index("samplers", len(samplers))]
			input := r.times(sampler.get("input"))
			last := input.times[input.count-1]
			clip.Seconds, facts.Seconds = max(clip.Seconds, last), max(facts.Seconds, input.declared("max", float64(last))[0])
			key, drawn := r.targetOf(channel.get("target").required())
			if !drawn {
				continue
			} else if moved[key] {
				channel.get("target").refuse("another channel of the animation has the same node and path")
			}
			if _, known := targets[key]; !known {
				targets[key] = len(r.Targets)
				r.addTarget(key)
			}
			moved[key], clip.Channels = true, append(clip.Channels, r.channel(sampler, input, targets[key]))
		}
		r.Clips, r.Facts.Animations = append(r.Clips, clip), append(r.Facts.Animations, facts)
	}
}

func (r *reader) times(v value) *accessor {
	a := r.use(v, "SCALAR")
	if a.times == nil {
		a.times = r.numbers(a)
		for i, t := range a.times[1:] {
			if t < a.times[i] {
				v.refuse("the times of %s go back, from %g to %g at element %d", a.at, a.times[i], t, i+1)
			}
		}
	}
	return a
}

func (r *reader) targetOf(v value) (key targetKey, drawn bool) {
	node, name := v.get("node").index("nodes", len(r.Nodes)), v.get("path").required().text()
	path := slices.Index([]string{"translation", "rotation", "scale", "weights"}, name)
	switch {
	case path < 0:
		r.warn(v.get("path"), "channels that animate %.40q are left out", name)
	case node < 0:
		r.warn(v, "channels with no node are left out")
	case keys.Path(path) == keys.Weights && len(r.Nodes[node].Weights) == 0:
		r.warn(v, "channels that animate the weights of a node with no morph targets are left out")
	default:
		return targetKey{node, keys.Path(path)}, true
	}
	return key, false
}

func (r *reader) addTarget(key targetKey) {
	n, target := &r.Nodes[key.node], keys.Target{Node: key.node, Path: key.path}
	target.Rest = [...][]float32{
		keys.Translation: {float32(n.Position.X), float32(n.Position.Y), float32(n.Position.Z)},
		keys.Rotation:    {n.Rotation.X, n.Rotation.Y, n.Rotation.Z, n.Rotation.W},
		keys.Scale:       {n.Scale.X, n.Scale.Y, n.Scale.Z},
		keys.Weights:     n.Weights,
	}[key.path]
	if last := len(r.Targets) - 1; last >= 0 {
		target.Offset = r.Targets[last].Offset + len(r.Targets[last].Rest)
	}
	r.Targets = append(r.Targets, target)
}

func (r *reader) channel(sampler value, input *accessor, target int) keys.Channel {
	c := keys.Channel{Target: target, Times: input.times}
	c.Interpolation = keys.Interpolation(sampler.get("interpolation").word("LINEAR", "STEP", "CUBICSPLINE"))
	path, output := r.Targets[target].Path, sampler.get("output")
	a := r.use(output, [...]string{"VEC3", "VEC4", "VEC3", "SCALAR"}[path])
	need := int64(input.count) * int64(len(r.Targets[target].Rest)/a.width())
	if c.Interpolation == keys.Cubic {
		need *= 3
	}
	if int64(a.count) != need {
		output.refuse("%s has %d elements, and %d keys need %d", a.at, a.count, input.count, need)
	}
	c.Values = r.numbers(a)
	if path == keys.Rotation && c.Interpolation != keys.Cubic {
		for turn := range slices.Chunk(c.Values, 4) {
			q := keys.Quat(turn).Normalize()
			copy(turn, []float32{q.X, q.Y, q.Z, q.W})
		}
	}
	return c
}
