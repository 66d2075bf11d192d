<sitemapindex><sitemap><loc>1.xml</loc><lastmod>2024</lastmod></sitemap><url><n:news><n:title>A</n:title></n:news>http://example.com/</url></sitemapindex>
