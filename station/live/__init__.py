"""A class in progress: who has joined, their work, and their shared tables. It knows nothing of sockets."""
