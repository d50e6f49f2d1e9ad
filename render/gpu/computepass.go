package gpu

// ComputePass records dispatches. It starts with nothing bound.
type ComputePass struct {
	encoder *Encoder
}

// Compute starts a compute pass, which must end before the encoder is used again. It never returns nil.
func (e *Encoder) Compute(label string) *ComputePass {
	if e.in(recording, "Compute") {
		e.device.driver.beginCompute(label)
		e.state, e.passLabel = inComputePass, label
		e.device.stats.Passes++
	}
	return &e.compute
}

// SetPipeline sets the pipeline for later dispatches.
func (p *ComputePass) SetPipeline(pipeline *ComputePipeline) {
	const call = "SetPipeline"
	if e := p.encoder; e.in(inComputePass, call) && e.has(call, "pipeline", pipeline) {
		e.device.driver.setComputePipeline(pipeline)
	}
}

// SetBindGroup binds g as @group(index).
func (p *ComputePass) SetBindGroup(index int, g *BindGroup) {
	const call = "SetBindGroup"
	if e := p.encoder; e.in(inComputePass, call) && e.has(call, "bind group", g) && e.counts(call, index) {
		e.device.driver.setComputeGroup(index, g)
	}
}

// Dispatch runs x by y by z workgroups. Every device allows 65,535 along each axis.
func (p *ComputePass) Dispatch(x, y, z int) {
	const call = "Dispatch"
	if e := p.encoder; e.in(inComputePass, call) && e.counts(call, x, y, z) {
		e.device.driver.dispatch(x, y, z)
	}
}

// End ends the pass.
func (p *ComputePass) End() {
	if e := p.encoder; e.in(inComputePass, "End") {
		e.device.driver.endCompute()
		e.state = recording
	}
}
