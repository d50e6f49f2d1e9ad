package gpu

import "cmp"

// ComputePipelineOptions describes a compute pipeline.
type ComputePipelineOptions struct {
	Label  string
	Shader *Shader
	// Entry names the entry point: by default compute_main.
	Entry string
	// Layouts are those of @group(0), @group(1) and so on.
	Layouts []*Layout
}

// ComputePipeline is a compute shader that is ready to dispatch.
type ComputePipeline struct {
	object
}

// NewComputePipeline returns a compute pipeline. It fails if the shader does not agree with the
// layouts, or if [Limits].Compute is false.
func (d *Device) NewComputePipeline(o ComputePipelineOptions) (*ComputePipeline, error) {
	o.Entry = cmp.Or(o.Entry, "compute_main")
	p := new(ComputePipeline)
	err := d.create(&p.object, "compute pipeline", o.Label, func() (handle, error) {
		if err := d.checkProgram(o.Shader, o.Layouts); err != nil {
			return nil, err
		}
		return d.driver.newComputePipeline(o)
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Release frees the pipeline once the commands that use it are done. It does nothing to a nil or
// released one.
func (p *ComputePipeline) Release() { p.base().release() }

func (p *ComputePipeline) base() *object {
	if p == nil {
		return nil
	}
	return &p.object
}
