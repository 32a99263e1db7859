package games

// Level is how well a bot plays.
type Level string

// Each level beats the one before it.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
)

// Levels lists the levels from the weakest up.
func Levels() []Level { return []Level{Easy, Normal, Hard} }
