package core

import (
	"errors"
	"image"
	"time"
)

// A Driver owns the loop of a game that is not headless: a window, or a browser page.
type Driver interface {
	// Drive calls frame once for each picture, with the real time since the last, until frame returns false or the
	// player closes the game. It is called on the main goroutine.
	Drive(frame func(elapsed time.Duration) bool) error
}

// A Presenter turns the world into pictures. The render package supplies one.
type Presenter interface {
	// Active reports whether Draw would make a picture. PreRender runs either way.
	Active() bool
	// Draw draws the frame that PreRender has prepared, and returns how much of its time it spent waiting for the GPU.
	Draw() (waited time.Duration, err error)
	// Capture draws that frame off screen, and reads it back.
	Capture() (*image.RGBA, error)
	// Measure makes the presenter active, even with no window, and starts timing the GPU.
	Measure() error
	// Measurements names the GPU, and returns its time for each frame since Measure: none if it cannot be timed.
	Measurements() (gpu string, frames []time.Duration, err error)
}

// SetDriver supplies the app's driver. There can be only one.
func (r *Registrar) SetDriver(d Driver) {
	if r.app.driver != nil {
		r.Fail(errors.New("another package drives the loop already"))
	}
	r.app.driver = d
}

// SetPresenter supplies the app's presenter. There can be only one.
func (r *Registrar) SetPresenter(p Presenter) {
	if r.app.presenter != nil {
		r.Fail(errors.New("another package draws already"))
	}
	r.app.presenter = p
}
