#!/usr/bin/env bats
# wash-feed's TSV and SQLite, --columns, and amounts in spreadsheets.
load common

# sql STATEMENTS: runs them on a.db, and prints the last one's rows as JSON.
sql() {
	"$PYTHON" - "$@" <<'END'
import json, sqlite3, sys
with sqlite3.connect("a.db") as db:
    for statement in sys.argv[1:]:
        rows = db.execute(statement).fetchall()
print(json.dumps(rows, separators=(",", ":"), ensure_ascii=False))
END
}

# rows NAME:PRICE...: rows of a listing, each with the link /NAME.
rows() {
	printf '%s\n' "$@" | jq -Rc 'split(":") | {title: .[0], price: (.[1] | tonumber),
		href: "http://a.test/\(.[0])", source: "http://a.test/"}'
}

@test "a negative amount is a value, and a formula is not" {
	local cell
	for cell in -3.2% "-\$5.00" '-1,234.50' '-12,50 €' +4.5%; do
		same "$(jq -nc --arg a "$cell" '{$a}' | wash-feed -f tsv)" $'a\n'"$cell"
	done
	for cell in -1+1 -R5 '-2*3' '-5%+A1' "-\$5|cmd" '-SUM(1)' '=5' '-1e3e'; do
		same "$(jq -nc --arg a "$cell" '{$a}' | wash-feed -f tsv)" $'a\n\''"$cell"
	done
}

@test "a TSV row is one line, and no quote can hide a formula" {
	printf '%s\n' '{"a":"x\ty\nz\\","b":[1,2]}' '{"c":"\"=1\"","a":"5\" nail"}' | wash-feed -o a.tsv
	same "$(<a.tsv)" $'a\tb\tc\nx\\ty\\nz\\\\\t1; 2\t\n5" nail\t\t"""=1"""'
}

@test "--columns chooses in every format" {
	echo '{"url":"http://a.test/1","title":"T","text":"Long","n":2,"k":[{"w":"a"},{"w":"b"}]}' >in
	same "$(wash-feed -f ndjson --columns n,k.w,none in)" '{"n":2,"k.w":["a","b"],"none":null}'
	same "$(wash-feed -f tsv --columns n,k.w in)" $'n\tk.w\n2\ta; b'
	same "$(wash-feed -f xml --columns n in | xmllint --xpath '//nugget/*' -)" '<n>2</n>'
	same "$(wash-feed -f jsonfeed --columns n in | jq -c '.items[] | [.id, .title, .content_html]')" \
		'["http://a.test/1","T","<p>n: 2</p>"]'
	wash-feed -o a.db --columns title,n in
	same "$(sql 'select name from pragma_table_info("records")')" '[["_id"],["title"],["n"]]'
}

@test "SQLite has a typed column for each field, whatever its name" {
	wash-feed -o a.db <<'END'
{"i":1,"r":1,"t":"é","b":true,"l":["a", {"b":1}],"mixed":"007","big":12345678901234567890}
{"i":2,"r":2.5,"mixed":7,"T":"upper","_id":"mine","a\"; drop table records; --":1,"":0}
END
	same "$(sql 'select name, type from pragma_table_info("records")' | jq -r 'map(join(" ")) | join("|")')" \
		'_id TEXT|i INTEGER|r REAL|t TEXT|b BOOLEAN|l TEXT|mixed |big TEXT|T_ TEXT|_id_ TEXT|a"; drop table records; -- INTEGER|_ INTEGER'
	same "$(sql 'select i, r, t, b, l->>"$[1].b", mixed, big, T_, _id_ from records')" \
		'[[1,1.0,"é",1,1,"007","12345678901234567890",null,null],[2,2.5,null,null,null,7,null,"upper","mine"]]'
	wash-feed -o a.db <<<'{"i":"007","T":"again","new":1}'
	same "$(sql 'select i, t, T_, new from records')" '[[1,"é",null,null],[2,null,"upper",null],["007",null,"again",1]]'
}

@test "a row's new version replaces it, and what the user added stays" {
	rows kettle:20 pan:30 | jq -c '{sale: true} + .' | wash-feed -o a.db
	sql 'alter table records add note' 'update records set note = _id' 'create table mine (a)'
	rows kettle:15 cup:3 | wash-feed -o a.db
	rows kettle:15 cup:3 | wash-feed -o a.db
	same "$(sql 'select * from mine' 'select title, price, sale, note = _id from records')" \
		'[["kettle",15,null,1],["pan",30,1,1],["cup",3,null,null]]'
}

@test "rows that share a link are different rows" {
	rows pan:30 | wash-feed -o a.db
	rows pan:30 pan:45 | wash-feed -o a.db
	rows pan:45 | wash-feed -o a.db
	same "$(sql 'select price from records')" '[[30],[45]]'
}

@test "an integer that a real cannot hold stays exact beside reals" {
	wash-feed -o a.db <<<$'{"a":1.5,"b":1.5}\n{"b":9007199254740993}'
	wash-feed -o a.db <<<'{"a":9007199254740993}'
	same "$(sql 'select max(a), max(b) from records')" '[[9007199254740993,9007199254740993]]'
}

@test "a run that fails changes nothing" {
	rows pan:30 | wash-feed -o a.db --collection 'my shop'
	sql 'create unique index one on "my shop" (price)' 'create table records (a)'
	run -2 wash-feed -o a.db --collection 'my shop' <(rows cup:3 pot:30 | jq -c '{new: 1} + .')
	holds "$output" 'a.db: UNIQUE constraint failed'
	same "$(sql 'select * from "my shop"' | jq -c 'map(.[1:3])')" '[["pan",30]]'
	run -2 wash-feed -o a.db <(rows cup:3)
	holds "$output" "the table 'records' is not one of wash's"
}

@test "SQLite needs a file of its own kind, and never means MongoDB" {
	echo 'This is a file of notes, and it is no database at all.' >notes.db
	run -2 wash-feed -o notes.db <(rows cup:3)
	same "$output" 'wash-feed: notes.db: file is not a database'
	run -2 wash-feed -f sqlite <(rows cup:3)
	holds "$output" 'give -o FILE'
	run -1 wash-feed -o none.db /dev/null
	[[ ! -e none.db ]]
	rows cup:3 | WASH_MONGODB_URI=nonsense wash-feed -o a.db --collection shop
	same "$(sql 'select title from shop')" '[["cup"]]'
}
