package gpu

import "fmt"

// Enlarged returns a new texture like t, at least as large, with each level of t in the top left of its own and zeros
// elsewhere. The GPU makes the copy at once: it has what was written to t so far, and none of the commands that are being
// recorded. Later writes to the new texture land on top of it.
func (t *Texture) Enlarged(width, height int) (*Texture, error) {
	err := ready("texture", t)
	if err == nil {
		err = t.device.checkCopyable(t)
	}
	if err == nil && (width < t.width || height < t.height) {
		err = fmt.Errorf("%s is %dx%d, which does not fit in %dx%d", t.name(), t.width, t.height, width, height)
	}
	if err != nil {
		return nil, fmt.Errorf("gpu: Texture.Enlarged: %w", err)
	}
	d := t.device
	larger, err := d.NewTexture(TextureOptions{Label: t.label, Width: width, Height: height, MipLevels: t.levels, Format: t.format, Usage: t.usage})
	if err != nil {
		return nil, err
	}
	if err := d.explain(d.driver.copyLevels(larger, t)); err != nil {
		larger.Release()
		return nil, fmt.Errorf("gpu: Texture.Enlarged: %w", err)
	}
	return larger, nil
}
