/* Finds where the items of a stream begin and end, as its bytes arrive. */
#ifndef WASH_SPLITTER_H
#define WASH_SPLITTER_H

#include "core/record/reader.h"

/* Zero but for the first two at first. Offsets are into the bytes held. */
struct splitter {
	enum item_kind kind;
	bool by_line;   /* every line is an item, whatever it holds */
	size_t start;   /* of the item being read; all before it is done with */
	size_t scanned; /* so far, so that no byte is looked at twice */
	size_t lines;   /* line breaks before `scanned` */
	size_t first_line;
	enum {
		SPLIT_BETWEEN,
		SPLIT_LINE,
		SPLIT_BRACKETS, /* a record on several lines, or in an array */
	} state;
	size_t depth;
	bool in_array, in_string, escaping;
};

/* Adds the items that are now whole to the batch. */
void splitter_run(struct splitter *splitter, span bytes, bool at_end,
		  struct batch *batch);

/* Tells the splitter that the first `size` bytes are no longer held. */
void splitter_forget(struct splitter *splitter, size_t size);

/* Whether the text starts like a JSON array of records. */
enum splitter_answer { ANSWER_NO, ANSWER_YES, ANSWER_NOT_YET };
enum splitter_answer splitter_sees_array(span text);

#endif
