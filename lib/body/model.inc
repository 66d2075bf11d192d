/* One split by hand, on the densest box's reach, until a model is trained. */
static const struct lexicon_entry lexicon[LEXICON_SIZE] = {{0}};
static const struct tree stump[] = {{1, -4, 32767}};
static const struct split density[] = {{32, 230, -4, 4}};
static const struct trees first = {stump, density, 1, 0};
static const struct trees second = {stump, density, 1, 0};
static const struct trees confidence = {stump, density, 0, 0};
