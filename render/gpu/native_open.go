//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"

	"github.com/weft-engine/weft/render/gpu/internal/desktop"
	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

var loadLibrary = sync.OnceValues(func() (*wgpu.Library, error) {
	desktop.QuietDrivers()
	return wgpu.Load()
})

// holdVulkan keeps one instance for the life of the process, and with it the driver's libraries. NVIDIA's can be unloaded
// and loaded again only a few dozen times, after which there is no adapter.
var holdVulkan sync.Once

func openDriver(o Options) (driver, error) {
	library, err := loadLibrary()
	if err != nil {
		return nil, err
	}
	if o.Window != nil {
		if err := checkWindowSystem(o.Window.System); err != nil {
			return nil, err
		}
	}
	var software *native
	var failures []any
	for _, backend := range backendsFor(o.Backend) {
		n := &native{Caller: library.NewCaller(), backend: backend}
		err := n.open(o.Window)
		switch {
		case err != nil:
			failures = append(failures, backend, err)
			n.close()
		case !n.info.Software || !desktop.MayHaveGPU():
			if software != nil {
				software.close()
			}
			return n, nil
		case software == nil:
			// Keep looking: an old GPU has a GL driver, with only a software one for Vulkan.
			software = n
		default:
			n.close()
		}
	}
	if software != nil {
		return software, nil
	}
	return nil, fmt.Errorf("no usable GPU:"+strings.Repeat("\n  %v: %w", len(failures)/2), failures...)
}

func backendsFor(chosen Backend) []Backend {
	switch {
	case chosen != Auto:
		return []Backend{chosen}
	case runtime.GOOS == "darwin":
		return []Backend{Metal}
	case runtime.GOOS == "windows":
		return []Backend{D3D12, Vulkan, GL}
	}
	return []Backend{Vulkan, GL}
}

func (n *native) open(window *Window) error {
	// An instance for one back end loads no other's drivers.
	extras := &wgpu.InstanceExtras{
		Chain: wgpu.ChainedStruct{SType: wgpu.STypeInstanceExtras},
		Backends: [...]uint64{
			Vulkan: wgpu.InstanceBackendVulkan, Metal: wgpu.InstanceBackendMetal, D3D12: wgpu.InstanceBackendDX12, GL: wgpu.InstanceBackendGL,
		}[n.backend],
	}
	n.instance = n.Call(wgpu.CreateInstance, wgpu.Ref(n.Caller, &wgpu.InstanceDescriptor{NextInChain: &extras.Chain}))

	// This comes first even with a window, because making a surface with no driver aborts.
	if n.adapter = n.RequestAdapter(n.instance, 0); n.adapter == 0 {
		if runtime.GOOS == "linux" && (n.backend == Vulkan || n.backend == GL) {
			return errors.New("no adapter; install the GPU's driver, or a software one; `weft doctor` says how")
		}
		return errors.New("no adapter")
	}
	if n.backend == Vulkan {
		holdVulkan.Do(func() { n.Call(wgpu.InstanceAddRef, n.instance) })
	}
	if window != nil {
		if err := n.openSurface(*window); err != nil {
			return err
		}
	}
	name, kind := n.DescribeAdapter(n.adapter)
	n.info = Info{Name: name, Backend: n.backend.String(), Software: kind == wgpu.AdapterTypeCPU}
	return n.openDevice()
}

func (n *native) openDevice() (err error) {
	limits := new(wgpu.Limits)
	n.Call(wgpu.AdapterGetLimits, n.adapter, wgpu.Ref(n.Caller, limits))
	var features []uint32
	if n.hasTimestamps = uint32(n.Call(wgpu.AdapterHasFeature, n.adapter, wgpu.FeatureNameTimestampQuery)) != 0; n.hasTimestamps {
		features = append(features, wgpu.FeatureNameTimestampQuery)
	}
	if n.device, err = n.RequestDevice(n.adapter, limits, features); err != nil {
		return err
	}
	n.queue = n.Call(wgpu.DeviceGetQueue, n.device)
	n.limits = Limits{
		MaxTextureSize:    int(limits.MaxTextureDimension2D),
		MaxBufferSize:     int(min(limits.MaxBufferSize, math.MaxInt)) &^ 3,
		MaxStorageBinding: int(min(limits.MaxStorageBufferBindingSize, limits.MaxBufferSize)) &^ 3,
		Compute:           limits.MaxComputeWorkgroupsPerDimension > 0,
	}
	// The C API has no flag for this.
	if layout, err := n.newLayout("", []Binding{{Kind: BindStorage, Stages: VertexStage}}); err == nil {
		layout.release()
		n.limits.VertexStorage = true
	}
	return nil
}
