package post

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/material/shaderfile"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// A Shader is a handle to a [Program]. Files hold its path. The zero Shader does nothing.
type Shader = assets.Handle[Program]

// ShaderNamed returns the handle for a path from the asset folder, whether or not there is such a file yet.
func ShaderNamed(path string) Shader { return assets.Named[Program](path) }

// A Program is a loaded .effect.wgsl file, which defines "fn effect(p: Pixel) -> vec4f".
type Program struct{ shading render.Shading }

type loader struct{ textures *sprite.Textures }

func (l loader) load(file *assets.Loading) (*Program, error) {
	s, err := shaderfile.Load(file, "effect", "Pixel", l.textures)
	if err != nil {
		return nil, err
	}
	if s.Blend != 0 || s.Unlit {
		return nil, errors.New("blend and unlit are for materials; an effect replaces the picture")
	}
	return &Program{*s}, nil
}

func inspect(_ *assets.Loading, p *Program) (any, error) { return p.shading.Facts, nil }

// compiled is what a device has made of a shader.
type compiled struct {
	// latest is the last program that the library gave, and good the last that compiled, if any has.
	latest, good *Program
	pipeline     *gpu.RenderPipeline
	layout       *gpu.Layout
	// group holds the textures and samplers in bound.
	group *gpu.BindGroup
	bound []gpu.Resource
	used  uint64
}

func (c *compiled) release() {
	c.pipeline.Release()
	c.layout.Release()
	c.group.Release()
}

func (c *compiled) expire(frame uint64) bool {
	if frame-c.used < keptFrames {
		return false
	}
	c.release()
	return true
}

func (p *painter) custom(e *Custom, strength float32, programs *assets.Of[Program]) {
	if e.Shader == 0 {
		return
	}
	c := p.customs[e.Shader]
	if c == nil {
		c = new(compiled)
		p.customs[e.Shader] = c
	}
	if latest := programs.Get(e.Shader); latest != nil && latest != c.latest {
		p.accept(c, latest, programs.Path(e.Shader))
	}
	if c.used = p.frame; c.good == nil {
		if c.latest != nil || programs.Err(e.Shader) != nil {
			p.change(pass{entry: entry{colorFile, "magenta"}})
		}
		return
	}
	if !p.bindTextures(c) {
		return
	}
	values, numbers := settings{16: strength}, c.good.shading.Resolve(e.Values)
	copy(values[:], numbers[:])
	p.f.KeepTime()
	p.clean()
	p.change(pass{entry: entry{name: "custom effect"}, pipeline: c.pipeline, second: c.group, settings: values})
}

// accept replaces what was compiled, unless the new program does not compile.
func (p *painter) accept(c *compiled, program *Program, label string) {
	s, device := &program.shading, p.f.Device
	c.latest = program
	next := compiled{latest: program, good: program, bound: make([]gpu.Resource, 2*len(s.Textures))}
	shader, err := device.NewShader(label, s.Source+source("custom.wgsl")+source("common.wgsl")+render.ViewWGSL())
	defer shader.Release()
	if err == nil {
		pair := []gpu.Binding{{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, {Kind: gpu.BindSampler, Stages: gpu.FragmentStage}}
		next.layout, err = device.NewLayout(label, slices.Repeat(pair, len(s.Textures))...)
	}
	if err == nil {
		next.pipeline, err = p.newPipeline(shader, label, "post_custom", next.layout)
	}
	if err != nil {
		next.release()
		p.errors.Report(s.Explain(err))
		return
	}
	c.release()
	*c = next
}

// bindTextures reports false while a texture is on its way.
func (p *painter) bindTextures(c *compiled) bool {
	for i, t := range c.good.shading.Textures {
		texture := t.Get()
		if texture == nil {
			return false
		}
		if c.bound[2*i] != gpu.Resource(texture) {
			c.group.Release()
			c.group, c.bound[2*i], c.bound[2*i+1] = nil, texture, p.f.Sampler(t.Sampler)
		}
	}
	if c.group == nil {
		c.group = p.bind(c.layout, c.bound...)
	}
	return true
}
