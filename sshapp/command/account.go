package command

import (
	"parlor/games/hall"
	"parlor/sshapp/report"
)

type whoami struct{ report.Format }

func (c whoami) Run(s *Session) error {
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	player := visitor.Player()
	return c.Facts(s.Out,
		report.Fact{Name: "name", Value: player.Name}, report.Fact{Name: "kind", Value: player.Kind},
		report.Fact{Name: "key", Value: visitor.Key()}, report.Fact{Name: "admin", Value: s.IsAdmin()},
		report.Fact{Name: "grader", Value: s.IsGrader()},
	)
}

type rename struct {
	Name string `arg:"" help:"Letters and digits of one script, and - _ ."`
}

func (c rename) Run(s *Session) error {
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	if err := visitor.Rename(c.Name); err != nil {
		return err
	}
	return s.Printf("You are now %s.", visitor.Player().Name)
}

type link struct {
	Code string `arg:"" optional:"" help:"Without it, make a code; with it, add this key to the account that made it."`
}

func (c link) Run(s *Session) error {
	visitor, err := s.Pass()
	if err != nil {
		return err
	}
	if c.Code == "" {
		code, err := visitor.LinkCode()
		if err != nil {
			return err
		}
		return s.Printf("Within %.0f minutes, run this with the other key: ssh %s link %s", hall.LinkTime.Minutes(), s.Dial, code)
	}
	account, err := visitor.Link(c.Code)
	if err != nil {
		return err
	}
	return s.Printf("This key now opens the account %s.", account.Name)
}
