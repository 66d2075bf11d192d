#!/usr/bin/env bats
# wash-select --product.
# shellcheck disable=SC2016 # dollars are prices here
load common

# product FIELDS BODY [JSON-LD]: these columns of a kettle's page.
product() {
	wash-select --product -u "${URL:-https://a.test/kettle}" -p "$1" <<<"<html lang=en>
		<title>Blue kettle | Acme Stores</title><script type=application/ld+json>${3:-}</script>
		<header><img src=/logo.png><a class=minicart href=/cart>\$0.00</a><p>Free shipping over \$50</header>
		<main><div><img src=/i/kettle.jpg></div><h1>Blue kettle</h1>$2</main>
		<div><h2>Others</h2><div><a href=/pan><img src=/i/pan.jpg></a><a href=/pan>Pan</a>
		<span class=price>\$7.00</span><p>Sold out</div></div>" | tr '\t' '|'
}

# declared OFFERS
declared() {
	echo "{\"@type\":\"Product\",\"name\":\"Blue kettle\",\"sku\":\"K-100\",\"gtin13\":\"4006381333931\",
		\"brand\":{\"@type\":\"Brand\",\"name\":\"Acme\"},\"image\":[{\"url\":\"/big.jpg\"}],
		\"aggregateRating\":{\"ratingValue\":\"9\",\"bestRating\":10},\"offers\":$1}"
}

ALL=title,price,currency,sku,gtin,brand,availability,rating,image
OFFER='{"price":"24.00","priceCurrency":"CAD","availability":"https://schema.org/InStock"}'

@test "structured data gives every column" {
	same "$(product $ALL '<p class=price>$24.00' "$(declared "$OFFER")")" \
		'Blue kettle|24|CAD|K-100|4006381333931|Acme|InStock|4.5|https://a.test/big.jpg'
}

@test "so does a page with none" {
	same "$(product $ALL '<div class=rating>4.2 out of 5</div><p>Was £30.00</p><p>£24<sup>50</sup></p>
		<p>You save £5.50</p><button>Add to basket</button>
		<dl><dt>Brand<dd>Acme<dt>EAN<dd>4006381333931</dl><p>Product code: K-100')" \
		'Blue kettle|24.5|GBP|K-100|4006381333931|Acme|InStock|4.2|https://a.test/i/kettle.jpg'
}

@test "the page overrules structured data that it contradicts" {
	same "$(product price,currency '<p class=price><s>$24.00</s> $18.00' "$(declared "$OFFER")")" '18|CAD'
	same "$(product price '<p class=price>$19.00' "$(declared "$OFFER")")" 19
	same "$(product availability '<p>Out of stock</p><button disabled>Add to cart</button>' "$(declared "$OFFER")")" OutOfStock
	same "$(product sku '<p>SKU: Z-77' "$(declared "$OFFER")")" Z-77
}

@test "but not where it shows no price, or one size is sold out" {
	same "$(product price,availability '<label>Small <i>Sold out</i></label><button>Add to cart</button>' \
		"$(declared "$OFFER")")" '24|InStock'
}

@test "of several offers, the one that the URL names or the page shows counts" {
	offers='[{"price":10,"sku":"S"},{"price":12,"url":"/kettle?v=2"},{"price":14,"availability":"OutOfStock"}]'
	same "$(URL='https://a.test/kettle?v=2' product price '<p class=price>$10' "$(declared "$offers")")" 12
	same "$(product price,availability '<p class=price>$14' "$(declared "$offers")")" '14|OutOfStock'
}

@test "another product's price, stock and data are not this one's" {
	others='[{"@type":"Product","name":"Pan","offers":{"price":7}},{"@type":"Product","name":"Cup","sku":"C-1"}]'
	same "$(product title,price,sku,availability '<p>Ask us.' "$others")" 'Blue kettle|||'
}

@test "a code in the URL is the SKU of last resort, and a GTIN must check" {
	same "$(URL=https://a.test/item/B00KETTLE9 product sku,gtin '<p>EAN: 4006381333932')" 'B00KETTLE9|'
}

@test "offers that refer to themselves end" {
	same "$(product price '' "$(declared '{"@id":"#o","price":3,"offers":[{"@id":"#o"},{"@id":"#o"}]}')")" 3
}

@test "a page's last text is read, and it may have none" {
	same "$(wash-select --product -p price <<<'<h1>Kettle</h1><p>£4')" 4
	same "$(wash-select --product -p availability <<<'<h1>Kettle</h1><p>Sold out')" OutOfStock
	same "$(wash-select --product <<<'<p>')" '{"href":null,"source":null}'
}

@test "a label makes a rating, where no class does" {
	same "$(product rating '<p>$5.00<p>Note : 4,5/5 (12 avis)')" 4.5
	same "$(product price,rating '<p>$5.00<p>Size: 4.5/5')" '5|'
}

@test "of the SKUs in a script, the one beside the product's name is its own" {
	local other
	other=$(printf '{"name":"Pan","sku":"PAN-1","about":"%0400d"}' 0)
	same "$(product sku "<script>all=[$other,{\"name\":\"Blue kettle\",\"sku\":\"KET-2\"}]</script>")" KET-2
	same "$(product sku "<script>all=[$other,{\"sku\":\"POT-3\"}]</script>")" ''
}

@test "a verdict on stock may follow an apology" {
	local text
	for text in 'Leider ausverkauft' 'Sorry, this item is temporarily out of stock.' 'Ce produit est épuisé'; do
		same "$(product availability "<b class=price>\$5.00</b><p>$text")" OutOfStock
	done
	same "$(product availability '<b class=price>$5.00</b><p>Almost sold out')" InStock
}

@test "a price in a link to its own page is the product's" {
	same "$(product price '<a href="https://a.test/kettle#buy">$20</a><p>Gift box <b>$5</b>')" 20
}

@test "only a picture's own name makes it the site's" {
	local page='<meta property=og:image:secure_url content=https://a.test/sites/default/files/blue-kettle.jpg><h1>Kettle</h1><p>$20'
	same "$(wash-select --product -p image <<<"$page")" https://a.test/sites/default/files/blue-kettle.jpg
	holds "$(wash-density -p images <<<"$page")" blue-kettle.jpg
}

@test "a wall, or a redirect back to the listing, is no product" {
	run -1 wash-select --product <<<'<title>Just a moment...</title><h1>Checking your browser</h1><p>Enable JavaScript and cookies to continue'
	holds "$output" 'standard input: this looks like a bot check'
	lacks "$output" '"title"'
	run -1 wash-select --product <<<'{"href":"https://a.test/shop/pan.html","source":"https://a.test/shop/?page=2","url":"https://a.test/shop/",'\
'"requested":"https://a.test/shop/pan.html","status":200,"type":"text/html","html":"<h1>Kitchen</h1><p>$7<button>Add to cart</button>"}'
	holds "$output" 'leads back to its listing'
	lacks "$output" '"title"'
}
