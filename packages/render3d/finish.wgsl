fn filter_pixel(p: Pixel) -> vec4f {
	return finished(p);
}
