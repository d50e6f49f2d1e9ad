// Package picture holds the tests of the drawing packages together: every kind of item, in one order, with each material
// and in each kind of view.
package picture
