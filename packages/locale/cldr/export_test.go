package cldr

type Report = comparison

var Compare = compare
