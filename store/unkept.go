package store

// After returns the standing with one more match counted, for a guest, whose standing is not stored.
func (s Standing) After(m Match, entrant Entrant) Standing {
	s.add(&m, entrant)
	return s
}
