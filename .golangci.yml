version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    misspell:
      # The legacy protocols speak Spanish.
      ignore-rules: [comando, comandos, conexiones, clientes, posible, momento, nombre]
    # Imports point one way: cmd → sshapp, games/legacy → games/hall → games, store.
    depguard:
      rules:
        nothing-imports-cmd:
          files: ["!**/cmd/**"]
          deny:
            - { pkg: parlor/cmd, desc: cmd is the top }
        ssh-is-a-front-end:
          files: ["**/sshapp/**"]
          deny:
            - { pkg: parlor/games/legacy, desc: front ends meet in the hall }
        screens-know-no-ssh:
          files: ["**/sshapp/screen/**", "**/sshapp/term/**", "**/sshapp/plain/**"]
          deny:
            - { pkg: charm.land/ssh, desc: screens know nothing of SSH }
            - { pkg: charm.land/wish, desc: screens know nothing of SSH }
            - { pkg: golang.org/x/crypto/ssh, desc: screens know nothing of SSH }
        screens-lie-below-commands:
          files: ["**/sshapp/screen/**", "**/sshapp/term/**", "**/sshapp/plain/**", "**/sshapp/census/**"]
          deny:
            - { pkg: parlor/sshapp/command, desc: commands open screens }
            - { pkg: parlor/sshapp/admin, desc: commands open screens }
        term-knows-no-parlor:
          files: ["**/sshapp/term/**"]
          deny:
            - { pkg: parlor/sshapp/screen, desc: screens draw on term }
            - { pkg: parlor/games, desc: term knows no game }
        games-know-no-screens:
          files: ["**/games/**", "**/store/**", "**/keys/**"]
          deny:
            - { pkg: parlor/sshapp, desc: only cmd imports the SSH front end }
        only-cmd-opens-legacy-ports:
          files: ["**/games/**", "**/store/**", "**/keys/**", "!**/games/legacy/**"]
          deny:
            - { pkg: parlor/games/legacy, desc: the hall knows no transport }
        hall-knows-no-game:
          files: ["**/games/hall/**", "!$test"]
          deny:
            - { pkg: parlor/games/battleship, desc: the hall knows no particular game }
            - { pkg: parlor/games/dominoes, desc: the hall knows no particular game }
            - { pkg: parlor/games/football, desc: the hall knows no particular game }
            - { pkg: parlor/games/hangman, desc: the hall knows no particular game }
            - { pkg: parlor/games/tictactoe, desc: the hall knows no particular game }
            - { pkg: parlor/games/stadium, desc: the hall knows no particular game }
        rules-are-pure:
          files: ["**/games/**", "!**/games/hall/**", "!**/games/legacy/**", "!**/games/stadium/**", "!**/games/gate/**", "!**/games/trace/**", "!$test"]
          deny:
            - { pkg: parlor/games/hall, desc: rules lie below the hall }
            - { pkg: parlor/games/stadium, desc: rules lie below the stadium }
            - { pkg: parlor/store, desc: rules do no I/O }
            - { pkg: os, desc: rules do no I/O }
            - { pkg: net, desc: rules do no I/O }
        store-is-the-bottom:
          files: ["**/store/**", "**/keys/**"]
          deny:
            - { pkg: parlor/games/hall, desc: the store lies below the hall }
            - { pkg: parlor/games/stadium, desc: the store lies below the stadium }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
