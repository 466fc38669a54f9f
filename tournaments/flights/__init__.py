"""Starting flights, bagging and later days."""
