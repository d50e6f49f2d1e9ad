package picture

import "testing"

func FuzzOrientation(f *testing.F) {
	f.Add([]byte("\xff\xe1\x00\x22Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00"))
	f.Add([]byte("\xff\xe1\x00\x10Exif\x00\x00MM\x00*\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, segments []byte) {
		if o := Orientation(append([]byte("\xff\xd8"), segments...)); o < 1 || o > 8 {
			t.Errorf("the orientation is %d", o)
		}
	})
}
