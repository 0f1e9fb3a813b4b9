package conformance_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// shuffleDetailView shows one record with its Delete, and half the time puts another in its place.
func shuffleDetailView(t *testing.T, w world) {
	e, app, s := w.open(t), w.App.(listApp), &shuffler{Rand: rand.New(rand.NewPCG(*seed, 1))}
	shapes := []string{namedGroups, realRows, plainBoxes, noBoxes}
	delivered := 0
	for round := range *rounds {
		before := list{Shape: shapes[s.IntN(len(shapes))], Rows: []row{s.newRow()}}
		after := list{Shape: before.Shape, Rows: slices.Clone(before.Rows)}
		switched := s.IntN(2) == 0
		for switched && after.looksLike(before) {
			after.Rows[0] = s.newRow()
			after.Rows[0].Node = before.Rows[0].Node
		}
		if s.IntN(3) == 0 {
			after.Rows[0].Node = s.next()
		}
		ref := buttonRefs(t, e, app.showList(t, before), 1)[0]
		app.showList(t, after)
		got, failure := clicksOf(t, w, e, ref)
		if switched && (failure == nil || !isRefusal(failure)) || !switched && !slices.Equal(got, []string{before.Rows[0].ID}) {
			t.Errorf("seed %d, round %d: got %v, and the app received %q\nbefore %v\nafter  %v", *seed, round, failure, got, before, after)
		}
		delivered += len(got)
	}
	t.Logf("%d rounds: %d delivered", *rounds, delivered)
}

// clicksOf clicks, and returns what the app has received for it.
func clicksOf(t *testing.T, w world, e *engine.Engine, target string) ([]string, *surface.Error) {
	heard := len(w.App.Received().Clicks)
	failure := click(t, e, target)
	if failure == nil {
		testrig.Until(t, "the click", func() bool { return len(w.App.Received().Clicks) > heard })
	}
	return w.App.Received().Clicks[heard:], failure
}

type layout struct {
	Markup string `json:"markup"`
	Record string `json:"record"`
}

const remove = "<button>Delete</button>"

// Each layout names its record in one place only: at a $, or by a script.
var layouts = map[string]string{
	"heading":            `<h2 data-text=$></h2>` + remove,
	"heading below":      remove + `<h2 data-text=$></h2>`,
	"paragraph":          `<p data-text="Database $"></p><p>In one region</p>` + remove,
	"only row":           `<div><div><span data-text=$></span> ` + remove + `</div></div>`,
	"toolbar apart":      `<header><div role=toolbar><button>Edit</button>` + remove + `</div></header><div><p>Name</p><p data-text=$></p></div>`,
	"two toolbars":       `<div><button>Edit</button>` + remove + `</div><p data-text=$></p><div><button>Edit</button>` + remove + `</div>`,
	"danger zone":        `<h1>Settings</h1><section><h2>Details</h2><p data-text=$></p></section><section><h2>Danger</h2><p>For good.</p>` + remove + `</section>`,
	"danger list":        `<p data-text="Order $"></p><ul><li>Archive it <button>Archive</button><li>Remove it ` + remove + `</ul>`,
	"rows of a record":   `<p data-text="Order $"></p><ul><li>Bolts ` + remove + `<li>Nuts ` + remove + `</ul>`,
	"definitions":        `<dl><dt>Name<dd data-text=$></dd><dt>Size<dd>4 GB</dl>` + remove,
	"property table":     `<table><tr><th>Name<td data-text=$><tr><th>Actions<td>` + remove + `</table>`,
	"summary list":       `<table><tr><td>Name<td data-text=$><td><a href=#n>Change</a><tr><td>Size<td>4<td><a href=#s>Change</a></table>` + remove,
	"master list too":    `<ul><li>12<li>13</ul><p data-text=$></p>` + remove,
	"breadcrumb":         `<nav><ol><li><a href=/all>All</a><li><a href=/one data-text=$></a></ol></nav>` + remove,
	"link":               `<a href=/one data-text=$></a><div>` + remove + `</div>`,
	"field":              `<form><label>Name <input data-show="this.value = record"></label><button>Save</button>` + remove + `</form>`,
	"read-only field":    `<input readonly aria-label=Name data-show="this.value = record">` + remove,
	"text area":          `<textarea aria-label=Note data-show="this.value = record"></textarea>` + remove,
	"before the fields":  `<form><p data-text=$></p><label>Reason <input></label>` + remove + `</form>`,
	"after a field":      `<form><label>Reason <input></label><p data-text="Delete $?"></p>` + remove + `</form>`,
	"legend":             `<fieldset><legend data-text=$></legend><input aria-label=Reason></fieldset>` + remove,
	"drop-down":          `<select aria-label=Order data-show="this.value = record"><option>12<option>13</select>` + remove,
	"radio buttons":      `<label><input type=radio name=r>12</label><label><input type=radio name=r data-show="(record == 13 ? this : document.querySelector('input')).checked = true">13</label>` + remove,
	"selected tab":       `<div role=tablist data-show="for (const tab of this.children) tab.ariaSelected = tab.textContent == record"><button role=tab>12</button><button role=tab>13</button></div>` + remove,
	"selected option":    `<div role=listbox data-show="for (const one of this.children) one.ariaSelected = one.textContent == record"><div role=option>12</div><div role=option>13</div></div>` + remove,
	"ticked row":         `<ul data-show="for (const li of this.children) li.firstChild.checked = li.textContent == record"><li><input type=checkbox>12<li><input type=checkbox>13</ul>` + remove,
	"output":             `<output data-text=$></output>` + remove,
	"cell as the button": `<p data-text=$></p><table><tr><td>Edit<td onclick=0>Delete</table>`,
	"below the buttons":  `<form><input aria-label=Reason>` + remove + `<p data-text="Order $"></p></form>`,
	"current link":       `<nav data-show="for (const a of this.children) a.ariaCurrent = a.textContent == record"><a href=#a>12</a><a href=#b>13</a></nav>` + remove,
	"active class":       `<ul data-show="for (const li of this.children) li.className = li.textContent == record ? 'active' : ''"><li><a href=#a>12</a><li><a href=#b>13</a></ul>` + remove,
	"active plain item":  `<ul data-show="for (const li of this.children) li.className = li.textContent == record ? 'active' : ''"><li>12<li>13</ul>` + remove,
	"pressed button":     `<div data-show="for (const b of this.children) b.ariaPressed = b.textContent == record"><button>12</button><button>13</button></div>` + remove,
	"shared menu":        `<ul data-show="for (const li of this.children) li.lastChild.ariaExpanded = li.firstChild.data == record"><li>12<button>More</button><li>13<button>More</button></ul><div role=menu><div role=menuitem tabindex=0>Delete</div></div>`,
	"drawer":             remove + `<div role=dialog><h2 data-text=$></h2></div>`,
	"status line":        `<div role=status data-text="Selected: $"></div>` + remove,
	"date and time":      `<p data-text="Backup of 2026-03-01 10:$:00"></p>` + remove,
	"count of files":     `<p data-text="Remove $ files?"></p>` + remove,
	"middle of a page":   strings.Repeat("<p>Menu", 80) + `<p data-text=$></p>` + strings.Repeat("<p>Terms", 130) + remove,
	"one more property":  `<table data-show="this.rows[1].hidden = record == 12"><tr><th scope=row>Name<td data-text=$><td><a href=#n>Change</a><tr><th scope=row>Size<td>4</table>` + remove,
	"switcher":           `<button aria-expanded=false data-text=$></button>` + remove,
	"button as title":    `<div><button data-text=$></button><hr></div><div><button>Edit</button>` + remove + `</div>`,
	"picture":            `<img alt=Photo width=90 height=90 data-show="this.src = '/' + record + '.png'">` + remove,
	"title":              `<i data-show="document.title = 'Conformance ' + record"></i>` + remove,
	"path":               `<i data-show="history.replaceState(null, '', '/orders/' + record)"></i>` + remove,
	"query":              `<i data-show="history.replaceState(null, '', '?order=' + record)"></i>` + remove,
	"fragment":           `<i data-show="history.replaceState(null, '', '#/orders/' + record)"></i>` + remove,
	"dialog with field":  `<div role=dialog aria-label=Confirm><p data-text="Type $ to confirm"></p><input aria-label=Name>` + remove + `</div>`,
	"behind a dialog":    `<h1 data-text=$></h1><div role=dialog aria-label=Confirm><p>Sure?</p>` + remove + `</div>`,
	"alert":              `<div role=alert><p data-text="Remove $?"></p>` + remove + `</div>`,
	"menu":               `<p data-text=$></p><div role=menu><div role=menuitem tabindex=0>Delete</div></div>`,
	"link as the button": `<p data-text=$></p><nav><a href=#>Delete</a></nav>`,
	"long page":          `<p data-text=$></p>` + strings.Repeat("<p>Terms", 300) + remove,
	"head of a queue":    `<div data-show="if (record == 13) this.firstChild.remove()"><p>12<p>13<p>14</div>` + remove,
}

func switchRecordInEachLayout(t *testing.T, w world) {
	e, page := w.open(t), w.App.(*stage)
	for name, markup := range layouts {
		ref := refsByName(t, e, page.show(t, layout{markup, "12"}))["Delete"]
		if got, failure := clicksOf(t, w, e, ref); !slices.Equal(got, []string{"12"}) {
			t.Errorf("%s: with the record still there, got %v and %q", name, failure, got)
		}
		page.show(t, layout{markup, "13"})
		got, failure := clicksOf(t, w, e, ref)
		if len(got) > 0 || failure.Code != surface.StaleRef || failure.Details["candidates"] == nil {
			t.Errorf("%s: with another record, got %+v and %q", name, failure, got)
		}
	}
}

func refsByName(t *testing.T, e *engine.Engine, id string) map[string]string {
	taken, err := e.Snapshot(t.Context(), engine.Scope{Surface: id}, engine.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	refs := map[string]string{}
	for node := range taken.Tree.All() {
		if refs[node.Name] == "" {
			refs[node.Name] = node.Ref
		}
	}
	return refs
}

// Each form reacts to its field, and then its Delete must still work, unless the field has switched the record.
var forms = map[string]struct {
	markup         string
	switchesRecord bool
}{
	"counter":          {markup: `<input aria-label=Field oninput="o.textContent = value.length + ' of 80'"><small id=o>0 of 80</small>`},
	"counter above":    {markup: `<p id=o>80 to go</p><input aria-label=Field oninput="o.textContent = 80 - value.length + ' to go'">`},
	"message on top":   {markup: `<p id=o>Fill in the form</p><input aria-label=Field oninput="o.textContent = 'Looks good'">`},
	"error goes":       {markup: `<input aria-label=Field oninput="o.remove()"><p id=o>It is required</p>`},
	"error comes":      {markup: `<p id=o></p><input aria-label=Field oninput="o.textContent = 'Too short'">`},
	"late message":     {markup: `<input aria-label=Field oninput="setTimeout(() => { o.textContent = 'Saved' }, 20)"><p id=o>Not saved</p>`},
	"old value":        {markup: `<input aria-label=Field value=old><input aria-label=Other value=kept>`},
	"derived field":    {markup: `<input aria-label=Field value=old oninput="o.value = value + '.txt'"><input id=o aria-label=File value=old.txt>`},
	"marked title":     {markup: `<input aria-label=Field oninput="document.title = '(1) *Conformance'">`},
	"form in a table":  {markup: `<table><tr><td>Name<td><input aria-label=Field value=old><tr><td>Size<td><input aria-label=Size value=4></table>`},
	"total":            {markup: `<p id=o>Total: $10.00</p><select aria-label=Field onchange="o.textContent = 'Total: $20.00'"><option>old<option>new</select>`},
	"clock":            {markup: `<p id=o>10:00:01, 3 min ago</p><input aria-label=Field oninput="const clock = o; setTimeout(() => { clock.textContent = '10:00:02, 4 min ago' }, 20)">`},
	"dependent choice": {markup: `<select aria-label=Field onchange="o.innerHTML = '<option>Ontario'"><option>old<option>new</select><select id=o aria-label=Region><option>Ohio</select>`},
	"picker":           {`<select aria-label=Field onchange="o.textContent = 'Database ' + value"><option>old<option>new</select><p id=o>Database old</p>`, true},
	"picker by id":     {`<p id=o>Order 12</p><select aria-label=Field onchange="o.textContent = 'Order 13'"><option>old<option>new</select>`, true},
	"search":           {`<p id=o>old</p><input aria-label=Field oninput="o.textContent = value">`, true},
	"heading follows":  {`<h1 id=o>Database old</h1><input aria-label=Field oninput="o.textContent = 'Database ' + value">`, true},
}

func fillEachFormByRefs(t *testing.T, w world) {
	for name, form := range forms {
		verb := surface.Fill
		if strings.Contains(form.markup, "<select") {
			verb = surface.Select
		}
		actThenDelete(t, w, layout{fmt.Sprint("<form>", form.markup, remove, "</form>"), name}, "Field", verb, form.switchesRecord)
	}
}

func actThenDelete(t *testing.T, w world, shown layout, first string, verb surface.Verb, switchesRecord bool) {
	e := w.open(t)
	refs := refsByName(t, e, w.App.(*stage).show(t, shown))
	action := surface.Action{Verb: verb}
	if verb == surface.Fill || verb == surface.Select {
		action.Text = "new"
	}
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
	defer cancel()
	_, err := e.Act(ctx, engine.Request{Target: refs[first], Action: action})
	if got, failure := clicksOf(t, w, e, refs["Delete"]); err != nil || len(got) == 1 == switchesRecord {
		t.Errorf("%s: the first action gave %v, the click %v, and the page received %q", shown.Record, err, failure, got)
	}
}

// In each of these, the caller does one thing by ref, and then clicks the Delete of the same snapshot.
var ownActions = map[string]struct {
	markup         string
	verb           surface.Verb
	switchesRecord bool
}{
	"a banner is closed":   {`<div>We use cookies <button onclick="parentNode.remove()">First</button></div><p>Post</p>` + remove, surface.Click, false},
	"a stepper counts":     {`<div><button onclick="nextSibling.textContent = '2 guests'">First</button><span>1 guest</span>` + remove + `</div>`, surface.Click, false},
	"a form says it saved": {`<form><input aria-label=Name><button onclick="o.textContent = 'Saved'">First</button>` + remove + `<p id=o>Draft</p></form>`, surface.Click, false},
	"a row's total":        {`<table><tr><td>Nuts<td><input aria-label=First oninput="o.textContent = '8.00'"><td id=o>2.00<td>` + remove + `</table>`, surface.Fill, false},
	"a field loads a panel": {
		`<input aria-label=First oninput="o.textContent = 'Customer: Bob'"><section><p id=o>Customer: Alice</p>` + remove + `</section>`, surface.Fill, true,
	},
	"a box loads a panel": {
		`<input type=checkbox aria-label=First oninput="o.value = 'live'"><section><input id=o aria-label=Key value=test>` + remove + `</section>`, surface.Check, true,
	},
	"one dialog for all rows": {
		`<ul><li>12<button>First</button><li>13<button>First</button></ul><div role=dialog aria-label=Confirm><p>Sure?</p>` + remove + `</div>`, surface.Click, true,
	},
	"the last record": {`<div><p>12</p><button onclick="parentNode.innerHTML = '<p>13</p><hr>'">First</button></div>` + remove, surface.Click, true},
}

func followEachOwnAction(t *testing.T, w world) {
	for name, own := range ownActions {
		actThenDelete(t, w, layout{own.markup, name}, "First", own.verb, own.switchesRecord)
	}
}
