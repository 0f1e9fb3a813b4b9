// Package sensitive recognises the labels of fields that take credentials or payment details.
package sensitive

import (
	"regexp"
	"strings"
	"sync"

	"github.com/action-tui/action/surface"
)

// words errs towards yes. It is matched against folded names.
var words = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`pass ?(word|phrase|code|wort|key)|user ?(name|id)|credential|secret|token|(api|access|private|licen[cs]e|recovery) ?key`,
		`(one time|verification|security|recovery|backup|authenticat\w+|access|sms|digit) code|(seed|recovery) phrase|security (question|answer)`,
		`\b(pin|t?otp|2fa|mfa|pwd|passwd|log ?in|sign ?in|ssn)\b|two factor|social security`,
		`payment|credit|debit|card ?(number|no\b|holder)|on (the )?card|expir|mm ?/ ?yy|sort code|routing|account (number|no\b)|bank account`,
		`\b(card|cc|cvv2?|cvc2?|csc|iban|bic|swift|exp)\b`,
		`kennwort|kartennummer|kreditkarte|mot de passe|de carte|carte bancaire|contraseña|tarjeta|\bsenha|cartão|пароль|密码|卡号|验证码|パスワード|カード番号`,
	}, "|"))
})

// Label reports whether a field or a prompt with this label may take a secret.
func Label(label string) bool {
	return words().MatchString(strings.NewReplacer("-", " ", "_", " ").Replace(surface.FoldText(label)))
}
