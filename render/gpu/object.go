package gpu

import (
	"errors"
	"fmt"
)

// object is the part that everything made by a device shares.
type object struct {
	device *Device
	handle handle // nil once released
	kind   string
	label  string
	index  int // in device.objects
	// released, if there is one, is called after the handle is released.
	released func()
}

// owned is any pointer to a type that embeds object. Its base is nil if the pointer is.
type owned interface {
	base() *object
}

// create gives o the handle that build returns, and makes it one of d's objects.
func (d *Device) create(o *object, kind, label string, build func() (handle, error)) error {
	*o = object{device: d, kind: kind, label: label}
	err := d.usable()
	if err == nil {
		o.handle, err = build()
		err = d.explain(err)
	}
	if err != nil {
		return fmt.Errorf("gpu: %s: %w", o.name(), err)
	}
	o.index = len(d.objects)
	d.objects = append(d.objects, o)
	return nil
}

func (o *object) name() string {
	if o.label == "" {
		return o.kind
	}
	return fmt.Sprintf("%s %q", o.kind, o.label)
}

func (o *object) release() {
	if o == nil || o.handle == nil {
		return
	}
	o.handle.release()
	o.handle = nil

	d := o.device
	last := len(d.objects) - 1
	d.objects[o.index] = d.objects[last]
	d.objects[o.index].index = o.index
	d.objects[last] = nil
	d.objects = d.objects[:last]
	if o.released != nil {
		o.released()
	}
}

// check returns an error unless x is alive and belongs to d. Role names x if it is nil.
func (d *Device) check(role string, x owned) error {
	o := x.base()
	switch {
	case o == nil || o.device == nil:
		return errors.New("the " + role + " is nil")
	case o.device != d:
		return errors.New(o.name() + " belongs to another device")
	case o.handle == nil:
		return errors.New(o.name() + " was released")
	}
	return nil
}

// ready returns an error unless x and its own device can be used.
func ready(role string, x owned) error {
	o := x.base()
	if o == nil || o.device == nil {
		return errors.New("the " + role + " is nil")
	}
	if err := o.device.usable(); err != nil {
		return err
	}
	return o.device.check(role, x)
}

// failWrite keeps a write's error for the next Submit, if there is a device to keep it.
func failWrite(call string, x owned, err error) {
	o := x.base()
	if o == nil || o.device == nil {
		panic("gpu: " + call + ": " + err.Error())
	}
	o.device.fail(call, err)
}
