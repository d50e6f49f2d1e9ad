package rules

const Steepest, Highest = steepest, highest
