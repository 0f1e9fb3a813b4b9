// Package sensitive recognises credentials and payment details, by their shape or by the label of their field.
package sensitive

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// These are looked for in folded names. They are broad, since a missed secret costs more than a false alarm.
// A phrase matches inside a word too, except at an end that has a "|". Nearly every command on a form comes here,
// and one regular expression for all of them would take longer to compile than the form takes to parse.
var (
	accountPhrases = []string{"username", "user name", "userid", "user id", "|login|", "|log in|", "|signin|", "|sign in|"}

	secretPhrases = []string{
		"password", "passphrase", "passcode", "passwort", "passkey", "pass word", "pass phrase", "pass code", "pass wort", "pass key",
		"credential", "secret", "token", "apikey", "accesskey", "privatekey", "licencekey", "licensekey", "recoverykey",
		"api key", "access key", "private key", "licence key", "license key", "recovery key",
		"one time code", "verification code", "security code", "recovery code", "backup code", "access code", "sms code", "digit code",
		"authenticate code", "authenticated code", "authenticating code", "authentication code", "authenticator code",
		"seed phrase", "recovery phrase", "security question", "security answer",
		"|pin|", "|otp|", "|totp|", "|2fa|", "|mfa|", "|pwd|", "|passwd|", "|ssn|", "two factor", "social security",
		"payment", "credit", "debit", "cardnumber", "cardno|", "cardholder", "card number", "card no|", "card holder", "on card", "on the card",
		"expir", "mm/yy", "mm /yy", "mm/ yy", "mm / yy", "sort code", "routing", "account number", "account no|", "bank account",
		"|card|", "|cc|", "|cvv|", "|cvv2|", "|cvc|", "|cvc2|", "|csc|", "|iban|", "|bic|", "|swift|", "|exp|",
		"kennwort", "kartennummer", "kreditkarte", "mot de passe", "de carte", "carte bancaire", "contraseña", "tarjeta", "|senha", "cartão",
		"пароль", "密码", "卡号", "验证码", "パスワード", "カード番号",
	}
)

// Label reports whether a field or a prompt with this label may be part of a sign-in or a payment.
func Label(label string) bool { return Secret(label) || hasAny(label, accountPhrases) }

// Secret is Label without user names, which are often all that tells one record from the next.
func Secret(label string) bool { return hasAny(label, secretPhrases) }

func hasAny(label string, phrases []string) bool {
	text := strings.ReplaceAll(strings.ReplaceAll(surface.FoldText(label), "-", " "), "_", " ")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return hasPhrase(text, phrase) })
}

func hasPhrase(text, phrase string) bool {
	phrase, startsWord := strings.CutPrefix(phrase, "|")
	phrase, endsWord := strings.CutSuffix(phrase, "|")
	for from := 0; ; from++ {
		distance := strings.Index(text[from:], phrase)
		if distance < 0 {
			return false
		}
		from += distance
		isInsideWord := startsWord && isAlphanumericAt(text, from-1) || endsWord && isAlphanumericAt(text, from+len(phrase))
		if !isInsideWord {
			return true
		}
	}
}

// isAlphanumericAt counts only ASCII, since Chinese and Japanese put no space around a word such as PIN.
func isAlphanumericAt(text string, at int) bool {
	return at >= 0 && at < len(text) && ('a' <= text[at] && text[at] <= 'z' || '0' <= text[at] && text[at] <= '9')
}
