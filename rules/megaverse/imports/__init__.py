"""Reading Megaverse characters from elsewhere. Every reader fills a `Stated`, which then becomes a sheet."""
