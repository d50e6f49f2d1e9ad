package light

import (
	_ "embed"
	"errors"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed gather.wgsl
	gatherWGSL string
	//go:embed shadow.wgsl
	shadowWGSL string
	//go:embed scene.wgsl
	sceneWGSL string
)

// tile is the TILE of gather.wgsl.
const tile = 16

// maxCasters is the most pairs of a light and an edge within its reach, in one view or lightmap.
const maxCasters = 1 << 22

var errCasters error = limit{"pairs of a light and an edge within its reach", maxCasters}

// A gatherer holds what all the views and lightmaps of a device share.
type gatherer struct {
	device *gpu.Device
	// read is the layout through which a sheet is looked up.
	read, scene, write *gpu.Layout
	pipeline           *gpu.ComputePipeline
	sampler            *gpu.Sampler
	spreads            *gpu.Buffer
	// blank stands in for a lightmap.
	blank sheet

	edges   mirror[field.Edge]
	corners mirror[geom.Vec2]
	jar     jar
	shared  binding
	// walls is the survey's count when the edges were sent. revision counts the changes to anything shared.
	walls, revision uint64

	lights  []field.Light
	casters []uint32
}

func readLayout(device *gpu.Device) (*gpu.Layout, error) {
	const stages = gpu.FragmentStage | gpu.ComputeStage
	plane := gpu.Binding{Kind: gpu.BindTexture, Stages: stages}
	return device.NewLayout("light", plane, plane, plane, gpu.Binding{Kind: gpu.BindSampler, Stages: stages})
}

// start makes the pipeline, once there is a light.
func (g *gatherer) start() error {
	list := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage}
	plane := gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float}
	var errs [5]error
	var shader *gpu.Shader
	g.scene, errs[0] = g.device.NewLayout("light scene", list, list, list, list)
	g.write, errs[1] = g.device.NewLayout("light sheet", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage}, list, list, plane, plane, plane)
	g.sampler, errs[2] = g.device.NewSampler(gpu.SamplerOptions{})
	shader, errs[3] = g.device.NewShader("light", gatherWGSL+shadowWGSL+sceneWGSL)
	defer shader.Release()
	spreads := make([]field.Bundle, field.Rays+1)
	for n := range spreads {
		spreads[n] = field.Spread(n)
	}
	g.spreads, errs[4] = g.device.NewBuffer("light rays", len(gpu.Bytes(spreads)), gpu.StorageBuffer)
	err := errors.Join(errs[:]...)
	if err != nil {
		return err
	}
	g.spreads.Write(0, gpu.Bytes(spreads))
	g.pipeline, err = g.device.NewComputePipeline(gpu.ComputePipelineOptions{Label: "light", Shader: shader, Layouts: []*gpu.Layout{g.scene, g.write, g.read}})
	return errors.Join(err, g.resize(&g.blank, 1, 1))
}

// upload sends what has changed of the edges, the polygons and the cookies.
func (g *gatherer) upload(s *survey) error {
	if g.pipeline == nil {
		if err := g.start(); err != nil {
			return err
		}
	}
	var changed [3]bool
	var errs [3]error
	if g.edges.buffer == nil || g.walls != s.walls {
		changed[0], errs[0] = g.edges.send(g.device, "light edges", s.Walls.Edges)
		g.walls = s.walls
	}
	changed[1], errs[1] = g.corners.send(g.device, "light polygons", s.Corners)
	changed[2], errs[2] = g.jar.fill(g.device, s.cookies)
	if changed != [3]bool{} {
		g.revision++
	}
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return g.shared.bind(g.device, g.scene, g.edges.buffer, g.corners.buffer, g.jar.buffer, g.spreads)
}

// A sheet is a light buffer: a view's, or a lightmap.
type sheet struct {
	planes  [3]*gpu.Texture
	read    *gpu.BindGroup
	write   binding
	uniform *gpu.Buffer
	lights  mirror[field.Light]
	casters mirror[uint32]

	// These describe what the planes hold, if valid is set.
	valid          bool
	layout         [1]sheetLayout
	revision, base uint64
}

// sheetLayout is the Sheet of scene.wgsl.
type sheetLayout struct {
	corner, right, down geom.Vec2
	mapCorner, mapScale geom.Vec2
	blur                float32
	lights              uint32
}

func (s *sheet) release() {
	for _, plane := range s.planes {
		plane.Release()
	}
	s.read.Release()
	s.write.group.Release()
	s.uniform.Release()
	s.lights.buffer.Release()
	s.casters.buffer.Release()
	*s = sheet{}
}

func (s *sheet) size() (width, height int) {
	if s.read == nil {
		return 0, 0
	}
	return s.planes[0].Size()
}

func (g *gatherer) resize(s *sheet, width, height int) (err error) {
	if w, h := s.size(); w == width && h == height {
		return nil
	}
	s.release()
	for i := range s.planes {
		options := gpu.TextureOptions{Label: "light", Width: width, Height: height, Format: gpu.RGBA16Float, Usage: gpu.Sampled | gpu.StorageTexture}
		if s.planes[i], err = g.device.NewTexture(options); err != nil {
			return err
		}
	}
	if s.uniform, err = g.device.NewBuffer("light sheet", len(gpu.Bytes(s.layout[:])), gpu.UniformBuffer); err != nil {
		return err
	}
	s.read, err = g.device.NewBindGroup(g.read, s.planes[0], s.planes[1], s.planes[2], g.sampler)
	return err
}

// choose lists the lights of one sort that reach an area, each with the edges that may shade it there.
func (g *gatherer) choose(s *survey, area geom.Rect, filter field.Filter) {
	g.lights, g.casters = g.lights[:0], g.casters[:0]
	for _, l := range s.Lights {
		if l.Layer&filter.Layers == 0 || l.Baked != filter.Flags || l.Color == [3]float32{} || l.Kind >= field.Point && !l.Bounds().Overlaps(area) {
			continue
		}
		first := len(g.casters)
		l.Size = s.Walls.Fit(&l, filter)
		if g.casters = s.Walls.AppendCasters(g.casters, &l, area, filter); len(g.casters) > maxCasters {
			g.casters = g.casters[:first]
			s.exceed(errCasters)
			return
		}
		l.Casters = field.Span{First: uint32(first), Count: uint32(len(g.casters) - first)}
		if l.Cookie != 0 {
			l.Cookie = g.jar.current[l.Cookie-1].start
		}
		g.lights = append(g.lights, l)
	}
}

// gather fills a sheet with the chosen lights, on top of a lightmap if there is one. If nothing has changed, it does nothing.
func (g *gatherer) gather(encoder *gpu.Encoder, label string, s *sheet, layout sheetLayout, base *lightmap) error {
	under, filled := &g.blank, uint64(0)
	if base != nil {
		size := base.chart.Bounds().Size()
		under, filled = &base.sheet, base.filled
		layout.mapCorner, layout.mapScale = base.chart.Corner, geom.Vec2{X: 1 / size.X, Y: -1 / size.Y}
	}
	layout.blur, layout.lights = field.BlurPerTexel*max(layout.right.Length(), layout.down.Length()), uint32(len(g.lights))
	lights, lightsErr := s.lights.send(g.device, "lights", g.lights)
	casters, castersErr := s.casters.send(g.device, "light casters", g.casters)
	if err := errors.Join(lightsErr, castersErr); err != nil {
		return err
	}
	if s.valid && !lights && !casters && layout == s.layout[0] && s.revision == g.revision && s.base == filled {
		return nil
	}
	if layout != s.layout[0] {
		s.layout[0] = layout
		s.uniform.Write(0, gpu.Bytes(s.layout[:]))
	}
	if err := s.write.bind(g.device, g.write, s.uniform, s.lights.buffer, s.casters.buffer, s.planes[0], s.planes[1], s.planes[2]); err != nil {
		return err
	}
	s.valid, s.revision, s.base = true, g.revision, filled
	width, height := s.size()
	pass := encoder.Compute(label)
	pass.SetPipeline(g.pipeline)
	pass.SetBindGroup(0, g.shared.group)
	pass.SetBindGroup(1, s.write.group)
	pass.SetBindGroup(2, under.read)
	pass.Dispatch((width+tile-1)/tile, (height+tile-1)/tile, 1)
	pass.End()
	return nil
}
