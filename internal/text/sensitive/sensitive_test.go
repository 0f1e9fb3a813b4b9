package sensitive

import "testing"

func TestLabelsOfSecretsAreToldFromOthers(t *testing.T) {
	for _, label := range []string{
		"Password", "new_pass-phrase", "API key", "myApiKey", "PIN", "Enter your PIN:", "spin, then pin", "PINコード", "CVV2", "Card no.",
		"MM / YY", "Authenticator code", "Senhas", "CONTRASEÑA", "请输入密码",
	} {
		if !Secret(label) || !Label(label) {
			t.Errorf("%q is not taken for a secret", label)
		}
	}
	for _, label := range []string{"Username", "user-id", "Log in", "Sign_in"} {
		if Secret(label) || !Label(label) {
			t.Errorf("%q is not taken for an account's name", label)
		}
	}
	for _, label := range []string{"", "Shipping", "Pinned", "pin2", "Discard", "Account notes", "Resenha", "Design in colour", "Export"} {
		if Label(label) {
			t.Errorf("%q is taken for a sign-in", label)
		}
	}
}
