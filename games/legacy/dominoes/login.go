package dominoes

import "errors"

// identify answers USUARIO, PASSWORD and REGISTRO.
func (s *session) identify(r request) {
	switch {
	case s.loggedIn:
		s.refuse(r, alreadyIn, "a connection logs in once, and REGISTRO logs in too", s.expected())
	case r.Keyword == Register:
		s.signUp(r)
	case r.Keyword == User:
		s.claim(r)
	case s.claimed == "":
		s.refuse(r, noUserYet, "PASSWORD follows a USUARIO that was accepted", User.usage())
	default:
		s.prove(r)
	}
}

func (s *session) signUp(r request) {
	if err := checkUser(r.Name, r.Password); err != nil {
		s.refuse(r, notRegistered, err.Error(), Register.usage())
		return
	}
	switch err := s.port.users.add(s.conn.Context(), s.conn.Addr, r.Name, r.Password); {
	case errors.Is(err, errNameTaken):
		s.refuse(r, notRegistered, "that name is registered already", "another name, or USUARIO and PASSWORD")
	case err != nil:
		s.fail(r, notRegistered, err)
	default:
		s.conn.Log.Info("dominoes user registered", "name", r.Name, "addr", s.conn.Addr)
		s.logIn(r, r.Name, registered)
	}
}

func (s *session) claim(r request) {
	s.claimed = ""
	switch known, err := s.port.users.has(r.Name); {
	case err != nil:
		s.fail(r, userUnknown, err)
	case !known:
		s.refuse(r, userUnknown, "nobody has registered that name, and case matters", "a registered name, or "+Register.usage())
	default:
		s.claimed = r.Name
		s.accept(r)
		s.say(userKnown)
	}
}

func (s *session) prove(r request) {
	switch err := s.port.users.verify(s.conn.Context(), s.conn.Addr, s.claimed, r.Password); {
	case errors.Is(err, errPassword):
		s.refuse(r, notValidated, "that is not the password of "+s.claimed, "PASSWORD again; after three wrong ones the refusals are slow")
	case err != nil:
		s.fail(r, notValidated, err)
	default:
		s.logIn(r, s.claimed, validated)
	}
}

func (s *session) logIn(r request, name string, welcome Reply) {
	s.accept(r)
	s.relayNotices() // those of the nameless visitor
	if s.enter(name) {
		s.loggedIn, s.claimed = true, ""
		s.say(welcome)
	}
}
