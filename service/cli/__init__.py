"""The `conceptrace` command: one module per subcommand, each a thin front on a workspace job."""
