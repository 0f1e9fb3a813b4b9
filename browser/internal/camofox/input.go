package camofox

import (
	"context"
	"encoding/json"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	// done is the script's result for input that went in.
	done = "{}"
	// mostTyped is how many characters the service can type, key by key, well within its time limit on a request.
	mostTyped = 400
)

type handedOver struct{ Selector string }

// click stands in for the script's makeClick. The service forces a click that is covered, and repeats one that is slow.
// So a guard in the page judges each press, and its verdict counts for more than the service's reply.
func (t *tab) click(ctx context.Context, request string, deadline time.Time) (string, error) {
	var aim fields
	_ = json.Unmarshal([]byte(request), &aim)
	if aim["right"] == true || aim["double"] == true || aim["adding"] == true || aim["at"] != nil {
		return "", cannot("make any click but a single left one, in the middle of its target")
	}
	aim["deadline"] = deadline.UnixMilli()
	var target handedOver
	if refusal, err := t.ask(ctx, "handOverPress", aim, &target); refusal != "" || err != nil {
		return refusal, err
	}
	failure := t.post(ctx, "click", fields{"selector": target.Selector})
	switch verdict := t.takeBack(ctx, aim); {
	case verdict == "passed", verdict == "left" && failure == nil:
		return done, nil
	case verdict == "covered":
		return refuse("covered", "became covered as it was pressed, and the press was stopped"), nil
	case verdict == "changed", verdict == "late":
		return refuse("stable", "moved or changed as it was pressed, and the press was stopped"), nil
	case failure == nil:
		return "", surface.Errorf(surface.ActionFailed, "the page did not confirm Camofox's click").After(surface.Uncertain).Suggest("Take a new snapshot.")
	case verdict == "none":
		return "", driver.Undelivered(failure)
	case surface.CodeOf(failure) == surface.NotActionable:
		// The service may have failed at a second attempt, after the first had left the page.
		return "", surface.AsError(failure).After(surface.Uncertain)
	default:
		return "", failure
	}
}

// takeBack ends a handover, and returns the guard's verdict. That is "left" if the document has gone, and empty if it cannot be asked.
func (t *tab) takeBack(ctx context.Context, aim fields) string {
	var result struct{ Verdict string }
	refusal, err := t.ask(ctx, "takeBack", fields{"token": aim["token"]}, &result)
	if code := surface.CodeOf(err); refusal != "" || code == surface.StaleRef || code == surface.SurfaceNotFound {
		return "left"
	}
	return result.Verdict
}

// refuse returns a refusal in the script's format, to which the adapter adds the element's name.
func refuse(check, message string) string {
	text, _ := json.Marshal(fields{"check": check, "message": message})
	return "!" + string(text)
}

// enter stands in for the script's enterText.
func (t *tab) enter(ctx context.Context, request string) (string, error) {
	var aim fields
	_ = json.Unmarshal([]byte(request), &aim)
	text, _ := aim["text"].(string)
	if aim["append"] != true {
		var field handedOver
		if refusal, err := t.ask(ctx, "handOverField", aim, &field); refusal != "" || err != nil {
			return refusal, err
		}
		if field.Selector == "" {
			return t.call(ctx, "enterText", request)
		}
		defer t.takeBack(ctx, aim)
		return done, t.post(ctx, "type", fields{"selector": field.Selector, "text": text, "mode": "fill"})
	}
	// The service would press Enter for a line break, and that may send a message.
	if utf8.RuneCountInString(text) > mostTyped || strings.ContainsFunc(text, unicode.IsControl) {
		return "", cannot("add more than one line of 400 characters to a field").Suggest("Give the whole value to `fill`.")
	}
	aim["toEnd"] = true
	if refusal, err := t.ask(ctx, "giveFocus", aim, nil); refusal != "" || err != nil {
		return refusal, err
	}
	return done, t.post(ctx, "type", fields{"text": text, "mode": "keyboard"})
}

// SendKeys implements driver.Driver. A run of characters is typed, at the service's own pace.
func (b *browser) SendKeys(ctx context.Context, id string, strokes []driver.Stroke) error {
	for sent := 0; sent < len(strokes); {
		route := "press"
		given := fields{"key": keyName(strokes[sent])}
		text := ""
		next := sent
		for ; next < len(strokes) && next-sent < mostTyped && isCharacter(strokes[next]); next++ {
			text += strokes[next].Text
		}
		if text != "" {
			route = "type"
			given = fields{"text": text, "mode": "keyboard"}
		}
		_, err := inTurn(ctx, b, id, func(ctx context.Context, t *tab) (any, error) { return nil, t.post(ctx, route, given) })
		next = max(next, sent+1)
		if err != nil && (sent > 0 || next < len(strokes) && surface.AsError(err).Delivery != surface.NotDelivered) {
			return driver.CutShort(err)
		}
		if err != nil {
			return err
		}
		sent = next
	}
	return nil
}

func isCharacter(s driver.Stroke) bool {
	return s.Text != "" && s.Text == s.Key && (!s.Shift || strings.HasPrefix(s.Code, "Key"))
}

// keyName spells a stroke as Playwright, inside the service, takes it.
func keyName(s driver.Stroke) string {
	var name strings.Builder
	for i, held := range []bool{s.Ctrl, s.Alt, s.Shift, s.Meta} {
		if held {
			name.WriteString([]string{"Control+", "Alt+", "Shift+", "Meta+"}[i])
		}
	}
	return name.String() + strings.Replace(s.Key, " ", "Space", 1)
}
