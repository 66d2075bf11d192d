static const struct trees title_model = {0};
