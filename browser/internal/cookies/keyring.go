package cookies

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"os/exec"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// Keyring opens values. It asks the system for the browser's key once, and only if a value needs it.
type Keyring struct {
	// App is "Chrome" or "Chromium", and System a value of runtime.GOOS.
	App, System string

	keys map[string]cipher.Block
}

// Open returns a cookie's value.
func (k *Keyring) Open(ctx context.Context, c Cookie) (string, error) {
	if c.sealed == "" {
		return c.plain, nil
	}
	format := c.sealed[:min(3, len(c.sealed))]
	if format != "v10" && (format != "v11" || k.System == "darwin") {
		return "", surface.Errorf(surface.ActionNotSupported, "the cookie %.60q of %.80s is encrypted in a way that Action cannot read, as by Flatpak or another system", c.Name, c.Host).
			Suggest("Sign in with `action-tui browser profile launch` instead.")
	}
	key, err := k.key(ctx, format)
	if err != nil {
		return "", err
	}
	value, ok := decrypt(key, []byte(c.sealed[len(format):]))
	if hash := sha256.Sum256([]byte(c.Host)); ok && c.hashed {
		value, ok = bytes.CutPrefix(value, hash[:])
	}
	// Without the hash, only this tells a wrong key whose padding happens to fit.
	if !ok || !utf8.Valid(value) || bytes.ContainsFunc(value, func(r rune) bool { return r != '\t' && r < unicode.MaxASCII && unicode.IsControl(r) }) {
		return "", surface.Errorf(surface.ActionFailed, "%s's key does not open the cookie %.60q of %.80s", k.App, c.Name, c.Host).
			Suggest("If the profile is another browser's, say which with --browser. --name can leave one cookie out.")
	}
	return string(value), nil
}

func decrypt(key cipher.Block, data []byte) (value []byte, ok bool) {
	if len(data) == 0 || len(data)%aes.BlockSize != 0 {
		return nil, false
	}
	cipher.NewCBCDecrypter(key, bytes.Repeat([]byte(" "), aes.BlockSize)).CryptBlocks(data, data)
	padding := data[len(data)-1]
	value, ok = bytes.CutSuffix(data, bytes.Repeat([]byte{padding}, int(padding)))
	return value, ok && padding >= 1 && padding <= aes.BlockSize
}

func (k *Keyring) key(ctx context.Context, format string) (key cipher.Block, err error) {
	key = k.keys[format]
	if key != nil {
		return key, nil
	}
	// This is Chrome's fixed password on Linux, for when it has no keyring.
	password := "peanuts"
	rounds := 1
	switch {
	case k.System == "darwin":
		rounds = 1003
		password, err = k.ask(ctx, "Click Allow when macOS asks about the keychain.", "security", "find-generic-password", "-w", "-s", k.App+" Safe Storage")
	case format == "v11":
		password, err = k.ask(ctx, "Unlock the keyring.", "secret-tool", "lookup", "application", strings.ToLower(k.App))
	}
	if err != nil {
		return nil, err
	}
	derived, err := pbkdf2.Key(sha1.New, password, []byte("saltysalt"), rounds, aes.BlockSize)
	if err != nil {
		return nil, surface.AsError(err)
	}
	if k.keys == nil {
		k.keys = map[string]cipher.Block{}
	}
	k.keys[format], err = aes.NewCipher(derived)
	return k.keys[format], err
}

// ask passes on nothing that the program prints.
func (k *Keyring) ask(ctx context.Context, advice, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.WaitDelay = time.Second
	printed, err := command.Output()
	password := strings.TrimSuffix(string(printed), "\n")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", surface.Errorf(surface.PlatformNotSupported, "%s keeps its key in the system's keyring, and %s is not installed to ask for it", k.App, program).
			Suggest("Install it (libsecret-tools on Debian), or sign in with `action-tui browser profile launch`.")
	case ctx.Err() != nil:
		return "", surface.Errorf(surface.Timeout, "the system did not give %s's key in time", k.App).Suggest("%s", advice)
	case err != nil || password == "":
		return "", surface.Errorf(surface.PermDenied, "%s did not give %s's key", program, k.App).
			Suggest("%s If the profile is another browser's, say which with --browser.", advice)
	}
	return password, nil
}
