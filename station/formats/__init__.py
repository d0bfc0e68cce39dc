"""Reading and writing files and links. They come and go as plain data, and `core` gives that its meaning."""
