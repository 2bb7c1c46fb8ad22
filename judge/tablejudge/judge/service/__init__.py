"""The gRPC service: roles, the match cache, handlers and streams. The only user of the store."""
