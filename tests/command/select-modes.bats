#!/usr/bin/env bats
# wash-select's --table, --data and --keep, and fields with types or of the page.
# shellcheck disable=SC2154 # bats sets $stderr
load common

# on HTML ARGUMENT...: the rows of a page at http://a.test/dir/, without `source`.
on() {
	wash-select -u http://a.test/dir/ "${@:2}" <<<"$1" | jq -c 'del(.source)' | paste -sd' '
}

# table ROWS ARGUMENT...: the same for one table, and without its number.
table() {
	on "<table>$1</table>" --table "${@:2}" | jq -c 'del(.table)' | paste -sd' '
}

linked() {
	printf '<script type=application/ld+json>%s</script>' "$@"
}

@test "spans are filled, and header rows are joined" {
	same "$(table '<tr><th rowspan=2>Port<th colspan=2>Tide<tr><th>High<th>Low
		<tr><td rowspan=2>Oban<td>4<td>1<tr><td colspan=2>closed')" \
		'{"Port":"Oban","Tide High":"4","Tide Low":"1"} {"Port":"Oban","Tide High":"closed","Tide Low":"closed"}'
}

@test "every column has a name of its own, and none of wash's" {
	same "$(table '<tr><th><th>N<th>N<th>N_2<th>source<th>table<th>wash_identity
		<tr><td>1<td>2<td>3<td>4<td>5<td>6<td>7')" \
		'{"column_1":"1","N":"2","N_2":"3","N_2_2":"4","source_":"5","table_":"6","wash_identity_":"7"}'
}

@test "a title, empty rows and repeated headers change nothing" {
	local head='<tr><th>A<th>B<th>C' one='<tr><td>1<td>2<td>3' two='<tr><td>4<td>5<td>6'
	same "$(table "<tr><th colspan=3>Results<tr><td><td>$head$one<tr><td><td><td>$head$two")" \
		"$(table "$head$one$two")"
}

@test "sort keys, hidden columns and the marks of notes go" {
	same "$(table '<tr><th>Name<sup><a href=#n>a</a></sup><th hidden>Key<th>Area<th>Open
		<tr><td><span class=sortkey>Lee, Ann</span>Ann Lee<sup>[12]</sup><td hidden>7
		<td><span style="display:none">0012</span>12 km<sup>2</sup><td><img src=t.png alt=Yes>')" \
		'{"Name":"Ann Lee","Area":"12 km²","Open":"Yes"}'
	same "$(table '<tr><th>Area <i class=material-icons>unfold_more</i><th>Rank
		<tr><td>756<sup>1)</sup><td>12<a href=#n3>[3]</a>')" '{"Area":"756","Rank":"12"}'
	lacks "$(table '<tr><th>A<th>B<tr><td>10<sup>6</sup><td>x')" 106
}

@test "a header need not be marked, and need not be there" {
	same "$(table '<tr><td><b>Fruit</b><td><b>Colour</b><tr><td>Fig<td>green')" \
		'{"Fruit":"Fig","Colour":"green"}'
	same "$(table '<tr class=table-header><td>Fruit<td>Colour<tr><td>Fig<td>green')" \
		'{"Fruit":"Fig","Colour":"green"}'
	same "$(table '<tr><td>Fruit<td>Price<tr><td>Fig<td>2.10<tr><td>Pear<td>0.80')" \
		'{"Fruit":"Fig","Price":"2.10"} {"Fruit":"Pear","Price":"0.80"}'
	same "$(table '<tr><td>Fig<td>2.10<tr><td>Pear<td>0.80')" \
		'{"column_1":"Fig","column_2":"2.10"} {"column_1":"Pear","column_2":"0.80"}'
	same "$(table '<tr><th>1<td>Fig<tr><th>2<td>Pear')" \
		'{"column_1":"1","column_2":"Fig"} {"column_1":"2","column_2":"Pear"}'
}

@test "tables that run sideways" {
	same "$(table '<tr><th>Model<td>A1<td>B2<tr><th>Weight<td>2 kg<td>3 kg')" \
		'{"Model":"A1","Weight":"2 kg"} {"Model":"B2","Weight":"3 kg"}'
	same "$(table '<tr><th colspan=2>Oban<tr><td>County:<td>Argyll<tr><th colspan=2>Size
		<tr><td>People:<td>8,140')" '{"County":"Argyll","People":"8,140"}'
	same "$(table '<tr><th>Make<td>Fiat<th>Year<td>1972<tr><th>Fuel<td>Petrol<th>Doors<td>2')" \
		'{"Make":"Fiat","Year":"1972","Fuel":"Petrol","Doors":"2"}'
	same "$(table '<tr><td><th>A1<th>B2<tr><th>Weight<td>2<td>3')" '{"column_1":"Weight","A1":"2","B2":"3"}'
}

@test "ARIA roles make a table of any elements" {
	cat >page.html <<'END'
<div role=table id=boats><div role=rowgroup><div role=row><span role=columnheader>Boat</span>
  <span role=columnheader>Out</span><span role=columnheader>Back</span></div></div>
<div><div role=row><p><a role=rowheader href=/isle>Isle</a></p><i role=cell>7:00</i><i role=cell>9:30</i></div>
<div role=row><i role=cell>Skye</i><i role=cell aria-colspan=2>cancelled</i></div>
<div role=row><i role=cell>Mull</i><i role=cell aria-colindex=3>18:00</i></div></div></div>
<div role=grid><table role=presentation><tr role=row><td role=columnheader>Boat<td role=columnheader>Out
  <tr role=row><td role=gridcell>Iona<td role=gridcell>8:00</table></div>
<div role=table id=wrapper><table><tr><th>Boat<th>Out<tr><td>Jura<td>6:00</table></div>
END
	same "$(wash-select --table page.html -p table,Boat,Out,Back | tr '\t\n' ',|')" \
		'1,Isle,7:00,9:30|1,Skye,cancelled,cancelled|1,Mull,,18:00|2,Iona,8:00,|3,Jura,6:00,|'
	same "$(wash-select --table '#boats' -n1 -f href=a@href -u http://a.test/ page.html -p href)" http://a.test/isle
	same "$(wash-select --table '#wrapper' page.html -p Boat)" Jura
}

@test "tables are numbered, chosen, searched and added to" {
	echo '<h1>Tides</h1><table role=presentation><tr><td>menu<td><table><tr><th>A<th>B
		<tr><td>x<td><a href=/x>1,5 m</a><tr><td>y<td>2</table></table>
		<div id=last><table><tr><th>C<th>D<tr><td>z<td>3</table></div>' >page.html
	same "$(wash-select --table page.html -p table,A,C | tr '\t\n' ',|')" '1,x,|1,y,|2,,z|'
	same "$(wash-select --table '#last' page.html -p table,C)" $'1\tz'
	same "$(wash-select --table page.html -s Y -p A)" y
	same "$(on "$(<page.html)" --table -n1 -f B:number=a -f href=a@href -f 'of=^h1')" \
		'{"A":"x","B":1.5,"table":1,"href":"http://a.test/x","of":"Tides"}'
	run -1 wash-select --table h1 page.html
	same "$output" "wash-select: no page has a table of data at 'h1'"
	run -2 wash-select --table --data page.html
	holds "$output" 'cannot be used together'
}

@test "--data resolves references, and stops at a circle" {
	local page
	page=$(linked '{"@context":"https://schema.org","@graph":[
		{"@type":"NewsArticle","@id":"#a","author":{"@id":"#p"},"keywords":["one"],"wordCount":12},
		{"@type":"Person","@id":"http://a.test/dir/#p","name":"Ann","subjectOf":{"@id":"#a"}}]}' \
		'{"@id":"#a","headline":"Tides","source":"x"}')
	same "$(on "$page" --data=Article)" \
		'{"@type":"NewsArticle","@id":"#a","author":{"@type":"Person","@id":"http://a.test/dir/#p","name":"Ann","subjectOf":{"@type":"NewsArticle","@id":"#a"}},"keywords":["one"],"wordCount":12,"headline":"Tides","source_":"x"}'
	same "$(wash-select -u http://a.test/dir/ --data -p @type <<<"$page" | paste -sd' ')" 'NewsArticle Person'
}

@test "--data finds a type at any depth, in microdata too" {
	local page='<div itemscope itemtype=https://schema.org/Product><b itemprop=image>1</b>
		<p itemprop=offers itemscope itemtype=https://schema.org/AggregateOffer>
		<a itemprop=url href=buy>Buy</a></p><b itemprop=image>2</b></div>'
	same "$(on "$page" --data)" \
		'{"@type":"Product","image":["1","2"],"offers":{"@type":"AggregateOffer","url":"http://a.test/dir/buy"}}'
	same "$(on "$page" --data=Event,offer -f label=a)" \
		'{"@type":"AggregateOffer","url":"http://a.test/dir/buy","label":"Buy"}'
	run -2 wash-select --data Product <<<"$page"
	holds "$output" 'say --data=Product'
}

@test "references cannot blow a page up" {
	linked "$(jq -nc '[range(60) | {"@type":"Thing","@id":"#\(.)",a:{"@id":"#\(.+1)"},b:{"@id":"#\(.+1)"}}]')" >in
	wash-select --data in >out
	same "$(jq -c '.["@id"]' out | wc -l)" 60
	(($(wc -c <out) < 2000000))
}

@test "the structured data of the conformance set" {
	need_conformance structured-data
	"$PYTHON" "$ROOT/tests/conformance/structured_data.py" "$CONFORMANCE/structured-data"
}

@test "fields have types" {
	local page='<html lang=de><p><b>1.250 €</b><i data-n=1.250>soon</i><img src=blank.gif data-src=a.jpg>
		<img class=avatar src=me.png width=20><u>1</u><u>-</u><u>3k</u>'
	run -0 --separate-stderr on "$page" p -f a:number=b -f b:number=i@data-n -f c:image= \
		-f d:image=.avatar -f 'e:number[]=u' -f og:title=i -f href=
	same "$(jq -c 'del(.href)' <<<"$output")" \
		'{"a":1250,"b":1.25,"c":"http://a.test/dir/a.jpg","d":"http://a.test/dir/me.png","e":[1,null,3000],"og:title":"soon"}'
	same "$stderr" "wash-select: field 'e:number[]=u' is null where what it found is not of its type"
	printf 'name,match,selector,field:n:number\na,a.test,p,b\n' >templates.csv
	same "$(on "$page" -t templates.csv | jq .n)" 1250
}

@test "fields may be dates, Markdown or clean HTML" {
	local page='<div><time datetime=2024-03-04T10:00Z>today</time><b>3. März 2024</b><main><h2>Use</h2>
		<p onclick=x()>Boil <a href=w>water</a>.<script>x()</script><button>Buy</button> <img src=k.jpg alt=Kettle></main>'
	same "$(on "$page" div -f a:date=time -f b:date=b -f c:markdown=main -f d:html=p | jq -c 'del(.href)')" \
		'{"a":"2024-03-04T10:00Z","b":"2024-03-03","c":"## Use\n\nBoil [water](http://a.test/dir/w). ![Kettle](http://a.test/dir/k.jpg)","d":"<p>Boil <a href=\"http://a.test/dir/w\">water</a>. <img src=\"http://a.test/dir/k.jpg\" alt=\"Kettle\"></p>"}'
}

@test "fields with no selector describe the page, unless they read the match" {
	local page='<html lang=cy><meta name=author content=Ann><h1 id=a>One</h1><p id=b>Two'
	same "$(on "$page" -f name=h1 -f 'by=meta[name=author]' -f lang=html@lang -f 'all[]=[id]')" \
		'{"name":"One","by":"Ann","lang":"cy","all":["One","Two"],"href":"http://a.test/dir/"}'
	same "$(on "$page" -f text= -f id=@id -f 'in=^h1' | jq -c 'del(.href)' | paste -sd' ')" \
		'{"text":"One","id":"a","in":"One"} {"text":"Two","id":"b","in":"One"}'
}

@test "columns never pass for another kind of record" {
	local page='<p><b>0.9</b><i>li</i><p><b>0.8</b><i>li</i>' name
	for name in confidence position timestamp; do
		wash-select p -f text=i -f tag=i -f "$name:number=b" <<<"$page" >rows
		same "$(wash-feed --unique -p "$name" rows | paste -sd' ')" '0.9 0.8'
		holds "$(wash-feed -f csv rows)" "text,tag,$name,href,source"$'\r'
	done
	echo '<table><tr><th>timestamp<th>content<tr><td>1<td>&lt;p&gt;x&lt;/p&gt;<tr><td>2<td>&lt;p&gt;x&lt;/p&gt;' |
		wash-select --table >rows
	same "$(wash-feed --unique -f jsonfeed rows | jq -r '.items[].content_html' | uniq -c | xargs)" \
		'2 <p>&lt;p&gt;x&lt;/p&gt;</p>'
}

@test "items that have one URL are different records" {
	linked '[{"@type":"WebSite","url":"http://a.test/"},{"@type":"Organization","url":"http://a.test/"}]' |
		wash-select --data >rows
	wash-feed --archive archive rows >/dev/null
	same "$(wash-feed --archive archive --unique -p @type rows | paste -sd' ')" 'WebSite Organization'
}

@test "a table's rows stay apart when its columns look like a page's fields" {
	wash-select -u http://a.test/ --table -f 'status:number=td:nth-child(2)' >rows <<<'<table><tr><th>url<th>status<th>type
		<tr><td>http://b.test/<td>200<td>text/html<tr><td>http://b.test/<td>404<td>text/html</table>'
	same "$(wash-feed --unique -p status rows | paste -sd' ')" '200 404'
}

@test "a cell gives what its form control shows" {
	same "$(table '<tr><th>A<th>B<th>C<tr><td><input type=hidden value=9><input value=3>
		<td><select><option>S<option selected>M</select><td><input type=submit value=Go>')" '{"A":"3","B":"M","C":""}'
}

@test "typed fields look past a placeholder, and at a value that is not shown" {
	same "$(on '<img src="data:image/gif;base64,R0l" data-src=a.jpg srcset="b.jpg 2x"><data value=1.250>some</data>' \
		-f src:image=img@src -f set:image=img@srcset -f n:number=data | jq -c 'del(.href)')" \
		'{"src":"http://a.test/dir/b.jpg","set":"http://a.test/dir/b.jpg","n":1.25}'
}
