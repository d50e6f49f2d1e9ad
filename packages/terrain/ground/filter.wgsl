// Colours the ground in a view that has drawn only its depth. The water's filter sees to an eye that is under water.
fn filter_pixel(p: Pixel) -> vec4f {
	if !p.blank || p.far {
		return p.color;
	}
	var spot = spot_at(p.position.xz);
	// At the land's very edge, rounding can put the position past it.
	if !spot.found {
		spot = spot_at(p.position.xz * 0.999);
	}
	let steps = footprint(p.position, soil_at(spot).normal);
	return vec4f(fogged(ground_light(ground_surface(spot, p.position, steps[0], steps[1])), p.position), 1.0);
}
