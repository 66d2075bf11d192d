#!/usr/bin/env bats
# How wash-density writes maths, code, notes, callouts, tables and players.
# shellcheck disable=SC2016 # dollar signs are maths here
load common

# form FIELD HTML: that field of a body that is all kept.
form() {
	printf '<!doctype html><main>%s</main>' "$2" |
		wash-density --body main -u https://example.org/page -p "$1"
}

rendered() {
	form markdown "$1" | cmark-gfm --unsafe -e autolink -e table -e footnotes -e tasklist
}

@test "MathML becomes TeX" {
	same "$(form text '<p>So <math><msup><mrow><mo>(</mo><mi>a</mi><mo>+</mo><mi>b</mi><mo>)</mo></mrow><mn>2</mn></msup>
		<mo>−</mo><mroot><mi>x</mi><mn>3</mn></mroot><mi>sin</mi><mover><mi>v</mi><mo>→</mo></mover></math>.')" \
		'So ${(a+b)}^{2}-\sqrt[3]{x}\sin \vec{v}$.'
	same "$(form markdown '<p>Take<math display=block><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>0</mn></mtd></mtr>
		<mtr><mtd><mtext>50%</mtext></mtd><mtd><mi>n</mi></mtd></mtr></mtable></math>next')" \
		$'Take\n\n$$\\begin{matrix}1 & 0 \\\\ \\text{50\\%} & n\\end{matrix}$$\n\nnext'
}

@test "each renderer's formula comes out once" {
	local formulas=(
		'<span class=MathJax_Preview>x2</span><span class=MathJax><nobr>x2</nobr><math><mi>x</mi></math></span><script type="math/tex">x^2</script>'
		'<mjx-container class=MathJax><svg></svg><mjx-assistive-mml><math alttext="x^2"><mi>x</mi></math></mjx-assistive-mml></mjx-container>'
		'<span class=katex><span class=katex-mathml><math><semantics><mi>x</mi><annotation encoding=application/x-tex>x^2</annotation></semantics></math></span><span class=katex-html>x2</span></span>'
		'<img class=latex src="/latex.php?latex=x%5E2" alt="x^2">'
		'<img class=formulaInl src=form_1.png alt="$ x^2 $">'
		'<span class="math inline">\(x^2\)</span>'
		'\( x^2 \)' '$x^2$'
	)
	for formula in "${formulas[@]}"; do
		for field in text markdown; do
			same "$(form $field "<p>Let $formula grow.")" 'Let $x^2$ grow.'
		done
	done
}

@test "TeX over several lines is one formula, and prices and variables are none" {
	same "$(form markdown '<p>\[ a_1 = b_1 \\<br> c_{2} * d \]')" '$$a_1 = b_1 \\ c_{2} * d$$'
	for text in 'It costs $5, or $6 with *tea*.' 'From $5-$10 a_' 'Set $HOME/$USER to [x]' 'Rated $$ or $$$ [sic]'; do
		same "$(form text "<p>$text")" "$text"
		same "$(rendered "<p>$text")" "<p>$text</p>"
	done
}

@test "TeX holds no tag or link for a reader that knows no maths" {
	output=$(rendered '<p>$$x_1 &lt;img src=x onerror=a()&gt; [y](javascript:a()) &lt;!-- $$')
	lacks "$output" '<img'
	lacks "$output" '<a '
	lacks "$output" '<!--'
	same "$(form content '<p>\(a&lt;b\)')" '<p>$a&lt;b$</p>'
	holds "$(form markdown '<table><tr><th>a<th>b<tr><td>\(|x|\)<td>1</table>')" '| $\vert{}x\vert{}$ | 1 |'
}

@test "a power or an index never merges with its number" {
	same "$(form text '<p>10<sup>−3</sup> 2<sup>n+1</sup> 5<sup>x</sup> log<sub>2</sub> 101<sub>2</sub> H<sub>2</sub>O 4<sup>th</sup> 1<sup>1</sup>/<sub>2</sub>')" \
		'10⁻³ 2^(n+1) 5^x log2 101₂ H2O 4th 1¹/₂'
}

@test "notes are numbered, come last, and lose their own numbers and back links" {
	local page='<p>In 1538<sup class=reference><a href="#cite_note-a">[7]</a></sup> and<a href="page#n2"><sup>2</sup></a>: so<sup><a href="#cite_note-a">[7]</a></sup>.
		<ol><li id=cite_note-a><span class=mw-cite-backlink><a href=#r>^</a></span> 7 ships sank.</ol>
		<p><a name=n2></a>2. From the <em>rolls</em>. <a href=#r2>↩</a><p>The end.'
	same "$(form markdown "$page")" $'In 1538[^1] and[^2]\\: so[^1].\n\nThe end.\n\n[^1]: 7 ships sank.\n\n[^2]: From the *rolls*.'
	same "$(form text "$page")" $'In 1538[1] and[2]: so[1].\n\nThe end.\n\n[1] 7 ships sank.\n\n[2] From the rolls.'
	holds "$(rendered "$page")" 'class="footnotes"'
}

@test "callouts name their kind once, and tasks keep their state" {
	same "$(form markdown '<p>First.<div class="admonition tip"><p class=admonition-title>Tip</p><p>Book early.</div>
		<aside class="callout callout-danger"><b>Storms</b><p>Stay in.</aside>')" \
		$'First.\n\n> [!TIP]\n> Book early.\n\n> [!CAUTION]\n> **Storms**\n>\n> Stay in.'
	same "$(form markdown '<ul><li><label><input type=checkbox checked>Oars</label><li><p><input type=checkbox> Sail</ul>')" \
		$'- [x] Oars\n- [ ] Sail'
}

@test "code keeps its lines and loses its numbers, labels and buttons" {
	local blocks=(
		'<pre><code><span class=line>if a:</span><span class=line></span><span class=line>  b()</span></code></pre>'
		$'<pre><span class="line">if a:</span>\n<span class="line"></span>\n<span class="line">  b()</span></pre>'
		'<pre><div class=code-header>Python<button>Copy</button></div><code><div>if a:</div><div><br></div><div>  b()</div></code></pre>'
		$'<div class=fragment><div class=line><span class=lineno> 1</span>if a:</div>\n <div class=line></div>\n <div class=line>  b()</div>\n</div>'
		$'<div><code>if a:\n\n  b()</code></div>'
		'<table class=highlight><tr><td class=blob-num data-line-number=1><td class=blob-code>if a:<tr><td><td class=blob-code><tr><td><td class=blob-code>  b()</table>'
	)
	for block in "${blocks[@]}"; do
		same "$(form markdown "<p>Run:</p>$block")" $'Run:\n\n```\nif a:\n\n  b()\n```'
	done
}

@test "a table keeps its columns in text, and icons give their labels" {
	same "$(form text '<table><tr><th>a<th>b<th>c<tr><td colspan=2>wide<td><i class="fa fa-check"></i>
		<tr><td><td><svg><title>No</title></svg><td><span class=sr-only>Yes</span></table>')" $'a\tb\tc\nwide\t\t✓\n\tNo\tYes'
}

@test "players become links, and adverts and scripts do not" {
	local page='<p>Listen:</p><audio controls><source src=/talk.mp3></audio><iframe src="https://player.example.com/v/1" title="The vote"></iframe>
		<iframe src="https://ads.example.com/embed/2"></iframe><video src="javascript:a()"></video><p>End.'
	same "$(form markdown "$page")" $'Listen:\n\n[Audio](https://example.org/talk.mp3)\n\n[The vote](https://player.example.com/v/1)\n\nEnd.'
	same "$(form text,markdown "$page" | cut -f1)" 'Listen: End.'
}

@test "bare URLs survive the autolinker" {
	holds "$(rendered '<p>See https://example.org/_a/~b*c, or (https://example.org/d).')" \
		'href="https://example.org/_a/~b*c">https://example.org/_a/~b*c</a>, or (<a href="https://example.org/d">'
}

@test "streamed parts take their places, inside one another too" {
	same "$(form text '<p>One.</p><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>Four.</p></main>
		<div hidden id="S:0"><p>Two.</p><template id="P:1"></template></div><div hidden id="S:1"><p>Three.</p></div>' | xargs)" \
		'One. Two. Three. Four.'
}

@test "an unclosed title or a self-closed script or frame does not swallow the page" {
	for head in '<title>Ferry<link rel=icon href=a></head>' '<title>Ferry</title><script src="a.js" /></head>' '<title/><style/></head>'; do
		same "$(wash-select p -p text <<<"<html><head>$head<body><p>Story</p><svg><title>a</title></svg><script>b</script>")" Story
	done
}

@test "variables, names, escaped brackets and photographs are no formulas" {
	for text in 'Use $a=$b or $x+$y' 'Set $dir\bin;$path' 'By Ke$ha, 5$/10$ each' 'US$5/NZ$ 7' 'See \[1\] and \(this note\)'; do
		same "$(form text "<p>$text")" "$text"
		same "$(rendered "<p>$text")" "<p>$text</p>"
		holds "$(form markdown "<p>$text")" "\\"
	done
	same "$(form markdown '<p>The $n$th m$^2$, $a_1$')" 'The $n$th m$^2$, $a_1$'
	lacks "$(form markdown '<p class=formula-1>Won. <img src=a.jpg alt="The winner at Monza">')" '$'
}

@test "a note is found however its name is escaped, and behind an empty anchor" {
	for note in '<p id="n&#95;é">Sank.' '<div><a name="n_é"></a> <p>Sank.</div>' '<p id="n_é"></p><p>Sank.'; do
		same "$(form markdown "<p>Ships<sup><a href='#n_%C3%A9'>1</a></sup></p>$note")" $'Ships[^1]\n\n[^1]: Sank.'
	done
}

@test "notes that share a block stay in it" {
	same "$(form text '<p>A<sup><a href=#a>[1]</a></sup> b<sup><a href=#b>[2]</a></sup>
		<p><a name=a></a>1. One<br><a name=b></a>2. Two<p>End.')" $'A[1] b[2]\n\n1. One\n2. Two\n\nEnd.'
}

@test "code loses linked line numbers and tooltips, but not its output" {
	local blocks=(
		$'<table><tr><td><pre><code><span class=lnt><a href=#l1>1</a>\n</span></code></pre><td><pre>ls\na.txt</pre></table>'
		'<div class=fragment><div class=line>ls</div><div class=line>a.txt</div><div class=ttc>Lists files</div></div>'
		$'<pre><code>ls</code>\n<samp>a.txt</samp></pre>'
	)
	for block in "${blocks[@]}"; do
		same "$(form markdown "<p>Run:</p>$block")" $'Run:\n\n```\nls\na.txt\n```'
	done
	lacks "$(form markdown $'<p>So:</p><div class=highlight>We won<br>the\nprize.</div>')" '```'
}

@test "a heading keeps its words inside a permalink, and loses the sign" {
	same "$(form markdown '<h1>The guide</h1><p>A.<h2><a class=headerlink href=#i>Install</a></h2><p>B.<h2><a href=#u>◆&nbsp;</a>Use</h2><p>C.')" \
		$'A.\n\n## Install\n\nB.\n\n## Use\n\nC.'
}

@test "a signature stays on one line, and a parameter apart from its type" {
	same "$(form text '<table><tr><td>int add<td>(<td>int a<td>)</table><dl><dt><b>a</b><span class=classifier>int</span></dl>')" \
		$'int add ( int a )\n\na int'
}

@test "a comment in TeX ends with its line, and a last per cent sign is none" {
	same "$(form text $'<p>So <script type=math/tex>a % why\n+ 5%</script>')" 'So $a + 5\%$'
}

@test "a wiki's links for jumping to its menus go" {
	same "$(form text '<a class=mw-jump-link href=#nav>Jump to navigation</a><p>Story.')" Story.
}

@test "code in a table keeps its lines, whatever element holds it" {
	holds "$(form markdown '<table><tr><th>a<th>b<tr><td><div class=fragment><div class=line>x</div>
		<div class=line>  y</div></div><td>2</table>')" $'```\nx\n  y\n```'
}

@test "a note keeps its picture" {
	same "$(form markdown '<p>So<sup><a href=#n>1</a></sup><p id=n>See <img src=/a.png alt=Chart width=600 height=400>')" \
		$'So[^1]\n\n[^1]: See ![Chart](https://example.org/a.png)'
}

@test "a list that counts down, or skips, keeps its numbers" {
	same "$(form markdown '<ol reversed><li>a<li>b</ol><p>and<ol><li>c<li value=7>d<li>e</ol>')" \
		$'2. a\n1. b\n\nand\n\n1. c\n7. d\n8. e'
	holds "$(form content '<ol><li>c<li value=7>d</ol>')" '<li value="7">d'
}

@test "a table of ARIA roles is a table, unless it has text outside its cells" {
	local rows='<p role=row><b role=columnheader>Item</b><b role=columnheader>Cost</b><p role=row><span role=cell>Roads</span><span role=cell>12</span>'
	holds "$(form markdown "<div role=table>$rows</div>")" '| Roads | 12 |'
	holds "$(form text "<div role=table><p>In thousands$rows</div>")" 'In thousands'
}

@test "a cell with no text says the same in Markdown and in --table" {
	local table='<table><tr><th>A<th>B<th>C<tr><td><span class=sr-only>Yes</span><td><input value=7>
		<td><select><option>a<option selected>b</select><tr><td>No<td>8<td>c</table>'
	holds "$(wash-density -p markdown <<<"<h1>Plans</h1><p>$(seq -f 'The word%g is here.' 40 | xargs)$table")" '| Yes | 7 | b |'
	same "$(wash-select --table -p A,B,C <<<"$table" | head -1)" $'Yes\t7\tb'
}

@test "a heading's link to itself is dropped, however it is written" {
	same "$(form markdown '<h1>Harbour</h1><h2 id=a><a href="https://example.org/page#a">Tides</a></h2><p>High')" $'## Tides\n\nHigh'
}
