/* --product: a row for each page. */
#include "extract/products/product.h"
#include "page/completeness.h"
#include "page/shell.h"
#include "scrape/mode.h"

static void find(struct mode_work *work)
{
	vector_push(&work->rows, EXCERPT_OF_PAGE);
}

/* Such a page's row would take the place of the product's in a database. */
static const char *why_no_product(struct mode_work *work,
				  const struct product *product)
{
	struct record_kind kind;
	record_kind(&kind, work->input);
	if (completeness_was_sent_back(work->input, &kind))
		return "the product's URL leads back to its listing or to the front page";
	/* One that scripts build may still name and picture its product. */
	bool is_described = product->image.size && page_is_shell(work->page);
	return !product->is_offered && !is_described &&
			       wall_check_page(work->wall_check, work->page)
		       ? WALL_MESSAGE
		       : NULL;
}

static bool fill(struct mode_work *work, size_t index, struct record *row)
{
	static const char *const availabilities[] = {NULL, "InStock",
						     "OutOfStock"};
	struct product product;
	(void)index;
	product_find(&product, work->state, work->page);
	work->fault = why_no_product(work, &product);
	if (work->fault)
		return false;
	mode_add_text(row, "title", product.title);
	if (product.price)
		mode_add_number(row, "price", product.price);
	mode_add_text(row, "currency", product.currency);
	mode_add_text(row, "sku", product.sku);
	mode_add_text(row, "gtin", product.gtin);
	mode_add_text(row, "brand", product.brand);
	mode_add_text(row, "availability",
		      span_of(availabilities[product.availability]));
	if (product.rating)
		mode_add_number(row, "rating", product.rating);
	mode_add_text(row, "image", product.image);
	record_lend_text(row, "href", work->page->url);
	return true;
}

static void free_title(void *title)
{
	title_free(title);
}

const struct mode product_mode = {
	.option = "--product",
	.sought = "a product",
	.columns =
		"title price currency sku gtin brand availability rating image href",
	.state_size = sizeof(struct title),
	.find = find,
	.fill = fill,
	.free = free_title,
};
