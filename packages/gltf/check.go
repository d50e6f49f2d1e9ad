package gltf

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/systems/transform"
)

func registerChecks(r *core.Registrar) {
	core.Check(r, checkModel)
	core.Check(r, func(s scene.Subject, p Player) error { return checkClip(s, s.Entity, p.Clip) })
	core.Check(r, func(s scene.Subject, a playArgs) error { return checkClip(s, a.Entity, a.Clip) })
	core.Check(r, func(s scene.Subject, a nodeArgs) error { return checkNode(s, a.Entity, a.Node) })
	core.Check(r, func(s scene.Subject, a attachArgs) error { return checkNode(s, a.Model, a.Node) })
	core.Check(r, func(s scene.Subject, socket Socket) error {
		parent, _ := scene.Get[transform.Parent](s)
		return checkNode(s, parent.Entity, socket.Node)
	})
}

func among(path, what, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return schema.At(unknown(path, what, name, known), what)
}

func checkModel(s scene.Subject, m Model) (err error) {
	model, path := assets.Peek(s.Probe, m.File)
	f := fileOf(model)
	if model != nil && f == nil {
		return schema.At(notGLTF(path), "file")
	}
	if f != nil && m.Scene != "" {
		err = among(path, "scene", m.Scene, f.facts.Scenes)
	}
	if f != nil && m.Camera != "" {
		err = errors.Join(err, among(path, "camera", m.Camera, f.cameraNames()))
	}
	return err
}

func peek(s scene.Subject, e archetypes.Entity) (*file, string) {
	m, _ := scene.Get[Model](s.Other(e))
	model, path := assets.Peek(s.Probe, m.File)
	return fileOf(model), path
}

func checkClip(s scene.Subject, e archetypes.Entity, name string) error {
	if f, path := peek(s, e); f != nil && name != "" {
		return among(path, "clip", name, f.facts.Clips)
	}
	return nil
}

func checkNode(s scene.Subject, e archetypes.Entity, name string) error {
	if f, path := peek(s, e); f != nil {
		return among(path, "node", name, f.facts.NodeNames)
	}
	return nil
}
