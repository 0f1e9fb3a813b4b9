package task

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/action-tui/action/surface"
)

// sensitiveWords errs towards yes. It is matched against folded names.
var sensitiveWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`pass ?(word|phrase|code|wort|key)|user ?(name|id)|credential|secret|token|(api|access|private|licen[cs]e|recovery) ?key`,
		`(one time|verification|security|recovery|backup|authenticat\w+|access|sms|digit) code|(seed|recovery) phrase|security (question|answer)`,
		`\b(pin|t?otp|2fa|mfa|pwd|passwd|log ?in|sign ?in|ssn)\b|two factor|social security`,
		`payment|credit|debit|card ?(number|no\b|holder)|on (the )?card|expir|mm ?/ ?yy|sort code|routing|account (number|no\b)|bank account`,
		`\b(card|cc|cvv2?|cvc2?|csc|iban|bic|swift|exp)\b`,
		`kennwort|kartennummer|kreditkarte|mot de passe|de carte|carte bancaire|contraseña|tarjeta|\bsenha|cartão|пароль|密码|卡号|验证码|パスワード|カード番号`,
	}, "|"))
})

func isField(node *surface.Node) bool { return node.Takes(surface.Fill) || takesOptions(node) }

// isSensitive reports a credential or payment field, or a part of a form that is named for such.
// A field with no name goes by the text before it.
func isSensitive(node *surface.Node, before string) bool {
	if node.Is(surface.StateSecure) || node.Is(surface.StateSensitive) {
		return true
	}
	name := node.Name
	switch node.Role {
	case surface.RoleGroup, surface.RoleDialog, "form", "region", "iframe":
	default:
		if !isField(node) {
			return false
		}
		name = cmp.Or(name, before)
	}
	return sensitiveWords().MatchString(strings.NewReplacer("-", " ", "_", " ").Replace(surface.FoldText(name)))
}
