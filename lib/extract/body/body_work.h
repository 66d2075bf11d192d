/* What the steps of finding a body share with each other and with training. */
#ifndef WASH_BODY_WORK_H
#define WASH_BODY_WORK_H

#include "extract/body/body.h"
#include "extract/body/stems.h"
#include "extract/model/model.h"
#include "page/elements.h"

/* The roles that the models see are those before this one. */
#define BODY_ROLE_END ROLE_QUALIFIER
#define SHORT_SIZE 64 /* of a block that may be a mere label */

#define TOPIC_LIMIT 8
#define TOPIC_BITS 12

enum page_kind { KIND_ARTICLE, KIND_FORUM, KIND_OTHER, KIND_COUNT };

/* In rising order of how much a block that ends so is like a sentence. */
enum mark {
	MARK_ARROW,
	MARK_ELLIPSIS,
	MARK_SYMBOL,
	MARK_DIGIT,
	MARK_CAPITAL,
	MARK_LETTER,
	MARK_BRACKET,
	MARK_COLON,
	MARK_COMMA,
	MARK_QUESTION,
	MARK_QUOTE,
	MARK_STOP,
};

/* The weights of some stems, added up. */
struct body_meaning {
	int16_t body, inner;
};

/* What an element hands down to the text in it. */
enum body_style {
	STYLE_LINK = 1 << 0,
	STYLE_BOLD = 1 << 1,
	STYLE_ITALIC = 1 << 2,
	STYLE_CONTROL = 1 << 3,
	STYLE_HIDDEN = 1 << 4,
	STYLE_MUTED = 1 << 5, /* hidden within a line, so in no block */
	STYLE_CAPTION = 1 << 6,
	STYLE_CENTRED = 1 << 7,
};

/* Sums over some blocks. */
struct body_totals {
	uint32_t count, size, link_size;
	uint32_t teasers; /* blocks that are a link as long as a headline */
	uint32_t echoes;  /* blocks whose text comes again in the page */
	uint32_t prices;  /* short blocks with one; counted with `mass` */
	float prose;      /* the size of what reads as running text */
	float mass;       /* size times score */
};

/* An element that holds text. Boxes are in the page's order; 0 is the page. */
struct box {
	node_id node;
	uint32_t parent;
	uint32_t line;  /* the nearest box, from this one up, that is a block */
	uint32_t wider; /* the nearest box above that has more blocks */
	uint32_t joint; /* the nearest, from this up, around the headline */
	uint32_t branch; /* the widest around this that is clear of the core */
	uint32_t name;   /* its element's likeness */
	uint32_t roles;  /* those that the models see */
	uint32_t path, tag_path; /* groups: of like names from the top; tags */
	uint32_t rank;           /* among the boxes of its path */
	uint32_t first_block;
	struct body_totals totals;
	float density; /* prose in and just under it */
	struct body_meaning meaning;
	uint16_t depth;
	uint8_t style, tag;
};

/* What a box and those around it say of each block inside. */
struct body_lineage {
	/* By role: the share of the page in the nearest box that has it. */
	uint8_t roles[BODY_ROLE_END];
	uint32_t item; /* the nearest box that is one of several alike */
	uint8_t density, steps;
	uint8_t other_articles; /* <article> elements without the headline */
	/* Weights of names: of all boxes, and those clear of the headline. */
	int16_t sum, apart, inner, least, least_inner, most;
};

/* The boxes that have one path, and the blocks that are those boxes' own. */
struct body_group {
	uint32_t box_count;
	struct body_totals totals;
};

/* What is known of a block besides `struct block`. */
struct body_detail {
	uint32_t offset; /* of its text */
	uint32_t holder; /* the smallest box around all its text */
	uint32_t line;   /* the box of its element */
	uint32_t twin;   /* the first block with the same text */
	uint32_t bold_size, italic_size, control_size;
	uint32_t heading;             /* the last one up to here, or 0 */
	uint16_t topics[TOPIC_LIMIT]; /* hashes of its longer words */
	float prose, prose_before;
	float prose_behind, prose_ahead; /* fading with distance */
	struct body_meaning meaning;
	uint16_t spaces, stops, commas, digits, capitals, wide, prices;
	uint16_t copies; /* of its text, if it is the first */
	uint8_t links, stem_count, topic_count;
	uint8_t in_title, in_description, in_site; /* stems that they share */
	uint8_t rivals; /* blocks like the headline, since the headline */
	uint8_t pictures, fields; /* since the block before */
	uint8_t opening, ending;
	uint16_t text_roles;
	bool is_boilerplate; /* plainly so by its names: it is never scored */
	bool after_break, opens_linked, ends_linked;
};

/* What the first scores say of one side of a block. */
struct body_side {
	float near, far; /* mean scores, fading with distance */
	float mass;      /* all there is on this side */
	uint32_t sure;   /* the nearest block that is likely body, plus one */
};

/* What often marks the end of a body. */
enum body_barrier {
	BARRIER_WASTE, /* unlikely text */
	BARRIER_TEASER,
	BARRIER_COMMENT,
	BARRIER_FIELD,
	BARRIER_FOOT,
	BARRIER_HEADING,
	BARRIER_COUNT
};

struct body_context {
	struct body_side behind, ahead;
	/* How much of each lies between the body's start and here. */
	float barriers[BARRIER_COUNT];
	float odds; /* the first score, as log-odds */
};

/* How many elements of some sorts the page has, outside its menus. */
struct body_census {
	uint32_t code, pictures, fields;
	uint32_t passwords, passwords_aside; /* in the content, and beside it */
};

struct body_work {
	struct page *page;
	struct document *document;
	struct buffer text; /* of all blocks */
	struct buffer scratch;
	VECTOR(uint32_t) box_of; /* by node; 0 if it has none */
	VECTOR(struct box) boxes;
	VECTOR(struct body_lineage) lineages; /* by box */
	VECTOR(struct body_group) groups;
	VECTOR(struct body_detail) details;   /* by block */
	VECTOR(struct body_context) contexts; /* by block */
	VECTOR(struct body_naming) namings;   /* by page_name_number() */
	struct numbering numbering;
	bool seen[LEXICON_SIZE]; /* whether the page has each entry */
	uint16_t seen_slots[LEXICON_SIZE + 1]; /* those that it has */
	size_t seen_count;
	int type_weights[PAGE_TYPE_COUNT]; /* what they say together */
	struct body_census census;
	uint32_t headline; /* its last block plus one, or 0 */
	uint32_t story;    /* the <article> around the headline, or 0 */
	uint32_t home;     /* the smallest box with the headline and prose */
	uint32_t lead;     /* the block that the description quotes, plus one */
	span title;
	role_set title_roles;
	uint32_t densest; /* the box with the greatest density */
	uint32_t core;    /* the box that best fits the scores */
	float core_fit, top_score;
	float kinds[KIND_COUNT]; /* the chance of each */
	/* Each first feature times the likely size, summed over the blocks. */
	float profile[FEATURE_LIMIT], profile_mass;
	size_t profile_size;
	unsigned barred; /* the flags of blocks that are not to be kept */
	uint32_t start;  /* the block at which the body seems to start */
	uint8_t topics[1 << TOPIC_BITS]; /* how many likely blocks have each */
	feature_column columns[FEATURE_LIMIT];
};

/* What the lexicon says of a class, an id or the like. */
struct body_naming {
	struct body_meaning meaning;
	bool is_weighed;
};

static inline uint8_t feature_of_weight(int weight)
{
	return (uint8_t)MINIMUM(MAXIMUM(128 + weight / 2, 0), 255);
}

static inline span block_text(const struct body *body, size_t index)
{
	return (span){body->work->text.data +
			      body->work->details.items[index].offset,
		      body->blocks.items[index].size};
}

static inline struct body_detail *detail_at(const struct body *body,
					    size_t index)
{
	return &body->work->details.items[index];
}

static inline struct box *box_at(const struct body_work *work, uint32_t index)
{
	return &work->boxes.items[index];
}

static inline bool box_contains(const struct body_work *work, uint32_t outer,
				uint32_t inner)
{
	return html_contains(work->document, box_at(work, outer)->node,
			     box_at(work, inner)->node);
}

/* The nearest box around a block that holds other blocks too. */
static inline uint32_t box_around(const struct body_work *work, size_t block)
{
	uint32_t holder = work->details.items[block].holder;
	const struct box *box = box_at(work, holder);

	return box->totals.count > 1 ? holder : box->wider;
}

static inline bool block_is_teaser(const struct block *block)
{
	return block->size > 25 && block->link_size > block->size / 4 * 3;
}

/* boxes.c */
void boxes_begin(struct body_work *work);
uint32_t box_make(struct body_work *work, node_id element);
/* For the trainer, which must learn the stems that box_make weighs. */
void box_add_stems(struct stems *stems, struct page *page, node_id element);
struct body_meaning stems_weigh(struct body_work *work,
				const struct stems *stems);
void stems_weigh_page(struct body_work *work);

/* blocks.c */
void blocks_cut(struct body *body, node_id headline, bool with_menus);

/* block_texts.c */
void texts_find_twins(struct body *body);
void texts_measure(struct body *body, struct page *page,
		   const struct title *title);
void stems_add_page(struct stems *stems, struct body_work *work,
		    struct page *page);

/* box_totals.c */
void boxes_total(struct body *body);

/* block_features.c */
void features_of_block(struct feature_row *row, const struct body *body,
		       size_t index);

/* context.c */
void context_gather(struct body *body);
void features_of_context(struct feature_row *row, const struct body *body,
			 size_t index);

/* block_scores.c */
typedef bool block_test(const struct body *body, size_t index);
typedef void block_describer(struct feature_row *row, const struct body *body,
			     size_t index);
void score_first(struct body *body);
bool score_needs_first(const struct body *body, size_t index);
bool score_needs_second(const struct body *body, size_t index);
void score_second(struct body *body);

/* choose.c */
void choose_blocks(struct body *body);

/* page_type.c */
void features_of_page(struct feature_row *row, const struct body *body);
void features_of_wall(struct feature_row *row, const struct body *body);
void page_type_judge(struct body *body);
bool page_type_may_be_wall(const struct body *body);
bool page_type_is_wall(const struct body *body);

/* confidence.c */
void features_of_choice(struct feature_row *row, const struct body *body);
float confidence_of(const struct body *body);

/* Whether a block is body, by its own features. */
MODEL(body_first_model, features_of_block);

/* Whether a page is an article, and if not, which other type it has. */
MODEL(body_is_article_model, features_of_page);
MODEL(body_is_forum_model, features_of_page);
MODEL(body_is_product_model, features_of_page);
MODEL(body_is_listing_model, features_of_page);
MODEL(body_is_documentation_model, features_of_page);
MODEL(body_is_other_model, features_of_page);

/* Whether it is a wall, given the chosen text. */
MODEL(body_is_wall_model, features_of_wall);

/* For each kind of page: whether a block is body, given all first scores. */
MODEL(body_article_model, features_of_context);
MODEL(body_forum_model, features_of_context);
MODEL(body_other_model, features_of_context);

/* The F1 of the chosen text. */
MODEL(body_confidence_model, features_of_choice);

/* declared_body.c */
void declared_consider(struct body *body, struct page *page);

/* body.c: makes `body->work` if need be, and measures the page's blocks. */
void body_prepare(struct body *body, struct page *page,
		  const struct title *title);

/* The rest of body_find. */
void body_decide(struct body *body, struct page *page);

#endif
