// Package fmath is float32 maths that gives the same bits on every platform.
//
// Package math does not: some of its functions are assembly on one processor
// and Go on another, and the compiler fuses a*b + c where the processor can.
// This package uses only operations that IEEE 754 defines exactly, and rounds
// every product before it is added to anything.
//
// Results are within one unit in the last place of the true value. Zeros,
// infinities and NaN are treated as in package math. The one thing that may
// differ between platforms is the sign and payload of a NaN that comes out of
// [Floor] or [Lerp], as with any plain arithmetic.
package fmath
