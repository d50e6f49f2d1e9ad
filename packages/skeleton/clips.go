package skeleton

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
)

// shortestClip, in seconds, keeps the rate of a phase finite.
const shortestClip = 0.001

func (b builder) addClips(d *Definition) error {
	for _, name := range sorted(d.Clips) {
		if name == "" {
			return path{"clips"}.errorf("a clip has no name")
		}
		clip, err := b.clip(name, d.Clips[name])
		if err != nil {
			return err
		}
		b.motions[name] = &bones.Motion{Clips: []*bones.Clip{clip}, Places: []float32{0}}
	}
	return nil
}

func (c *Clip) lastMoment() (last float32) {
	for _, t := range c.Bones {
		for _, k := range slices.Concat(t.Position, t.Scale) {
			last = max(last, k.At)
		}
		for _, k := range t.Angle {
			last = max(last, k.At)
		}
	}
	for _, e := range c.Events {
		last = max(last, e.At)
	}
	return last
}

func (b builder) clip(name string, c Clip) (*bones.Clip, error) {
	at := path{"clips", name}
	clip := &bones.Clip{Name: name, Seconds: cmp.Or(c.Seconds, c.lastMoment(), 1), Loop: c.Loop}
	if clip.Seconds < shortestClip {
		return nil, at.to("seconds").errorf("it is %g seconds, and the least is %g", clip.Seconds, shortestClip)
	}
	for _, bone := range sorted(c.Bones) {
		given, at := c.Bones[bone], at.to("bones", bone)
		var t bones.Track
		var err error
		if t.Bone, err = b.bone(bone, at); err != nil {
			return nil, err
		}
		turns := make([]PointKey, len(given.Angle))
		for i, k := range given.Angle {
			turns[i] = PointKey{At: k.At, X: b.angle(k.Turn), Ease: k.Ease}
		}
		var errs [3]error
		t.Move, errs[0] = c.keys(given.Position, 0, clip.Seconds, at.to("position"))
		t.Turn, errs[1] = c.keys(turns, 0, clip.Seconds, at.to("angle"))
		t.Grow, errs[2] = c.keys(given.Scale, 1, clip.Seconds, at.to("scale"))
		if err := cmp.Or(errs[:]...); err != nil {
			return nil, err
		}
		clip.Tracks = append(clip.Tracks, t)
	}
	for i, e := range c.Events {
		if e.Name == "" {
			return nil, at.to("events", i).errorf("the event has no name")
		} else if e.At < 0 || e.At > clip.Seconds {
			return nil, at.to("events", i, "at").errorf("%g is outside the clip's %g seconds", e.At, clip.Seconds)
		}
		clip.Cues = append(clip.Cues, bones.Cue{Phase: e.At / clip.Seconds, Name: e.Name})
	}
	slices.SortStableFunc(clip.Cues, func(a, b bones.Cue) int { return cmp.Compare(a.Phase, b.Phase) })
	return clip, nil
}

func (c *Clip) keys(given []PointKey, rest, seconds float32, at path) ([]bones.Key, error) {
	keys := make([]bones.Key, len(given))
	for i, k := range given {
		if k.At < 0 || k.At > seconds {
			return nil, at.to(i, "at").errorf("%g is outside the clip's %g seconds", k.At, seconds)
		} else if i > 0 && k.At < given[i-1].At {
			return nil, at.to(i, "at").errorf("%g is earlier than the key before it, at %g", k.At, given[i-1].At)
		}
		keys[i] = bones.Key{Phase: k.At / seconds, Value: geom.Vec2{X: k.X - rest, Y: k.Y - rest}, Ease: cmp.Or(k.Ease, c.Ease)}
	}
	return keys, nil
}

func (b builder) addBlends(d *Definition) error {
	for _, name := range sorted(d.Blends) {
		places, at := d.Blends[name], path{"blends", name}
		if b.motions[name] != nil || name == "" {
			return at.errorf("a blend needs a name that no clip has")
		} else if len(places) == 0 {
			return at.errorf("the blend has no clips")
		}
		clips, m := sorted(places), new(bones.Motion)
		slices.SortStableFunc(clips, func(a, b string) int { return cmp.Compare(places[a], places[b]) })
		for i, clip := range clips {
			switch given, known := d.Clips[clip]; {
			case !known:
				return at.to(clip).errorf("%w", unknown("clip", clip, sorted(d.Clips)))
			case i > 0 && places[clip] == m.Places[i-1]:
				return at.to(clip).errorf("%q is at %g too", clips[i-1], places[clip])
			case i > 0 && given.Loop != m.Clips[0].Loop:
				return at.to(clip).errorf("only one of %q and %q loops, so they cannot keep in step", clips[0], clip)
			}
			m.Clips, m.Places = append(m.Clips, b.motions[clip].Clips[0]), append(m.Places, places[clip])
		}
		b.motions[name] = m
	}
	return nil
}
