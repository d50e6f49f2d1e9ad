package decode

// A crc is the table of a checksum that takes bits from the top and starts at zero, as those of Ogg and FLAC do.
// Sums are kept in the top bits of a word, whatever their width.
type crc [256]uint32

// newCRC takes the polynomial in the top bits.
func newCRC(polynomial uint32) *crc {
	table := new(crc)
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ polynomial*(sum>>31)
		}
		table[i] = sum
	}
	return table
}

func (c *crc) add(sum uint32, b byte) uint32 { return sum<<8 ^ c[byte(sum>>24)^b] }

func (c *crc) update(sum uint32, data []byte) uint32 {
	for _, b := range data {
		sum = c.add(sum, b)
	}
	return sum
}
