LINKED += libbrotlidec libzstd
