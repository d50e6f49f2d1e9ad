
fn filter_pixel(p: Pixel) -> vec4f {
	if p.blank && p.far {
		return sky_at(p.at);
	}
	return p.color;
}
