#!/usr/bin/env bats
# The recipe for cron, against a site that changes, on a machine that fails.
# shellcheck disable=SC2016 # inner shells expand these
load common
load site

STORY=/2024/03/harbour-board-takes-up-matter-number

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	mkdir -p www/2024/03 out
	serve_folder www
	cat >recipe <<-END
		wash-fetch -i 0 $SITE/ | wash-select a | wash-isnews --same-site |
			wash-fetch -i 0 --skip out/news.ndjson | wash-density --content |
			wash-feed --archive out/news.ndjson --limit 50 -o out/news.atom
	END
	publish 1 2 3
}

# link N...: puts the stories on the front page, in place of the last ones.
link() {
	local n
	for n; do
		echo "<h2><a href='$STORY-$n.html?utm_source=$RANDOM'>Harbour board takes up matter number $n</a></h2>"
	done >www/index.html
	echo '<a href="/about.html">About us</a>' >>www/index.html
}

publish() {
	local n
	for n; do
		cat >"www$STORY-$n.html" <<-END
			<!DOCTYPE html><html lang=en><title>Matter $n</title>
			<meta property="article:published_time" content="$(printf '2024-03-12T%02d:%02d:00Z' $((n / 60)) $((n % 60)))">
			<article><h1>Matter $n</h1>
			<p>The harbour board voted on Monday to keep the island ferry running through the winter, ending months of doubt.</p>
			<p>The older of the two boats will go into dry dock in December, and the newer one will make $n crossings a week.</p>
			</article>
		END
	done
	link "$@"
}

numbers() {
	sed 's/.*number-\([0-9]*\)\.html.*/\1/'
}

# expect_stories COUNT: 1 to COUNT are stored once each, and the feed is valid
# and holds the newest of them.
expect_stories() {
	same "$(jq -r .url out/news.ndjson | numbers | sort -n | xargs)" "$(seq "$1" | xargs)"
	"$PYTHON" "$BATS_TEST_DIRNAME/feed_rules.py" out/news.atom >ids
	same "$(numbers <ids | xargs)" "$(seq "$1" -1 1 | head -50 | xargs)"
}

# After a kill: the feed is whole, and the archive still starts with ./stored.
expect_no_harm() {
	xmllint --noout out/news.atom
	(($(grep -c '<entry>' out/news.atom) >= 3))
	cmp -n "$(wc -c <stored)" stored out/news.ndjson
	head -n "$(wc -l <out/news.ndjson)" out/news.ndjson >stored
}

feed_version() {
	stat -c '%i %y' out/news.atom
}

requests_for() {
	grep -c "number-$1.html" requests.log
}

@test "cron: a first run, a repeat, a new story, a dead article and outages" {
	run -0 bash -o pipefail recipe
	same "$output" ""
	expect_stories 3
	holds "$(cat out/news.atom)" "will make 2 crossings a week"

	version=$(feed_version)
	run -0 bash -o pipefail recipe
	same "$output $(feed_version) $(requests_for 1)" " $version 1"

	publish 3 4
	run -0 bash -o pipefail recipe
	expect_stories 4

	publish 5
	link 4 5 6
	run -0 bash recipe
	holds "$output" "number-6.html"
	expect_stories 5
	publish 5 6
	run -0 bash -o pipefail recipe
	expect_stories 6
	same "$(for n in 3 4 5 6; do requests_for $n; done | xargs)" "1 1 1 2"

	version=$(feed_version)
	echo '<h1>Down for maintenance</h1>' >www/index.html
	run -0 bash recipe
	kill "$SITE_PID"
	SITE_PID=
	run -0 bash recipe
	holds "$output" "wash-fetch: $SITE/"
	same "$(feed_version)" "$version"
	expect_stories 6
}

@test "cron: a new link that redirects to a stored story does not fetch it again" {
	mv "www$STORY-3.html" page
	mkdir "www$STORY-3.html"
	mv page "www$STORY-3.html/index.html"
	sed -i 's|number-3.html|&/|' www/index.html
	bash -o pipefail recipe
	# The server redirects a folder's name to the same with a slash.
	link 1 2 3
	bash -o pipefail recipe
	expect_stories 3
	same "$(grep number-3 requests.log | awk '{print $(NF - 1)}' | xargs)" "200 301"
}

@test "cron: an outage on the first run publishes nothing" {
	mv www gone
	run -1 bash recipe
	[[ ! -e out/news.atom ]]
	mv gone www
	bash -o pipefail recipe
	expect_stories 3
}

@test "cron: two runs at once" {
	for last in 20 40 60; do
		publish $(seq $last)
		bash -o pipefail recipe 3>&- &
		bash -o pipefail recipe
		wait $!
		expect_stories $last
	done
}

@test "cron: a full disk" {
	unshare -rm mount -t tmpfs none out || skip "cannot mount a small disk in a user namespace"
	bash recipe
	cp -a out before
	publish $(seq 30)
	# With no room at all, and with room for the archive but not the feed.
	for spare in 0 40K; do
		SPARE=$spare run -2 unshare -rm bash -c 'mount -t tmpfs -o size=1m none out
			cp before/* out && head -c $SPARE /dev/zero >out/spare
			cat /dev/zero >out/filler 2>/dev/null
			rm out/spare && bash recipe
			status=$?
			rm out/filler && cp -a out "after-$SPARE"
			exit $status'
		holds "$output" "No space left on device"
		same "$(ls -A after-$spare)" $'news.atom\nnews.ndjson'
		cmp before/news.atom after-$spare/news.atom
	done
	cmp before/news.ndjson after-0/news.ndjson
	same "$(wc -l <after-40K/news.ndjson)" 30
	for spare in 0 40K; do
		cp after-$spare/* out
		bash -o pipefail recipe
		expect_stories 30
	done
}

@test "cron: kill -9 at random moments" {
	start=${EPOCHREALTIME/[.,]/}
	bash recipe
	microseconds=$((${EPOCHREALTIME/[.,]/} - start))
	cp out/news.ndjson stored
	RANDOM=1
	for last in $(seq 4 40); do
		publish "$last"
		link $(seq "$last")
		delay=$((1 + RANDOM * microseconds / 25000))
		# timeout kills its own process group, which is the whole pipeline.
		timeout -s KILL "${delay}e-6" bash recipe 3>&- || true
		expect_no_harm
	done 2>/dev/null
	bash -o pipefail recipe
	expect_stories 40
}

@test "cron: wash-feed killed at each step of storing and publishing" {
	strace -o /dev/null true || skip "strace is not installed, or may not trace"
	bash recipe
	cp out/news.ndjson stored
	last=3
	for step in flock:1 write:1 fdatasync:1 write:2 fsync:1 linkat:1 /^rename:1 fsync:2; do
		# A build for plain POSIX does not make this call.
		[[ $step != linkat:* ]] || grep -qw linkat "$BUILD/bin/wash-feed" || continue
		publish $((++last))
		sed "s|wash-feed|strace -fo /dev/null -e inject=${step%:*}:signal=KILL:when=${step#*:} &|" recipe >doomed
		run -137 bash doomed
		expect_no_harm
		bash -o pipefail recipe
		expect_stories $last
	done
}

@test "cron: 20 sites for 14 days of walls, outages, edits, session ids and kills" {
	"$PYTHON" "$BATS_TEST_DIRNAME/fortnight.py" 1
}
