package gpu

import (
	"errors"
	"fmt"
)

// Surface is the picture in a window. Each frame is Configure, Acquire, a Submit that draws to the
// texture, and Present.
type Surface struct {
	device *Device
	frame  Texture // has a handle from Acquire to Present
	vsync  bool
	drawn  bool
	gone   error
}

func newSurface(d *Device) *Surface {
	return &Surface{
		device: d,
		frame: Texture{
			object: object{device: d, kind: "the surface's frame"},
			levels: 1,
			format: d.driver.surfaceFormat(),
			usage:  RenderTarget,
		},
	}
}

// Format returns the format of the frames, RGBA8SRGB or BGRA8SRGB. It never changes.
func (s *Surface) Format() Format { return s.frame.format }

// Configure sets the size of the frames in pixels, clamped to the device's limit, and whether
// Present keeps pace with the display. If nothing has changed it costs nothing; otherwise it ends
// a frame that was acquired and not presented. While a side is zero, frames are skipped.
func (s *Surface) Configure(width, height int, vsync bool) error {
	if err := s.usable(); err != nil {
		return fmt.Errorf("gpu: Configure: %w", err)
	}
	limit := s.device.limits.MaxTextureSize
	width, height = min(max(width, 0), limit), min(max(height, 0), limit)
	if width == s.frame.width && height == s.frame.height && vsync == s.vsync {
		return nil
	}
	s.abandonDraws("Configure")
	s.dropFrame()
	s.frame.width, s.frame.height, s.vsync = width, height, vsync
	if width == 0 || height == 0 {
		return nil
	}
	if s.gone = s.device.driver.configure(width, height, vsync); s.gone != nil {
		return fmt.Errorf("gpu: Configure: %w", s.gone)
	}
	return nil
}

// Acquire returns the texture to draw the next frame to. It can only be a pass's target, and only
// until Present; if the last one was never presented, it is returned again. A nil texture with a
// nil error means that this frame should be skipped. An outdated or lost surface is rebuilt, and
// one whose window is gone gives [ErrSurfaceLost].
func (s *Surface) Acquire() (*Texture, error) {
	if err := s.usable(); err != nil {
		return nil, fmt.Errorf("gpu: Acquire: %w", err)
	}
	if s.frame.handle == nil && s.frame.width > 0 && s.frame.height > 0 {
		if s.frame.handle, s.gone = s.device.driver.acquire(); s.gone != nil {
			return nil, fmt.Errorf("gpu: Acquire: %w", s.gone)
		}
	}
	if s.frame.handle == nil {
		return nil, nil
	}
	return &s.frame, nil
}

// Present shows the acquired frame. It does nothing unless a successful Submit has drawn to it.
func (s *Surface) Present() {
	if s.usable() != nil || !s.drawn {
		return
	}
	s.abandonDraws("Present")
	s.device.driver.present()
	s.frame.handle, s.drawn = nil, false
}

func (s *Surface) usable() error {
	if s == nil {
		return errors.New("the device has no window")
	}
	if err := s.device.usable(); err != nil {
		return err
	}
	return s.gone
}

// abandonDraws drops unsubmitted commands that draw to the frame, which is about to be destroyed.
func (s *Surface) abandonDraws(call string) {
	if e := &s.device.encoder; e.usesFrame {
		e.discard()
		s.device.fail(call, errors.New("the surface's frame ended before the commands that draw to it were submitted"))
	}
}

func (s *Surface) dropFrame() {
	if s.frame.handle != nil {
		s.frame.handle.release()
	}
	s.frame.handle, s.drawn = nil, false
}
