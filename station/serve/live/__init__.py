"""The live class on the web: joining, the sockets, and the pages of the teacher and the projector."""
