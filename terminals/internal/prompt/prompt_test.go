package prompt

import "testing"

func TestOnlyAHintOnKeysIsLeftOutOfASubject(t *testing.T) {
	for text, want := range map[string]string{
		"Pick (Press Space to select (all|rev) and Enter to finish)": "Pick",
		"Pick (use the staging database)":                            "Pick (use the staging database)",
		"(use Enter) Delete a (2 files)":                             "(use Enter) Delete a (2 files)",
	} {
		if got := withoutClosingHint(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestASubjectMayRepeatTheTickedChoices(t *testing.T) {
	asked := &Prompt{Subject: "Pick"}
	choices := []Choice{{Name: "React", Box: CheckBox}, {Name: "Vue", Box: CheckBox, Checked: true}}
	for subject, want := range map[string]bool{"Pick": true, "Pick Vue": true, "Pick React": false, "Drop Vue": false} {
		if got := asked.HasSameSubject(&Prompt{Subject: subject, Choices: choices}); got != want {
			t.Errorf("%q is the same subject: %v, want %v", subject, got, want)
		}
	}
}
