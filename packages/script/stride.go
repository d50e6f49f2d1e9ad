package script

import (
	"reflect"
	"unsafe"
)

// These reach a field in the rows of a column by its offset. A float32 is read and written in place, and any other through reflection.

func (f *Field) setFloat32(component unsafe.Pointer, n float64) {
	*(*float32)(unsafe.Add(component, f.offset)) = float32(n)
}

func (f *Field) gather(into []float64, first unsafe.Pointer) {
	first, stride := unsafe.Add(first, f.offset), f.owner.Type.Go.Size()
	if f.kind == reflect.Float32 {
		for i := range into {
			into[i] = float64(*(*float32)(unsafe.Add(first, uintptr(i)*stride)))
		}
		return
	}
	for i := range into {
		into[i] = f.load(reflect.NewAt(f.Type.Go, unsafe.Add(first, uintptr(i)*stride)).Elem())
	}
}

func (f *Field) scatter(first unsafe.Pointer, numbers []float64, add bool) {
	first, stride := unsafe.Add(first, f.offset), f.owner.Type.Go.Size()
	switch {
	case f.kind == reflect.Float32 && !add:
		for i, n := range numbers {
			*(*float32)(unsafe.Add(first, uintptr(i)*stride)) = float32(n)
		}
	case f.kind == reflect.Float32:
		for i, n := range numbers {
			at := (*float32)(unsafe.Add(first, uintptr(i)*stride))
			if sum := float64(*at) + n; sum >= f.least && sum <= f.most {
				*at = float32(sum)
			} else {
				*at = float32(f.sum(float64(*at), n))
			}
		}
	default:
		for i, n := range numbers {
			v := reflect.NewAt(f.Type.Go, unsafe.Add(first, uintptr(i)*stride)).Elem()
			if add {
				n = f.sum(f.load(v), n)
			}
			f.put(v, &scalar{number: n})
		}
	}
}

// actors is those of some neighbouring rows, whatever their language.
type actors struct {
	first  actor
	stride uintptr
}

func (r *Rows) actor(row int) actor {
	a, offset := r.actors.first, uintptr(row)*r.actors.stride
	a.entity = r.entities[row]
	a.memory, a.properties = (*Memory)(unsafe.Add(unsafe.Pointer(a.memory), offset)), (*Value)(unsafe.Add(unsafe.Pointer(a.properties), offset))
	return a
}
