package desktop

import "syscall"

// Window watches one Win32 window.
type Window struct {
	isWindow, id uintptr
}

// Watch starts watching a window, given its HINSTANCE and its HWND.
func Watch(_, id uintptr) (*Window, error) {
	isWindow := syscall.NewLazyDLL("user32.dll").NewProc("IsWindow")
	if err := isWindow.Find(); err != nil {
		return nil, err
	}
	return &Window{isWindow: isWindow.Addr(), id: id}, nil
}

// Exists reports whether the window is still there. It allocates nothing.
func (w *Window) Exists() bool {
	result, _, _ := syscall.SyscallN(w.isWindow, w.id)
	return uint32(result) != 0
}
