package skeleton

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/systems/transform"
)

func registerChecks(r *core.Registrar) {
	core.Check(r, func(s scene.Subject, value Skeleton) error {
		c := checkerFor(s.Probe, value.Rig)
		for i, name := range value.Show {
			c.attachment(name, "show", i)
		}
		for i, name := range value.Hide {
			c.attachment(name, "hide", i)
		}
		return c.err
	})
	core.Check(r, func(s scene.Subject, a Animator) error {
		c := checkerOf(s, s.Entity)
		for i, l := range a.Layers {
			c.clip(l.Clip, "layers", i, "clip")
			c.mask(l.Mask, "layers", i, "mask")
		}
		return c.err
	})
	core.Check(r, func(s scene.Subject, g Goals) error {
		c := checkerOf(s, s.Entity)
		for i, goal := range g.List {
			c.chain(goal.IK, "list", i, "ik")
		}
		return c.err
	})
	core.Check(r, func(s scene.Subject, socket Socket) error {
		parent, _ := scene.Get[transform.Parent](s)
		return checkerOf(s, parent.Entity).bone(socket.Bone, "bone").err
	})
	core.Check(r, func(s scene.Subject, a playArgs) error { return checkerOf(s, a.Entity).clip(a.Clip, "clip").err })
	core.Check(r, func(s scene.Subject, a reachArgs) error { return checkerOf(s, a.Entity).chain(a.IK, "ik").err })
	core.Check(r, func(s scene.Subject, a releaseArgs) error { return checkerOf(s, a.Entity).chain(a.IK, "ik").err })
	core.Check(r, func(s scene.Subject, a attachArgs) error { return checkerOf(s, a.Skeleton).bone(a.Bone, "bone").err })
	core.Check(r, func(s scene.Subject, a showArgs) error {
		return checkerOf(s, a.Entity).attachment(a.Attachment, "attachment").err
	})
	core.Check(r, func(s scene.Subject, a layerArgs) error {
		if a.Mask == nil {
			return nil
		}
		return checkerOf(s, a.Entity).mask(*a.Mask, "mask").err
	})
}

// A checker collects the names that a rig lacks. With no rig, it finds none.
type checker struct {
	rig  *Rig
	file string
	err  error
}

func checkerFor(probe *assets.Probe, h Handle) *checker {
	rig, file := assets.Peek(probe, h)
	return &checker{rig: rig, file: file}
}

func checkerOf(s scene.Subject, e archetypes.Entity) *checker {
	skeleton, _ := scene.Get[Skeleton](s.Other(e))
	return checkerFor(s.Probe, skeleton.Rig)
}

func (c *checker) among(what, name string, list func(*Rig) []string, at path) *checker {
	if c.rig != nil {
		if known := list(c.rig); !slices.Contains(known, name) {
			c.err = errors.Join(c.err, schema.At(fmt.Errorf("%s: %w", c.file, unknown(what, name, known)), at...))
		}
	}
	return c
}

func (c *checker) bone(name string, at ...any) *checker {
	return c.among("bone", name, (*Rig).Bones, at)
}

func (c *checker) chain(name string, at ...any) *checker {
	return c.among("IK constraint", name, (*Rig).chainNames, at)
}

func (c *checker) attachment(name string, at ...any) *checker {
	return c.among("attachment", name, (*Rig).partNames, at)
}

func (c *checker) clip(name string, at ...any) *checker {
	if name == "" {
		return c
	}
	return c.among("clip", name, (*Rig).Clips, at)
}

func (c *checker) mask(name string, at ...any) *checker {
	if name == "" {
		return c
	}
	return c.among("mask or bone", name, (*Rig).maskNames, at)
}

// checkRegions finds the attachments that reach outside their images, which drawing would cut short.
func (r *Rig) checkRegions(probe *assets.Probe, root document.Value) error {
	const most = 10
	var mistakes []error
	for i, written := range root.Member("attachments").Items() {
		region := r.parts[i].Region
		picture, file := assets.Peek(probe, r.parts[i].Image)
		width, height := picture.Size()
		right, bottom := int(region.X)+max(int(region.Width), 1), int(region.Y)+max(int(region.Height), 1)
		if picture != nil && (right > width || bottom > height) && len(mistakes) < most {
			mistakes = append(mistakes, written.Member("region").Errorf(
				"attachments.%d.region: it reaches to %d, %d, but %s is %d by %d", i, right, bottom, file, width, height))
		}
	}
	return errors.Join(mistakes...)
}
