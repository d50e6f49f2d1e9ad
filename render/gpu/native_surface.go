//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/weft-engine/weft/render/gpu/internal/desktop"
	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

type nativeSurface struct {
	id     uintptr
	window Window
	watch  *desktop.Window // nil on Wayland, where only the program can destroy a surface
	format Format
	frame  nativeTexture

	width, height int
	vsync         bool
	broken        error // why the last frame could not be presented
}

func checkWindowSystem(system WindowSystem) error {
	home := map[WindowSystem]string{X11: "linux", Wayland: "linux", Win32: "windows", MetalLayer: "darwin"}
	if home[system] != runtime.GOOS {
		return fmt.Errorf("window system %d does not exist on %s", system, runtime.GOOS)
	}
	return nil
}

// openSurface makes the surface, and exchanges the adapter for one that can draw to it.
func (n *native) openSurface(window Window) (err error) {
	s := &n.surface
	s.window, s.frame.owner = window, n
	if window.System != Wayland {
		if s.watch, err = desktop.Watch(window.Display, window.Handle); err != nil {
			return err
		}
	}
	switch n.backend {
	case Vulkan:
		err = desktop.CheckVulkan(window.System == Wayland)
	case GL:
		err = desktop.CheckGL(window.System == Wayland, window.Display)
	}
	if err != nil {
		return err
	}
	// On Wayland, GL replaces its context when it sees a surface, which old adapters must not outlive.
	n.drop(wgpu.AdapterRelease, &n.adapter)
	if err := n.createSurface(); err != nil {
		return err
	}
	if n.adapter = n.RequestAdapter(n.instance, s.id); n.adapter == 0 {
		return errors.New("no adapter can draw to the window")
	}
	offered, _, err := n.SurfaceSupport(s.id, n.adapter)
	if err != nil {
		return err
	}
	// Vulkan, Metal and D3D12 offer sRGB wherever they offer 8 bits, so no view format is needed.
	for _, s.format = range []Format{BGRA8SRGB, RGBA8SRGB} {
		if slices.Contains(offered, nativeFormats[s.format]) {
			return nil
		}
	}
	return errors.New("the window offers no sRGB format")
}

func (s *nativeSurface) windowGone() bool { return s.watch != nil && !s.watch.Exists() }

func (n *native) createSurface() error {
	s := &n.surface
	// A window takes one swap chain at a time, so the old one goes first.
	n.drop(wgpu.SurfaceRelease, &s.id)
	if s.windowGone() {
		return ErrSurfaceLost
	}
	var source *wgpu.ChainedStruct
	switch w := s.window; w.System {
	case X11:
		source = &(&wgpu.SurfaceSourceXlibWindow{Display: w.Display, Window: uint64(w.Handle)}).Chain
		source.SType = wgpu.STypeSurfaceSourceXlibWindow
	case Wayland:
		source = &(&wgpu.SurfaceSourceWaylandSurface{Display: w.Display, Surface: w.Handle}).Chain
		source.SType = wgpu.STypeSurfaceSourceWaylandSurface
	case Win32:
		source = &(&wgpu.SurfaceSourceWindowsHWND{Hinstance: w.Display, Hwnd: w.Handle}).Chain
		source.SType = wgpu.STypeSurfaceSourceWindowsHWND
	case MetalLayer:
		source = &(&wgpu.SurfaceSourceMetalLayer{Layer: w.Handle}).Chain
		source.SType = wgpu.STypeSurfaceSourceMetalLayer
	}
	s.id = n.Call(wgpu.InstanceCreateSurface, n.instance, wgpu.Ref(n.Caller, &wgpu.SurfaceDescriptor{NextInChain: source}))
	return nil
}

func (n *native) surfaceFormat() Format { return n.surface.format }

func (n *native) configure(width, height int, vsync bool) error {
	s := &n.surface
	s.width, s.height, s.vsync = width, height, vsync
	n.throttle(0)
	if s.broken != nil {
		return s.broken
	}
	if s.windowGone() {
		return ErrSurfaceLost
	}
	offered, modes, _ := n.SurfaceSupport(s.id, n.adapter)
	if !slices.Contains(offered, nativeFormats[s.format]) {
		return fmt.Errorf("%w: it no longer takes %v", ErrSurfaceLost, s.format)
	}
	configuration := &wgpu.SurfaceConfiguration{
		Device:      n.device,
		Format:      nativeFormats[s.format],
		Usage:       wgpu.TextureUsageRenderAttachment,
		Width:       uint32(width),
		Height:      uint32(height),
		PresentMode: wgpu.PresentModeFifo,
	}
	for _, mode := range []uint32{wgpu.PresentModeMailbox, wgpu.PresentModeImmediate} {
		if !vsync && slices.Contains(modes, mode) {
			configuration.PresentMode = mode
		}
	}
	n.Call(wgpu.SurfaceConfigure, s.id, wgpu.Ref(n.Caller, configuration))
	return nil
}

func (n *native) acquire() (handle, error) {
	s, result := &n.surface, &n.args.frame
	if s.broken != nil {
		return nil, s.broken
	}
	// GL draws offscreen until it presents, so it would never notice.
	if n.backend == GL && s.windowGone() {
		return nil, ErrSurfaceLost
	}
	for range 2 {
		var err error
		n.Call(wgpu.SurfaceGetCurrentTexture, s.id, wgpu.Ref(n.Caller, result))
		switch result.Status {
		case wgpu.SurfaceGetCurrentTextureStatusSuccessOptimal, wgpu.SurfaceGetCurrentTextureStatusSuccessSuboptimal:
			// Suboptimal means that the window has another size, which is for the caller to configure.
			s.frame.id = result.Texture
			s.frame.firstLevel = n.Call(wgpu.TextureCreateView, result.Texture, 0)
			return &s.frame, nil
		case wgpu.SurfaceGetCurrentTextureStatusTimeout:
			return nil, nil
		case wgpu.SurfaceGetCurrentTextureStatusOutdated:
			err = n.configure(s.width, s.height, s.vsync)
		default:
			err = n.rebuildSurface()
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (n *native) rebuildSurface() error {
	n.throttle(0)
	if err := n.createSurface(); err != nil {
		return err
	}
	return n.configure(n.surface.width, n.surface.height, n.surface.vsync)
}

func (n *native) present() {
	s := &n.surface
	if n.backend == GL && s.windowGone() {
		s.frame.release()
		return
	}
	// An outdated or lost surface counts as success here, and shows at the next acquire.
	if uint32(n.Call(wgpu.SurfacePresent, s.id)) != wgpu.StatusSuccess {
		// The library would abort on releasing this texture, so it is leaked.
		s.frame.id = 0
		s.broken = fmt.Errorf("%w: the driver failed to present", ErrSurfaceLost)
	}
	s.frame.release()
}
