"""The web port: the API over Connect and gRPC-Web, and the console's files."""
