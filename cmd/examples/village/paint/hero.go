package main

// The hero's parts face right, and each is painted where it belongs on the whole figure.
var clothes = map[rune]uint32{
	'#': 0x2b1f33, 'r': 0xd94a4a, 'R': 0x9c2f45, 'w': 0xfffbea, 's': 0xffcfa3, 'h': 0x87573a,
	'b': 0x4a7fd9, 'B': 0x34549e, 'y': 0xffd166, 'c': 0x8ff0ff,
}

func body(c canvas, frame int) {
	c.shadow(6, 2)
	standing := []string{"  #h##h#", "  #h##h#", "  #hh#hh#", "  #######"}
	legs := [][]string{
		standing,
		{" #h#  #h#", "#h#   #h##", "#hh#  #hh#", " ##   ####"},
		standing,
		{"  #hh#h#", " #hh##h#", "  ## #hh#", "     ####"},
	}
	c.letters(3, 25, clothes, legs[frame]...)
	c.letters(3, 18, clothes, " #RrrrrR#", "#BbbRrbb#", "#BbbbRbb#", "#Bbbbbbb#", "#sBhhyhh#", " #Bbbbbb#", " #BBBBBB#")
}

func head(c canvas, _ int) {
	c.letters(1, 6, clothes,
		"  ww ####",
		"  ww#rrrr#",
		"   #wrrrrr#",
		"  #Rrrrrrr#",
		" ##RRyyyRR##",
		"#Rrrrrrrrrrr#",
		" ###########",
		"  #hhssssss#",
		"  #hss#ss#s#",
		"  #hss#ss#s#",
		"  #hsssssss#",
		"   ##sssss#",
	)
}

func staff(c canvas, _ int) {
	c.box(14, 14, 1, 15, wood[1])
	c.letters(13, 11, clothes, " c", "cwc", " c")
	c.box(12, 21, 3, 2, clothes['s'])
}
