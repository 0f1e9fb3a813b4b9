package sqlitefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

type table struct {
	name    string
	root    uint32
	columns []column
	// firstUnique starts the index that SQLite made for the first PRIMARY KEY or UNIQUE.
	firstUnique string
	// ownOrder is set if its indexes may not be in the order of bytes.
	ownOrder bool
}

type column struct {
	name             string
	isRowid, integer bool
	fallback         any
}

func schemaTable() table {
	return table{root: 1, columns: []column{{name: "type"}, {name: "name"}, {name: "tbl_name"}, {name: "rootpage"}, {name: "sql"}}}
}

func (t table) position(name string) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return strings.EqualFold(c.name, name) })
}

func (db *DB) definition(name string) Row {
	for _, row := range db.schema {
		if row.Text("type") == "table" && strings.EqualFold(row.Text("name"), name) {
			return row
		}
	}
	return nil
}

func (db *DB) table(name string) (table, error) {
	row := db.definition(name)
	if row == nil {
		return table{}, fmt.Errorf("it has no table %s", name)
	}
	all := tokenize(row.Text("sql"))
	t := table{name: row.Text("name"), root: uint32(row.Int("rootpage")), ownOrder: all.hasOwnOrder()}
	items, rest := all.list()
	if t.root == 0 || rest.find("WITHOUT") >= 0 || slices.ContainsFunc(items, tokens.isGenerated) {
		return t, fmt.Errorf("its table %s is virtual, is WITHOUT ROWID or has generated columns, which is not supported", name)
	}
	for _, item := range items {
		t.add(item)
	}
	return t, nil
}

// add takes the definition of a column or of a constraint.
func (t *table) add(item tokens) {
	keys := []tokens{item}
	isPrimary := item.find("PRIMARY") >= 0
	isConstraint := slices.Contains([]string{"CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN"}, strings.ToUpper(item.at(0)))
	if isConstraint {
		keys, _ = item.list()
	} else {
		t.columns = append(t.columns, column{name: unquote(item.at(0)), integer: strings.EqualFold(item.at(1), "INTEGER"), fallback: item.fallback()})
	}
	if len(keys) == 0 || !isPrimary && item.find("UNIQUE") < 0 {
		return
	}
	key := t.position(unquote(keys[0].at(0)))
	switch {
	case key < 0:
	case isPrimary && len(keys) == 1 && t.columns[key].integer && (isConstraint || item.find("DESC") < 0):
		t.columns[key].isRowid = true
	case t.firstUnique == "":
		t.firstUnique = t.columns[key].name
	}
}

// indexOn returns the root of an index of every row that starts with the column, or 0.
func (db *DB) indexOn(t table, key string) uint32 {
	if key == "" || t.ownOrder {
		return 0
	}
	for _, row := range db.schema {
		if row.Text("type") != "index" || !strings.EqualFold(row.Text("tbl_name"), t.name) {
			continue
		}
		all := tokenize(row.Text("sql"))
		first := ""
		if keys, rest := all.list(); len(keys) > 0 && len(keys[0]) == 1 && len(rest) == 0 {
			first = unquote(keys[0][0])
		} else if row.Text("name") == "sqlite_autoindex_"+t.name+"_1" {
			first = t.firstUnique
		}
		if strings.EqualFold(first, key) {
			return uint32(row.Int("rootpage"))
		}
	}
	return 0
}

// tokens are SQL's. Quoted ones keep their quotes, and so never pass for keywords.
type tokens []string

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|(?:'[^']*')+|(?:"[^"]*")+|(?:\x60[^\x60]*\x60)+|\[[^\]]*\]|-?[\w$.[:^ascii:]]+|\S`)
})

func tokenize(sql string) tokens {
	return slices.DeleteFunc(tokenPattern().FindAllString(sql, -1), func(token string) bool {
		return strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*")
	})
}

func (t tokens) at(i int) string {
	if i < len(t) {
		return t[i]
	}
	return ""
}

func (t tokens) find(keyword string) int {
	return slices.IndexFunc(t, func(token string) bool { return strings.EqualFold(token, keyword) })
}

func (t tokens) hasOwnOrder() bool { return t.find("COLLATE") >= 0 || t.find("DESC") >= 0 }

// isGenerated is not fooled by the AS of a CAST, which no parenthesis follows.
func (t tokens) isGenerated() bool { return t.find("AS") >= 0 && t.at(t.find("AS")+1) == "(" }

// list splits what is in the first parentheses at its commas, and returns what follows them.
func (t tokens) list() (items []tokens, rest tokens) {
	depth := 0
	start := 0
	for i, token := range t {
		if depth == 1 && (token == "," || token == ")") {
			items = append(items, t[start:i])
			start = i + 1
		}
		switch token {
		case "(":
			depth++
			if depth == 1 {
				start = i + 1
			}
		case ")":
			depth--
			if depth == 0 {
				return items, t[i+1:]
			}
		}
	}
	return items, nil
}

// fallback returns a column's DEFAULT, if that is a number or a text.
func (t tokens) fallback() any {
	keyword := t.find("DEFAULT")
	if keyword < 0 {
		return nil
	}
	token := t.at(keyword + 1)
	if token == "(" {
		token = t.at(keyword + 2)
	}
	if number, err := strconv.ParseInt(strings.NewReplacer("TRUE", "1", "FALSE", "0").Replace(strings.ToUpper(token)), 10, 64); err == nil {
		return number
	} else if number, err := strconv.ParseFloat(token, 64); err == nil {
		return number
	} else if text := unquote(token); text != token {
		return text
	}
	return nil
}

func unquote(token string) string {
	if len(token) < 2 || !strings.Contains("'\"`[", token[:1]) {
		return token
	}
	quote := token[len(token)-1:]
	return strings.ReplaceAll(token[1:len(token)-1], quote+quote, quote)
}
