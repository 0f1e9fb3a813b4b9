package conformance

import (
	"encoding/json"
	"fmt"
	"strings"
)

// shapes lists each object's fields as name:type, with ? after an optional name and [] before a list's type.
// A field that is not listed is a fault, so that no adapter or front end has a shape of its own.
func shapes() map[string]string {
	const result = "target:candidate channel:string risk:string delivery:string verification?:evidence question?:string effects?:any focus_moved?:bool warnings?:[]string"
	const manifest = "session_id:string name?:string started_at:string ended_at?:string trace:bool"
	return map[string]string{
		"envelope": "version:number ok:bool command:string data?:any error?:error",
		"error":    "code:string message:string suggestion?:string delivery:string details?:any",
		"evidence": "channel:string detail:string",
		"rect":     "x:number y:number w:number h:number unit?:string",
		"candidate": "ref?:string surface:string label:string role:string rect?:rect within?:string selector:string confidence:number " +
			"stability_key:string evidence:[]evidence preferred_channel:string fallback_channels:[]string",
		"node": "role:string name:string ref?:string value?:string formula?:string range?:any states?:[]string actions?:[]string rect?:rect " +
			"native_role?:string url?:string selector?:string shortcut?:string shows?:string place?:string change?:string children?:[]node",
		"surface": "id:string kind:string adapter:string app:string title:string place?:string pid?:number url?:string cwd?:string " +
			"host?:string status?:string question?:string conditions?:[]string problem?:string visible?:bool self?:bool " +
			"since?:string program?:string ports?:[]number exit_code?:number last_command?:string duration_ms?:number " +
			"failure?:string task?:string last_message?:string question_truncated?:bool unseen?:bool name?:string errors?:any",

		"click": result, "fill": result, "type": result, "session start": manifest, "session end": manifest,
		"snapshot": "snapshot_id:string surface:surface tree:node ax:any native:any semantic:any vision:any freshness:any truncated:bool rest?:string diff?:any",
		"wait":     "state:string detail?:string check?:string surface?:surface target?:candidate value?:string text?:string waited_ms:number",
		"batch":    "results:[]envelope not_run:number",
		"entry":    "target:string surface:string role:string name:string",

		"AMBIGUOUS_TARGET": "candidates:[]candidate matches:number",
		"NOT_ACTIONABLE":   "check:string",
		"POLICY_DENIED":    "check:string risk:string channel:string",
	}
}

// readEnvelope holds every reply to the one shape.
func readEnvelope(operation string, text []byte) (reply envelope, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w, in %.600s", err, text)
		}
	}()
	var whole map[string]any
	if err := json.Unmarshal(text, &whole); err != nil {
		return reply, err
	}
	if err := fits("envelope", "envelope", whole); err != nil {
		return reply, err
	}
	if err := json.Unmarshal(text, &reply); err != nil {
		return reply, err
	}
	if whole["version"] != 1.0 || whole["command"] != operation || reply.OK != (reply.Error == nil) {
		return reply, fmt.Errorf("the version, command or ok is wrong for %s", operation)
	}
	if reply.OK && shapes()[operation] != "" {
		return reply, fits("data", operation, whole["data"])
	}
	if !reply.OK && shapes()[string(reply.Error.Code)] != "" && operation != "batch" {
		return reply, fits("error.details", string(reply.Error.Code), reply.Error.Details)
	}
	return reply, nil
}

func fits(path, shape string, value any) error {
	var right bool
	switch value := value.(type) {
	case string:
		right = shape == "string"
	case float64:
		right = shape == "number"
	case bool:
		right = shape == "bool"
	case []any:
		var inner string
		inner, right = strings.CutPrefix(shape, "[]")
		for i := 0; right && i < len(value); i++ {
			if err := fits(fmt.Sprintf("%s[%d]", path, i), inner, value[i]); err != nil {
				return err
			}
		}
	case map[string]any:
		if fields := shapes()[shape]; fields != "" {
			return hasFields(path, fields, value)
		}
	}
	if !right && shape != "any" {
		return fmt.Errorf("%s is %v, where %s is due", path, value, shape)
	}
	return nil
}

func hasFields(path, fields string, object map[string]any) error {
	known := map[string]bool{}
	for field := range strings.FieldsSeq(fields) {
		name, shape, _ := strings.Cut(field, ":")
		name, optional := strings.CutSuffix(name, "?")
		known[name] = true
		if value, present := object[name]; present {
			if err := fits(path+"."+name, shape, value); err != nil {
				return err
			}
		} else if !optional {
			return fmt.Errorf("%s.%s is missing", path, name)
		}
	}
	for name := range object {
		if !known[name] {
			return fmt.Errorf("%s.%s is not a known field", path, name)
		}
	}
	return nil
}
