/*
 * SIGN(name, belief, words for --explain). A belief is the weight, in log-odds,
 * that tests/train/news.py starts from; the fitted weight keeps its sign.
 */
SIGN(LINK, -2.5, "any link")

SIGN(DAY, 4.0, "date in the path")
SIGN(MONTH, 3.5, "date in the path (year and month)")
SIGN(YEAR_FOLDER, 1.0, "year in the path")

SIGN(SLUG_3, 1.0, "slug of three words")
SIGN(SLUG_4, 2.2, "slug of four words")
SIGN(SLUG_5, 3.5, "slug of many words")
SIGN(SLUG_6, 4.2, "slug of many words")
SIGN(SLUG_8, 5.0, "slug of many words")
SIGN(SLUG_IS_FOLDER, -1.5, "a page below the slug")
SIGN(SLUG_OF_SECTIONS, -2.0, "slug of section names")
SIGN(SLUG_NAMES_SITE, -1.0, "slug names the site")
SIGN(SLUG_UTILITY, -1.5, "legal, account or help word")

SIGN(ID_3, 0.7, "short number")
SIGN(ID_4, 1.8, "numeric id")
SIGN(ID_5, 2.5, "numeric id")
SIGN(ID_6, 3.3, "long numeric id")
SIGN(ID_CODE, 2.5, "id of letters and digits")
SIGN(ID_IS_PART, 0.8, "id stands alone")
SIGN(ID_AFTER_STORY_WORD, 1.5, "id follows a word for a story")
SIGN(ID_AFTER_NAME, -1.2, "id follows a short name")
SIGN(ID_OF_FOLDER, -1.5, "a page below the id")
SIGN(ID_IN_QUERY, 4.0, "story id in the query")
SIGN(KEPT_QUERY, 4.0, "parameter named by --keep-query")

SIGN(STORY_FOLDER, 1.0, "folder of stories")
SIGN(LISTING_FOLDER, -5.0, "tag, topic or author page")
SIGN(COLLECTION_FOLDER, -1.2, "folder of shows or sections")
SIGN(SERVICE_FOLDER, -5.0, "legal, account or help folder")
SIGN(COMMERCE_FOLDER, -2.5, "folder of offers, events or pastimes")
SIGN(LAST_IS_SECTION, -2.0, "ends in a section's name")
SIGN(LAST_IS_UTILITY, -3.0, "ends in a utility page's name")
SIGN(PAGE_NUMBER, -2.0, "page of a list")
SIGN(ONE_PART, -0.3, "one-part path")
SIGN(DEEP, 0.3, "deep path")
SIGN(PAGE_ENDING, 0.5, "ends in .html or the like")

SIGN(SERVICE_HOST, -4.0, "account, help or shop subdomain")
SIGN(OTHER_SITE, -0.7, "on another site")

SIGN(TEXT_1, -1.5, "text of a word or two")
SIGN(TEXT_3, -0.8, "text of three or four words")
SIGN(TEXT_5, 1.0, "text like a short headline")
SIGN(TEXT_7, 2.0, "text like a headline")
SIGN(TEXT_LEADS_ON, 0.5, "text such as \"read more\"")
SIGN(TEXT_UTILITY, -1.5, "text names a utility page")
