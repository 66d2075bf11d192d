<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://127.0.0.9/about</loc><lastmod>2024-02-01</lastmod></url>
</urlset>
