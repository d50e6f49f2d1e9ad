// Package peers benchmarks other engines beside Weft, in the same run. It is a module of its own so that games never
// download them. Ebitengine needs a display: "./task bench:peers" supplies one if there is none.
package peers
