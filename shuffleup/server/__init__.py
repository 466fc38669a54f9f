"""Serving HTTP and sockets: threads, queues, limits, static files and health."""
