"""What panes are built from: the parts that know the store."""
