package recipe

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sensitive"
	"github.com/action-tui/action/surface"
)

const (
	// A name that shares echoLength characters with typed text repeats a part of it. For a secret, secretEchoLength is too much.
	echoLength, secretEchoLength = 12, 4
	// No shorter word than keyLength is taken for a key.
	keyLength = 16
)

var (
	// credentials are a password in a URL, the value in NAME=VALUE or in a query, and as many digits as a card has.
	credentials = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(://)[^\s/]*:\S*@|(://)[^\s/]*@|(/[^\s?#]*)[?#]\S+|(\w=)\S+|\d(?:[ -]?\d){12,}`)
	})
	longWord  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+-]+`) })
	keyPrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([spr]k[-_]|gh[a-z]_|github_pat_|glpat-|xox[a-z]-|AKIA)`)
	})
	// plainSegment is a part of a path made of words and small numbers, such as "pull-requests", "v2" or "p.html".
	plainSegment = sync.OnceValue(func() *regexp.Regexp {
		const word = `(\p{Lu}{0,5}|\p{Lu}?[\p{Ll}\p{Lo}\pM]{1,15}(\p{Lu}\p{Ll}{2,15})*)\d{0,5}`
		return regexp.MustCompile(`^[@~]?` + word + `([ ._-]` + word + `)*$`)
	})
	grantsAccess = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)token|secret|key|auth|reset|invit|share|verif|confirm|magic|session|unsubscribe`)
	})
)

// withoutSecrets puts a * in place of whatever looks like a credential.
func withoutSecrets(text string) string {
	text = credentials().ReplaceAllString(text, "$1$2$3$4*")
	return longWord().ReplaceAllStringFunc(text, func(word string) string {
		if len(word) >= keyLength && looksGenerated(word) {
			return "*"
		}
		return word
	})
}

// looksGenerated goes by what names rarely do: mix digits into a long run, or keep changing between digits, letters and capitals.
func looksGenerated(word string) bool {
	if keyPrefix().MatchString(word) {
		return true
	}
	for run := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '-' || r == '_' }) {
		if len(run) >= keyLength && strings.ContainsFunc(run, unicode.IsDigit) {
			return true
		}
	}
	var digitEdges, humps int
	for i := 1; i < len(word); i++ {
		before, after := rune(word[i-1]), rune(word[i])
		if unicode.IsDigit(before) && unicode.IsLetter(after) {
			digitEdges++
		} else if unicode.IsLower(before) && unicode.IsUpper(after) {
			humps++
		}
	}
	return digitEdges > 1 || humps*5 > len(word)
}

// pathPattern keeps only the parts of a path that are plainly names, and none after a word such as "reset" or "invite".
func pathPattern(path string) string {
	segments := strings.Split(path, "/")
	guarded := false
	for i, segment := range segments {
		if segment != "" && (guarded || !plainSegment().MatchString(segment)) {
			segments[i] = "*"
		}
		guarded = guarded || grantsAccess().MatchString(segment)
	}
	return strings.Join(segments, "/")
}

func holdsSecret(node *surface.Node) bool {
	isField := node.Takes(surface.Fill) || node.Takes(surface.Select)
	return node.Is(surface.StateSecure) || node.Is(surface.StateSensitive) || isField && sensitive.Secret(node.Name)
}

// publicName also leaves out what the surface's own sensitive fields hold, whoever typed it.
func publicName(view *engine.View, name string) string {
	for node := range view.Tree.All() {
		if len(node.Value) >= secretEchoLength && holdsSecret(node) {
			name = strings.ReplaceAll(name, node.Value, "*")
		}
	}
	return withoutSecrets(name)
}

func publicSelector(view *engine.View, selector string) string {
	steps := strings.Split(selector, " > ")
	for i, step := range steps {
		if role, name, hasRole := strings.Cut(step, ":"); hasRole {
			steps[i] = role + ":" + publicName(view, name)
		}
	}
	return strings.Join(steps, " > ")
}

// isIn reports whether some words hold the text, or enough of it to give it away, as a name that cuts it short does.
func (t typedText) isIn(words string) bool {
	words = surface.FoldName(strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(words))
	text := surface.FoldName(t.text)
	if holdsWords(words, text) {
		return true
	}
	runes := []rune(text)
	length := min(echoLength, len(runes))
	if t.secret {
		length = min(secretEchoLength, length)
	}
	for start := 0; len(text) >= secretEchoLength && start+length <= len(runes); start++ {
		if strings.Contains(words, string(runes[start:start+length])) {
			return true
		}
	}
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return len(word) >= secretEchoLength && strings.ContainsFunc(word, unicode.IsDigit) && strings.Contains(words, word)
	})
}
