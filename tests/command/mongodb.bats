#!/usr/bin/env bats
# wash-feed --mongodb, against a mongod that these tests start on loopback.
# shellcheck disable=SC2016,SC2154 # "$" is data here; `run` sets $stderr
# shellcheck disable=SC2317 # stories.bash calls the functions that a test defines
load common
load stories
load ../released/recipes

has_driver() {
	grep -q MONGOC_FILE "$BUILD/generated/library_files.h"
}

setup_file() {
	has_driver && command -v mongod >/dev/null || return 0
	PORT=$("$PYTHON" -c 'import socket
with socket.create_server(("127.0.0.1", 0)) as s: print(s.getsockname()[1])')
	mongod --dbpath "$BATS_FILE_TMPDIR" --bind_ip 127.0.0.1 --port "$PORT" \
		--nounixsocket --wiredTigerCacheSizeGB 0.25 \
		>"$BATS_FILE_TMPDIR/log" 2>&1 3>&- &
	export PORT SERVER=$!
	until grep -q 'Waiting for connections' "$BATS_FILE_TMPDIR/log"; do
		kill -0 "$SERVER" || { cat "$BATS_FILE_TMPDIR/log" && return 1; }
		sleep 0.1
	done
}

teardown_file() {
	[[ -z ${SERVER:-} ]] || kill -9 "$SERVER"
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	unset WASH_MONGODB_URI
	has_driver || [[ $BATS_TEST_DESCRIPTION == *"without the driver"* ]] ||
		skip "built without MongoDB"
}

teardown() {
	[[ -z ${SERVER:-} ]] || kill -CONT "$SERVER"
	[[ -z ${LISTENER:-} ]] || kill "$LISTENER"
}

use_server() {
	need_program mongod
	URI=mongodb://127.0.0.1:$PORT/test$BATS_TEST_NUMBER
}

# stored [COLLECTION]: the documents, a line each.
stored() {
	mongo-command "$URI" "{\"find\":\"${1:-records}\",\"batchSize\":9999}" |
		jq -c '.cursor.firstBatch[]'
}

# hold_port refusing|silent: sets HELD to the port of a server that is down.
hold_port() {
	read -r HELD LISTENER < <("$PYTHON" -c 'import os, socket, sys, time
s = socket.socket()
s.bind(("127.0.0.1", 0))
if sys.argv[1] == "silent": s.listen()
print(s.getsockname()[1], os.getpid(), flush=True)
time.sleep(60)' "$1" 3>&- 2>/dev/null)
}

@test "MongoDB: without the driver, at build time or later, nothing is stored" {
	LC_ALL=C sed s/libmongoc/notmongoc/g "$BUILD/bin/wash-feed" >copy
	chmod +x copy
	hold_port refusing
	run -2 ./copy --mongodb "mongodb://127.0.0.1:$HELD/" --archive all.ndjson <<<'{"title":"A"}'
	if has_driver; then
		holds "$output" "cannot load the library notmongoc"
	else
		holds "$output" "built without its driver"
	fi
	[[ ! -e all.ndjson ]]
}

@test "MongoDB: a repeat adds nothing, and a change replaces the whole record" {
	use_server
	seq 2500 | jq -c '{url: "https://example.com/\(.)", old: .}' >in
	run -0 wash-feed --mongodb "$URI" in
	same "$output" ""
	wash-feed --mongodb "$URI" in
	echo '{"url":"https://example.com/7?utm_source=x","new":1}' |
		wash-feed --mongodb "$URI"
	same "$(stored | wc -l)" 2500
	same "$(stored | jq -c 'select(.new) | keys')" '["_id","new","url"]'
}

@test "MongoDB: _id is the UUID of the identity, in every release" {
	use_server
	echo '{"url":"https://example.com/a#top","_id":5}' |
		WASH_MONGODB_URI=$URI wash-feed --collection news
	same "$(stored news | jq -r '._id, ._id_')" "$("$PYTHON" -c 'import uuid
print(uuid.uuid5(uuid.NAMESPACE_URL, "https://example.com/a"))')
5"
}

@test "MongoDB: no name is stored twice, so the document can be replaced" {
	use_server
	for n in 1 2; do
		echo '{"url":"x","_id":1,"_id_":2,"_idea":3,"a":0,"o":{"b":0,"b":1},"a":'$n'}' |
			wash-feed --mongodb "$URI"
	done
	run -0 mongo-command "$URI" '{"find":"records"}'
	holds "${output// /}" '"url":"x","_id_":1,"_id__":2,"_idea":3,"a":2,"o":{"b":1}}'
}

@test "MongoDB: odd names and values stay data" {
	use_server
	cat >in <<-'END'
		{"n":1,"$set":{"a.b":"$n"},"a.b":2,"":3,"d":{"$date":"x","$numberLong":"y"}}
		{"n":2,"a.b":{"$ref":1,"c.d":[1.5,null,true,{"$gt":[]}]},"":"é\u0000"}
	END
	wash-feed --mongodb "$URI" in
	wash-feed --mongodb "$URI" in
	same "$(stored | jq -c 'del(._id)')" "$(jq -c . in)"

	echo '{"a":12345678901,"b":123456789012345678901,"c":1e999,"x\u0000y":0}' |
		wash-feed --mongodb "$URI" --collection numbers
	same "$(stored numbers | jq -c 'del(._id)')" \
		'{"a":12345678901,"b":{"$numberDecimal":"123456789012345678901"},"c":"1e999","x�y":0}'
}

@test "MongoDB: a refused document is named, and the rest are stored" {
	use_server
	mongo-command "$URI" '{"create":"records","validator":{"n":{"$ne":2}}}'
	{
		seq 3 | jq -c '{url: "https://example.com/\(.)", n: .}'
		jq -nc '{n: 4, text: ("x" * 17000000)}'
		jq -nc '{n: 5, deep: (reduce range(120) as $_ (0; [.]))}'
		echo '{"n":6}'
	} >in
	run -1 --separate-stderr wash-feed --mongodb "$URI" in
	holds "$stderr" "https://example.com/2: MongoDB refused it: "
	holds "$stderr" "Document failed validation"
	holds "$stderr" "in: line 4: over MongoDB's limit of 16 MB"
	holds "$stderr" "in: line 5: over MongoDB's limit of 100 levels"
	same "$(stored | jq -sc 'map(.n)')" "[1,3,6]"
}

@test "MongoDB: takes the chosen records, beside a feed and an archive" {
	use_server
	seq 4 | jq -c '{href: "https://example.com/", text: "Text \(.)", n: .}' |
		wash-feed --mongodb "$URI" --where 'n>1' --archive all -o out.rss
	same "$(stored | jq -sc 'map(.n)')" "[2,3,4]"
	same "$(grep -c '<item>' out.rss)" 1
	echo '{"n":9}' | WASH_MONGODB_URI=$URI wash-feed -f csv
	same "$(stored | wc -l)" 3
}

@test "MongoDB: a password works, and a wrong one is not shown" {
	use_server
	mongo-command "$URI" '{"createUser":"u","pwd":"s3c/ret","roles":["readWrite"]}'
	echo '{"n":1}' | wash-feed --mongodb "${URI/\/\////u:s3c%2Fret@}"
	same "$(stored | wc -l)" 1
	run -2 wash-feed --mongodb "${URI/\/\////u:hunter2@}" /dev/null
	holds "$output" "Authentication failed"
	lacks "$output" hunter2
}

@test "MongoDB: a server that is down gives an error with no password in it" {
	hold_port refusing
	run -2 wash-feed --mongodb "mongodb://u:hunter2@127.0.0.1:$HELD/" /dev/null
	holds "$output" "MongoDB: cannot connect"
	holds "$output" "127.0.0.1:$HELD"
	lacks "$output" hunter2
	for uri in "mongodb://u:hunter2@127.0.0.1:$HELD/?w=1&&hunter2" \
		"mongodb://u:hunter2%@127.0.0.1:$HELD" "u:hunter2@127.0.0.1:$HELD" \
		"mongodb://127.0.0.1:$HELD/hunter2@127.0.0.1:$HELD"; do
		run -2 wash-feed --mongodb "$uri" /dev/null
		holds "$output" "the URL is not of the form"
		lacks "$output" hunter2
	done
	run -2 wash-feed "mongodb://u:hunter2@127.0.0.1:$HELD/"
	same "$output" "wash-feed: a MongoDB URL goes after --mongodb"
}

@test "MongoDB: a server that never answers is given up on" {
	hold_port silent
	run -2 timeout 30 wash-feed --mongodb "mongodb://127.0.0.1:$HELD/" /dev/null
	holds "$output" "MongoDB: cannot connect"
}

# freeze_after_first RECORDS: stops the server once one record is stored.
freeze_after_first() {
	echo '{"n":1}'
	until [[ $(stored) ]]; do sleep 0.1; done
	sleep 1 # for its reply
	kill -STOP "$SERVER"
	# On a busy machine, its threads go on for a while.
	while grep -qs '^State:\s*[RS]' /proc/"$SERVER"/task/*/status; do sleep 0.1; done
	printf '%s' "$1"
}

@test "MongoDB: a server that freezes in mid-write is given up on" {
	use_server
	run -2 timeout 40 wash-feed --mongodb "$URI" < <(freeze_after_first $'{"n":2}\n')
	same "$output" "wash-feed: MongoDB: the server has stopped answering"
}

@test "MongoDB: a server that freezes after the last write holds nothing up" {
	use_server
	run -0 timeout 40 wash-feed --mongodb "$URI" < <(freeze_after_first '')
}

@test "MongoDB: a busy server is waited for, up to socketTimeoutMS" {
	use_server
	admin=mongodb://127.0.0.1:$PORT/admin
	mongo-command "$admin" '{"fsync":1,"lock":true}'
	run timeout 40 wash-feed --mongodb "$URI?socketTimeoutMS=1500" <<<'{"n":1}'
	(sleep 4 && mongo-command "$admin" '{"fsyncUnlock":1}') 3>&- &
	wash-feed --mongodb "$URI?connectTimeoutMS=2000" <<<'{"n":2}'
	same "$status" 2
	holds "$(stored)" '"n":2'
}

@test "MongoDB: released documents keep their ids, and none is added again" {
	use_server
	old=$RELEASED/version-1
	wash-feed --mongodb "$URI" --collection copy "$old/archive.ndjson"
	same "$(stored copy | jq -r ._id | sort)" "$(jq -r ._id "$old/documents.ndjson" | sort)"

	mongo-command "$URI" "$(jq -sc '{insert: "records", documents: .}' "$old/documents.ndjson")"
	documents "$URI" | diff - "$old/documents.ndjson"
	ln -s "$RELEASED/site" www
	exec {site}< <(exec "$PYTHON" "$BATS_TEST_DIRNAME/servers/scripted.py" . 3>&-)
	LISTENER=$!
	read -r port <&"$site"
	A=http://127.0.0.1:$port every_record >records
	wash-feed --mongodb "$URI" records
	same "$(documents "$URI" | jq ._id)" "$(jq ._id "$old/documents.ndjson")"
}

@test "MongoDB: of rows that share an id, the first keeps it and none is lost" {
	use_server
	row() { jq -nc '$ARGS.positional[] | {text: "fit", position: ., tag: "a", weight: 0.1}' --args "$@"; }
	row wing | wash-feed --mongodb "$URI"
	first=$(stored)
	row back wing centre back | wash-feed --mongodb "$URI"
	row centre | wash-feed --mongodb "$URI"
	same "$(stored | jq -r .position | sort | paste -sd ' ')" 'back centre wing'
	holds "$(stored)" "$first"
}

@test "MongoDB: versions follow an archive's rules" {
	use_server
	for record in '{"url":"https://example.com/a","n":1}' '{"url":"https://example.com/a","n":2,"page_type":"wall"}' \
		'{"n":'{3,4}',"href":"https://example.com/k","source":"https://example.com/"}' \
		'{"url":"https://example.com/p?icid='{'1","title":"A","n":5}','2","title":"B","n":6}'}; do
		wash-feed --mongodb "$URI" <<<"$record"
	done
	for n in 7 8; do wash-feed --mongodb "$URI" --key sku <<<"{\"sku\":1,\"n\":$n}"; done
	same "$(stored | jq .n | sort | xargs)" "1 4 5 6 8"
}

@test "MongoDB: a story is stored once, whatever its URL" {
	use_server
	put() { wash-feed --mongodb "$URI" --collection "$1"; }
	stories() { stored "$1"; }
	stores_each_story_once
}

@test "MongoDB: rows with one link are told apart" {
	use_server
	put() { wash-feed --mongodb "$URI" --collection "$1"; }
	rows_in() { stored "$1"; }
	tells_rows_with_one_link_apart
}

@test "MongoDB: copies of a story that are stored already each keep their id" {
	use_server
	story a Ferry | wash-feed --mongodb "$URI"
	story b Ferry | wash-feed --mongodb "$URI" --collection other
	mongo-command "$URI" "$(stored other | jq -sc '{insert: "records", documents: .}')"
	before=$(stored | jq -c '[._id, .url]')
	{ story b Ferry '.n = 1' && story a Ferry '.n = 1'; } | wash-feed --mongodb "$URI"
	same "$(stored | jq -c 'select(.n) | [._id, .url]')" "$before"
}
