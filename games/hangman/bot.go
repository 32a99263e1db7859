package hangman

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"parlor/games"
)

// lexicon is what the bots know of a language. It never changes once made.
type lexicon struct {
	language  Language
	words     []string
	frequency tally
}

// tally counts, for each letter, the words that hold it.
type tally [len(alphabet)]int

func (t *tally) add(word string) {
	var seen [len(alphabet)]bool
	for i := range len(word) {
		if letter := word[i] - 'a'; !seen[letter] {
			seen[letter] = true
			t[letter]++
		}
	}
}

func newLexicon(language Language) *lexicon {
	l := &lexicon{language: language, words: Words(language)}
	for _, word := range l.words {
		l.frequency.add(word)
	}
	return l
}

// Bot picks a letter that it has not tried. Every level starts with common letters, and they differ
// in how soon they think of the words that fit: hard at once, normal when two thirds show,
// easy when one place is left. Until then normal wavers among three letters, and easy among eight.
func (g Game) Bot(seen games.View, level games.Level, random *rand.Rand) games.Move {
	view := seen.(View)
	me, lexicon := view.Mine(), g.lexicon(view.Language)
	thinksAt, wavers := 0, 1
	switch level {
	case games.Easy:
		thinksAt, wavers = view.Length-1, 8
	case games.Normal:
		thinksAt, wavers = (2*view.Length+2)/3, 3
	}
	letters := me.untried()
	var fitting tally
	if me.Found >= thinksAt {
		fitting, wavers = lexicon.fitting(me.Mask, letters), 1
	}
	// Frequency breaks ties, and takes over for a word that is not in the list.
	slices.SortStableFunc(letters, func(a, b byte) int {
		return cmp.Or(fitting[b-'a']-fitting[a-'a'], lexicon.frequency[b-'a']-lexicon.frequency[a-'a'])
	})
	return Guess(letters[random.IntN(min(wavers, len(letters)))])
}

// fitting tallies the words that agree with mask and have only untried letters in its hidden places.
func (l *lexicon) fitting(mask string, untried []byte) tally {
	var shows [len(alphabet)]byte // how each letter would look in the mask
	copy(shows[:], alphabet)
	for _, letter := range untried {
		shows[letter-'a'] = Hidden
	}
	var fitting tally
	for _, word := range l.words {
		fits := len(word) == len(mask)
		for i := 0; fits && i < len(word); i++ {
			fits = shows[word[i]-'a'] == mask[i]
		}
		if fits {
			fitting.add(word)
		}
	}
	return fitting
}
